import re
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve

import rulespec
from rulespec.book.examples import InSeries, Plays, Refused, Sees, SetupRefused, Starts
from rulespec.core.options import option_values
from rulespec.games import all_games, find_game
from rulespec.rulebook.examples import (
    WrongExample,
    all_examples,
    examples_for,
    find_example,
    option_contrasts,
    run_contrast,
    run_example,
)

FIELDS = {
    "setup": "record after",
    "setup-refused": "refusal refused_by",
    "move": "record before move after",
    "score": "record before move after outcome",
    "refused": "record before move refusal refused_by",
    "view": "record after seat view",
    "series": "record before move after outcome series",
    "series-refused": "record before move after outcome refusal refused_by",
}


@pytest.mark.parametrize("example", all_examples(), ids=lambda example: example.id)
def test_an_example_goes_as_it_says(example):
    worked = run_example(example)
    names = {name for each in FIELDS.values() for name in each.split()}
    assert {n for n in names if getattr(worked, n) is not None} == set(FIELDS[worked.kind].split())
    if worked.record is None:
        with pytest.raises(rulespec.InvalidInput, match=re.escape(worked.refused_by.id)):
            rulespec.read_record(worked.text, worked.edition)
        return
    record = rulespec.read_record(worked.text, worked.edition)
    assert record == worked.record
    if worked.kind == "refused":
        with pytest.raises(rulespec.IllegalMove) as refusal:
            list(record.states())
        assert (refusal.value.move, refusal.value.rule) == (worked.move, example.rules[0])
    else:
        assert list(record.states())[-1] == worked.after
        record.game.check_state(worked.after)


def test_every_rule_with_a_function_has_an_example_and_no_other_does():
    shown = {rule.id for rule in rulespec.all_rules() if examples_for(rule.id)}
    assert shown == {rule.id for rule in rulespec.all_rules() if rule.function}


def test_every_refusal_is_shown():
    shown = {run_example(example).refused_by for example in all_examples()} - {None}
    assert shown == {rule for rule in rulespec.all_rules() if rule.refusal}


def test_a_refused_move_breaks_only_the_rule_on_show():
    for worked in map(run_example, all_examples()):
        if worked.kind == "refused":
            broken = worked.record.game.broken_rules(worked.before, worked.move)
            assert broken == (worked.refused_by,), worked.example.id


def test_the_example_made_for_a_rule_comes_first():
    assert examples_for("defifoo.lightning")[0].id == "defifoo-lightning-strikes-stone"
    assert examples_for("defifoo.forfeit")[0].id == "defifoo-forfeited-card"


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_option_has_a_contrast(game):
    contrasts = option_contrasts(game.name)
    shown = {contrast.option: tuple(run_contrast(contrast)) for contrast in contrasts}
    assert shown == option_values(game.options_type)
    assert len(contrasts) == len(shown)


def test_ids_are_distinct_and_safe_as_file_names_and_anchors():
    ids = [example.id for example in all_examples()]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", id) for id in ids)


def test_no_id_is_ever_dropped():
    published = Path(__file__).with_name("example-ids.txt").read_text().split()
    assert set(published) <= {example.id for example in all_examples()}


def test_a_caption_is_one_or_two_sentences():
    for example in all_examples():
        assert example.caption.endswith("."), example.id
        assert len(re.findall(r"\.( |$)", example.caption)) <= 2, example.id


