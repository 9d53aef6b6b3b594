"""Each fault that must fail the build, on a tiny project."""

import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from attrs import evolve
from sphinx.cmd.build import build_main

from rulespec.book.examples import Plays
from rulespec.games import all_rules, find_game
from rulespec.rulebook.examples import examples_for
from rulespec.rulebook.sphinx import domain, report, rules, theorems
from rulespec.verify import Theorem
from rulespec.verify.claims import guards

FIRE = "```{rule} defifoo.fire\n```\n"
THEOREMS = "```{theorems} defifoo proved\n```\n"
GAME = examples_for("defifoo.fire")[0]


def fire_is_hot(state):
    """Fire is"""
    return state is not None


def and_bright(state):
    """<hot>."""
    return state is not None


THEOREM = Theorem(
    name="defifoo.hot",
    of=find_game("defifoo"),
    kind="theorem",
    claim=fire_is_hot,
    also=(and_bright,),
)
RESULT = {
    "name": "defifoo.hot",
    "game": "defifoo",
    "status": "proved",
    "claim": "Fire is <hot>.",
    "seconds": 1.0,
    "assumes": [],
    "premises": ["It is lit."],
    "limits": "Only by day.",
    "rules": ["defifoo.fire"],
    "obligations": 3,
    "records": [],
    "solver": "z3",
}


@pytest.fixture
def build(tmp_path, capsys, monkeypatch):
    """Builds one page, for a Défifoo cut down to the rules named and to one theorem."""

    def build(page, *, needs=("defifoo.fire",), results=None, options=(), settings=(), html=False):
        kept = [rule for rule in all_rules("defifoo") if rule.id in needs]
        monkeypatch.setattr(domain, "all_rules", lambda game: kept)
        monkeypatch.setattr(domain, "option_values", lambda _: options)
        for module in (report, theorems):
            monkeypatch.setattr(module, "catalogue", lambda game: (THEOREM,))
        monkeypatch.setattr(guards, "measured", lambda game: {"defifoo.fire": {THEOREM.name: 1}})
        if results:
            lines = (each if isinstance(each, str) else json.dumps(each) for each in results)
            (tmp_path / "report").write_text("\n".join(lines), encoding="utf-8")
        (tmp_path / "index.md").write_text(f"# Tiny\n\n{page}", encoding="utf-8")
        (tmp_path / "conf.py").write_text(
            'extensions = ["myst_parser", "rulespec.rulebook.sphinx"]\n'
            'rulebook_games = ["defifoo"]\n'
            f"rulebook_report = {'' if results is None else 'report'!r}\n"
        )
        flags = ["-W", "-q", "-b", "html" if html else "dummy", *(f"-D{s}" for s in settings)]
        status = build_main([*flags, str(tmp_path), str(tmp_path / "out")])
        shown = (tmp_path / "out/index.html").read_text(encoding="utf-8") if html else ""
        return SimpleNamespace(status=status, errors=capsys.readouterr().err, page=shown)

    return build


def fails(built, message):
    return built.status != 0 and message in built.errors and "Traceback" not in built.errors


def test_a_sound_project_builds_and_shows_every_part(build, tmp_path):
    links = "{rule}`defifoo.fire` {theorem}`defifoo.hot`\n\n"
    built = build(links + FIRE + THEOREMS, results=[RESULT], html=True)
    assert (built.status, built.errors) == (0, "")
    for part in (
        'id="defifoo.fire"',
        'href="rule/defifoo.fire.html"',
        "rs-printed",
        "<figcaption>Before",
        "<figcaption>After",
        "play_fire",
        "Theorems that fail if this rule is wrong (1)",
        "rs-proved",
        "Fire is &lt;hot&gt;.",
        "fire_is_hot",
        "and_bright",
        "It is lit.",
        "Only by day.",
    ):
        assert part in built.page
    assert "../index.html#defifoo.fire" in (tmp_path / "out/rule/defifoo.fire.html").read_text()


def test_a_rule_lists_no_theorem_that_merely_runs_through_it(build):
    page = "```{rule} defifoo.wood\n```\n" + THEOREMS
    passing = RESULT | {"rules": ["defifoo.wood"]}
    built = build(page, needs=["defifoo.wood"], results=[passing], html=True)
    assert built.status == 0
    assert "rs-theorems" not in built.page


