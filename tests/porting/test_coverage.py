"""What a question is observed to put to the test, and what the stored ones cover."""

import json
import shutil
import subprocess
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve

from rulespec import InvalidInput, find_game
from rulespec.authoring import Context, Porting
from rulespec.games import all_games
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.coverage.contexts import contexts_of
from rulespec.porting.coverage.observing import observe
from rulespec.porting.coverage.page import explained
from rulespec.porting.coverage.reasons import NOT_FOUND, OTHER_KIND, contradicted
from rulespec.porting.coverage.table import SEVERAL, read_coverage
from rulespec.porting.protocol.following import OUTCOME, UNDO, Step
from rulespec.porting.protocol.messages import ask
from rulespec.porting.vectors import building
from rulespec.porting.vectors.building import build_suite, coverage_of
from rulespec.porting.vectors.stored import stored_case, stored_lines

GAME = find_game("forfort")
SETUP = GAME.new_setup(3, seed=1)


def tried(*texts, game=GAME):
    *earlier, move = map(game.read_move, texts)
    state = game.start(SETUP)
    for each in earlier:
        state = game.apply(state, each)
    return observe(ask(codec_of(game), "apply", earlier, state=state, move=move))


def names(seen):
    return {each.name for each in seen.contexts}


def test_a_move_has_the_outcomes_and_contexts_of_what_ran():
    seen = tried("P1 camp N", "P2 camp N", "P3 camp NW")
    assert {
        "forfort.camp-once: passes",
        "forfort.camp-order: by `return evolve(state, phase=Phase.TURNS, turn=0)`",
    } <= set(map(str, seen.deciding))
    assert {"players-3", "seat-P3", "seat-last", "move-Camp", "ring-end", "camps"} <= names(seen)
    assert not {"players-2", "seat-P1", "first-turn", "hit=top-card"} & names(seen)


def test_a_refusal_hangs_on_its_check_only_if_no_other_fails():
    assert [str(each) for each in tried("P2 camp N").deciding] == ["forfort.your-turn: refuses"]
    twice_wrong = tried("P1 power siege P2")
    assert {"forfort.camps-first", "forfort.power-must-wait"} <= twice_wrong.rules
    assert not twice_wrong.deciding


def test_a_followed_game_has_all_that_happens_in_it():
    camp = Step("move", GAME.read_move("P1 camp N"))
    seen = observe(ask(codec_of(GAME), "follow", setup=SETUP, steps=[camp, camp, UNDO, OUTCOME]))
    assert {"forfort.your-turn: passes", "forfort.your-turn: refuses"} <= set(
        map(str, seen.outcomes)
    )
    assert "forfort.deal" in seen.rules


@pytest.mark.parametrize(
    ("contexts", "told"),
    [
        (("last-turn",), "must be a tuple of Context"),
        ((Context("a", "here"), Context("a", "there")), "declares the context 'a' twice"),
        ((Context("a", "here", True),), "needs a function of a Situation"),
        ((Context("a", "here", moves=(int,)),), "must be classes of move"),
        (
            (Context("a", "here", lambda at: at.move.card),),
            "the context 'a' failed: AttributeError",
        ),
    ],
)
def test_a_faulty_context_is_named(contexts, told):
    with pytest.raises(InvalidInput, match=told):
        tried("P1 camp N", game=evolve(GAME, porting=Porting(contexts=contexts)))


def test_a_declared_context_replaces_the_derived_one_of_its_name():
    assert contexts_of(GAME)["any-Power"].words == "for a power"
    plain = evolve(GAME, porting=Porting())
    assert contexts_of(plain)["any-Power"].words == "for a move of the kind Power"
    assert "first-turn" in names(tried("P1 camp N", "P2 camp N", game=plain))


def published(game):
    file = Path(__file__).parents[2] / "docs/porting/coverage" / f"{game.name}.json"
    return json.loads(file.read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_no_cell_has_emptied_and_no_reason_is_contradicted(game):
    table, advice = coverage_of(game), f"run tools/grow_vectors.py {game.name}"
    shown = read_coverage(game, published(game)).counts
    emptied = shown.keys() - table.counts.keys()
    assert sorted(f"{row} in {name}" for row, name in emptied) == [], advice
    assert table.written() == published(game), advice
    assert shown == table.counts
    assert contradicted(table) == []
    filled = {name for (_, name), count in table.counts.items() if count >= SEVERAL}
    assert filled == set(contexts_of(game))


@pytest.mark.slow
def test_a_rule_is_ruled_out_only_for_moves_that_cannot_reach_it():
    table = read_coverage(GAME, published(GAME))
    reasons = {(str(row), name): why for (row, name), why in explained(table).items()}
    assert reasons["forfort.ram: runs", "move-Power-Siege"] == OTHER_KIND
    assert reasons["forfort.build: runs", "any-Power"] == OTHER_KIND
    assert "no wall" in reasons["forfort.win-at-once: runs", "move-Discard"]
    assert NOT_FOUND in reasons.values()


def test_what_is_only_written_as_play_is_asked_on_states_of_a_port_that_cannot_follow(monkeypatch):
    codec = codec_of(GAME)
    line = next(each for each in stored_lines(codec) if each.get("in_play"))
    case = stored_case(codec, [line], 0)
    monkeypatch.setattr(building, "_cases", lambda *_: [("game 0", case)])
    plain, unfolded = ({v.id for v in build_suite([GAME], unfold=x)} for x in ([], ["forfort"]))
    assert len(unfolded - plain) == len(case.in_play)
    assert plain < unfolded


INTERACTIONS = (
    "siege-power-no-army-bonus",
    "win-not-checked-after-power",
    "last-turn-completion-goes-to-points",
    "swap-remove-army",
    "straight-never-doubles",
)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_bugs_of_interaction_fail_several_vectors_on_states_and_in_play(suite, tmp_path):
    port = Path(__file__).with_name("ports") / "forfort"
    ours = [
        v for v in suite if v.id.startswith(("forfort.apply", "forfort.outcome", "forfort.follow"))
    ]
    requests = "".join(json.dumps({"id": 0, **v.question.request}) + "\n" for v in ours).encode()

    def answers(old="", new=""):
        for file in port.glob("*.mjs"):
            (tmp_path / file.name).write_text(file.read_text().replace(old, new))
        run = subprocess.run(
            ["node", tmp_path / "port.mjs"], input=requests, capture_output=True, check=True
        )
        return run.stdout.splitlines()

    bugs, right = tomllib.loads((port / "bugs.toml").read_text()), answers()
    for name in INTERACTIONS:
        found = zip(ours, right, answers(bugs[name]["old"], bugs[name]["new"]), strict=True)
        failing = Counter(v.question.op == "follow" for v, one, other in found if one != other)
        assert min(failing[True], failing[False]) >= SEVERAL, (name, failing)