def test_listing_examples_plays_no_game():
    script = (
        "import sys; from rulespec.rulebook.examples import examples_for, all_examples;"
        "all_examples(); examples_for('forfort.ram');"
        "print([m for m in sys.modules if m.endswith('staging') or m in ('z3', 'sphinx')])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_unknown_names_are_refused():
    with pytest.raises(rulespec.InvalidInput, match="did you mean 'defifoo-fire-on-stone'"):
        find_example("defifoo-fire-on-stones")
    for id in ("defifoo.nothing", "chess.castling", ""):
        with pytest.raises(rulespec.InvalidInput, match="no rule"):
            examples_for(id)
    with pytest.raises(rulespec.InvalidInput, match="not a game"):
        all_examples("chess")


WRONG = [
    (
        "defifoo-wood-covers-straw",
        {"expect": Plays({"A1": "P1 straw"})},
        "A1 is 'P2 wood on P1 straw', not 'P1 straw'",
    ),
    ("defifoo-wood-covers-straw", {"expect": Plays({"Z9": "free"})}, "no fact 'Z9'"),
    ("defifoo-wood-covers-straw", {"expect": Plays({})}, "states no fact"),
    ("defifoo-wood-covers-straw", {"given": {"A1": "free"}}, "before P2 wood A1, A1 is"),
    ("defifoo-wood-covers-straw", {"expect": Refused()}, "but is accepted"),
    ("defifoo-wood-covers-straw", {"rules": ("defifoo.fire",)}, "defifoo.fire did not run"),
    ("defifoo-wood-covers-straw", {"rules": ("defifoo.timer",)}, "defifoo.timer did not run"),
    ("defifoo-wood-covers-straw", {"rules": ("defifoo.glass",)}, "no rule 'defifoo.glass'"),
    ("defifoo-wood-covers-straw", {"rules": ()}, "names no rule"),
    ("defifoo-wood-covers-straw", {"script": "P1 fire A1; P2 wood A2"}, "fire cannot go on a free"),
    ("defifoo-wood-covers-straw", {"script": "P1 glass A1"}, "'glass' is not a card"),
    ("defifoo-wood-covers-straw", {"script": ""}, "it has no move"),
    ("defifoo-wood-covers-straw", {"script": "P3 pass"}, "P3 cannot pass"),
    ("defifoo-wood-covers-straw", {"script": "P1 pass; P2 pass; " * 18}, "P1 cannot pass"),
    ("defifoo-wood-covers-straw", {"script": "...; P1 wood A1"}, "must come last"),
    ("defifoo-fire-on-stone", {"expect": Plays({"A1": "free"})}, "fire cannot go on stone"),
    ("defifoo-fire-on-stone", {"rules": ("defifoo.first-come",)}, "but the refusal is"),
    ("defifoo-six-players", {"expect": SetupRefused()}, "but is accepted"),
    ("defifoo-seven-players", {"expect": Starts({"round": "1"})}, "2 to 6 players"),
    ("defifoo-first-hand", {"expect": Starts({"P1 pile": "11"})}, "P1 pile is '12'"),
    ("defifoo-face-down-card-is-secret", {"expect": Sees(1, {"P1 holds": "5"})}, "in the view"),
    (
        "defifoo-face-down-card-is-secret",
        {"expect": Sees(0, {"P1 holds": "4"}, "P1 wood A1")},
        "can tell its scripts apart",
    ),
    (
        "defifoo-face-down-card-is-secret",
        {"expect": Sees(1, {"P1 holds": "4"}, "P1 stone A1")},
        "the same position",
    ),
    ("defifoo-series-won", {"expect": InSeries((), {"winners": "P1"})}, "winners is 'none'"),
    ("defifoo-series-won", {"expect": InSeries((), None)}, "but is accepted"),
    ("forfort-tie-on-points", {"expect": InSeries((), None)}, "has no series"),
    ("forfort-tie-on-points", {"script": "P1 discard army; " * 40}, "too many"),
    ("forfort-ram-hits-a-wall", {"expect": Plays({"P2 NE": "angle"})}, "P2 NE is 'no card'"),
]


@pytest.mark.parametrize(("id", "change", "complaint"), WRONG, ids=[each[2] for each in WRONG])
def test_a_wrong_example_says_what_is_wrong(id, change, complaint):
    with pytest.raises(WrongExample, match=f"^the example {id} is wrong: .*{re.escape(complaint)}"):
        run_example(evolve(find_example(id), **change))


def test_a_wrong_contrast_says_what_is_wrong():
    contrast = next(each for each in option_contrasts("defifoo") if each.option == "game-tie")
    shared, youngest = contrast.examples.values()
    no_tie = {
        "script": "P1 straw A1; ...",
        "expect": Plays({"winners": "P1"}),
        "rules": ("defifoo.most-continents",),
    }
    for examples, complaint in [
        ({"shared": shared}, "its values are not"),
        ({"shared": youngest, "youngest": shared}, "is not shared"),
        (
            {
                "shared": shared,
                "youngest": evolve(youngest, script="P1 straw A2; P2 straw B1; ..."),
            },
            "the moves differ",
        ),
        (
            {"shared": evolve(shared, **no_tie), "youngest": evolve(youngest, **no_tie)},
            "the same result",
        ),
    ]:
        with pytest.raises(WrongExample, match=complaint):
            run_contrast(evolve(contrast, examples=examples))


def test_the_rebuilt_stand_in_is_the_stand_in():
    worked = run_example(find_example("forfort-one-of-each"))
    assert worked.edition == find_game("forfort").new_setup(2).edition


def test_every_forfort_example_says_that_its_edition_is_invented():
    for worked in map(run_example, all_examples("forfort")):
        assert worked.text.startswith("# Stand-in edition: "), worked.example.id