def test_the_source_can_be_left_out(build):
    built = build(FIRE + THEOREMS, results=[RESULT], settings=["rulebook_source=0"], html=True)
    assert built.status == 0
    assert "burns it" in built.page
    assert "play_fire" not in built.page
    assert "fire_is_hot" not in built.page


def test_a_status_comes_from_the_report_even_in_a_second_build(build):
    assert "rs-proved" in build(FIRE + THEOREMS, results=[RESULT], html=True).page
    page = build(FIRE + THEOREMS, results=[{**RESULT, "status": "unknown"}], html=True).page
    assert "rs-proved" not in page
    assert "Not settled: Fire is" in page


def test_a_wrong_example(build, monkeypatch):
    wrong = evolve(GAME, expect=Plays({"A1": "free"}))
    monkeypatch.setattr(rules, "examples_for", lambda id: (wrong,))
    assert fails(build(FIRE), f"the example {GAME.id} is wrong")


def test_a_rule_with_no_example_unless_it_lives_at_the_table(build, monkeypatch):
    monkeypatch.setattr(rules, "examples_for", lambda id: ())
    assert fails(build(FIRE), "the rule defifoo.fire has no example")
    assert build("```{rule} defifoo.timer\n```\n", needs=["defifoo.timer"]).status == 0


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("Nothing.", "the rule defifoo.fire is never shown"),
        (FIRE + FIRE, "the rule defifoo.fire is shown more than once"),
        (FIRE + "```{rule} defifoo.fier\n```", "there is no rule 'defifoo.fier'"),
        (FIRE + "{rule}`defifoo.fier`", "dangling id: no rule defifoo.fier"),
        (FIRE + "```{rule-table} defifoo decks\n```", "there is no table 'decks'"),
        (FIRE + "```{option-contrast} defifoo hit\n```", "no contrast for an option 'hit'"),
        (FIRE + "```{open-point} defifoo.fire\nWhy. So.\n```", "no paragraph “Other readings."),
    ],
)
def test_a_faulty_page(build, page, message):
    assert fails(build(page), message)


def test_a_ruling_or_an_option_missing_from_the_open_points(build):
    page = "```{rule} defifoo.timer-passes\n```\n"
    built = build(page, needs=["defifoo.timer-passes"], options=["game-tie"])
    assert fails(built, "the open point defifoo.timer-passes is never shown")
    assert fails(built, "the option defifoo.game-tie is never shown")


def test_a_theorem_that_dangles_or_is_never_shown(build):
    built = build(FIRE + "{theorem}`defifoo.cold`", results=[RESULT])
    assert fails(built, "dangling id: no theorem defifoo.cold")
    assert fails(built, "the theorem defifoo.hot is never shown")


@pytest.mark.parametrize(
    ("results", "message"),
    [
        ([], "it is missing"),
        ([""], "it lacks the theorem defifoo.hot"),
        ([RESULT, "{"], "line 2 is not the result of a theorem"),
        ([{"name": "defifoo.hot"}], "line 1 is not the result of a theorem"),
        ([RESULT, RESULT], "reports defifoo.hot twice"),
        ([RESULT, {**RESULT, "name": "defifoo.cold"}], "defifoo.cold is not in the catalogue"),
        ([{**RESULT, "claim": "Fire is warm."}], "the claim of defifoo.hot has changed"),
        ([{**RESULT, "rules": ["defifoo.ice"]}], "defifoo.ice, which is no rule"),
        ([{**RESULT, "records": ["game: defifoo"]}], "a game of defifoo.hot does not replay"),
    ],
)
def test_a_report_that_cannot_be_used(build, results, message):
    assert fails(build(FIRE + THEOREMS, results=results), message)


def test_a_report_older_than_the_rules(build, tmp_path):
    path = Path(tmp_path, "report")
    path.write_text(json.dumps(RESULT))
    os.utime(path, (0, 0))
    assert fails(build(FIRE + THEOREMS, results=[]), "has changed since it was written")
