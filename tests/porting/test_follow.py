"""A port that gets only a set-up and moves is tested, and a failure is narrowed to its step."""

import json
from importlib.metadata import version

import pytest

from rulespec.games import all_games, find_game
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.conformance import random_play
from rulespec.porting.conformance.choosing import Patterns
from rulespec.porting.conformance.client import Client
from rulespec.porting.conformance.report import as_json, as_junit, as_text
from rulespec.porting.conformance.run import ConformanceRun
from rulespec.porting.protocol.abilities import everything, read_abilities
from rulespec.porting.protocol.messages import probed
from rulespec.porting.protocol.server import respond
from rulespec.porting.vectors import building
from rulespec.porting.vectors.building import build_suite, index_file
from rulespec.porting.vectors.stored import stored_lines

OLD = ["start", "apply", "legal", "view", "outcome", "play", "perft", "edition"]


def client_of(change=lambda request, answer: answer, **declared):
    """The reference's Forfort in this process, with its answers changed."""
    forfort = everything()["games"]["forfort"] | {"operations": ["follow"]} | declared

    def port(request):
        if request["op"] == "hello":
            return {"format": 1, "games": {"forfort": forfort}}
        return json.loads(json.dumps(change(request, respond(request))))

    return Client(port)


def examined(vectors, client, known=()):
    run = ConformanceRun()
    run.examine(client, vectors, Patterns([*known]), lambda items, label: items)
    return run


def each_step(change):
    """Changes the answer to each step, knowing the steps up to it."""

    def changed(request, answer):
        for index, said in enumerate(answer.get("answers", ())):
            change(request["steps"][: index + 1], said)
        return answer

    return changed


@pytest.fixture(scope="module")
def game(suite):
    """A short game that is played to its end, with a move that is tried and undone on the way."""
    games = [v for v in suite if v.id.startswith("forfort.follow") and v.sources == ("game",)]
    undoing = [v for v in games if any(s.op == "undo" for s in v.question.given["steps"][20:-20])]
    return min(undoing, key=lambda vector: len(vector.question.given["steps"]))


@pytest.fixture(scope="module")
def mixed(suite, game):
    """That game, and a vector of each other operation."""
    return [
        *{
            v.question.op: v
            for v in suite
            if v.id.startswith("forfort") and v.question.op != "perft"
        }.values(),
        game,
    ]


def test_a_stale_count_that_names_the_wrong_winner_fails(game):
    def stale(steps, said):
        if said.get("outcome"):
            said["outcome"]["winners"] = [9]

    (failure,) = examined([game], client_of(each_step(stale))).failed
    assert failure.cause.question.op == "outcome"
    assert failure.cause.wrong.lines[0].startswith("outcome.winners: expected")


def test_a_port_of_states_is_warned_about_unless_its_play_is_scored(suite):
    plays = (v for v in suite if v.id.startswith("forfort.play"))
    play = next(v for v in plays if v.expect["state"]["phase"] == "over")

    def scoring(**changed):
        def change(request, answer):
            outcome = respond({"op": "outcome", "game": "forfort", **answer})["outcome"]
            return answer | {"outcome": outcome | changed}

        return examined([play], client_of(change, operations=["play"]))

    unscored = examined([play], client_of(operations=["play"]))
    for report in (as_text, as_junit, lambda run: str(as_json(run))):
        assert "own games of forfort were never scored" in report(unscored)
        assert version("rulespec") in report(unscored)
    assert (scoring().verdict, scoring().warnings) == ("PASSED", [])
    (failure,) = scoring(winners=[9]).failed
    assert failure.cause.wrong.lines[0].startswith("outcome.winners: expected")


@pytest.mark.parametrize(
    ("declared", "known", "verdict"),
    [
        ({"operations": [*OLD, "follow"]}, [], "PASSED"),
        ({"operations": OLD}, [], "PASSED"),
        ({}, [], "PASSED BY PLAY"),
        ({"questions": ["outcome"]}, [], "PASSED IN PART"),
        ({"operations": ["edition"]}, [], "PASSED IN PART"),
        ({"operations": [*OLD, "follow"]}, ["*.edition.*"], "PASSED IN PART"),
    ],
)
def test_only_a_port_that_was_asked_everything_passes_plainly(mixed, declared, known, verdict):
    def change(request, answer):
        return {"error": "to do"} if known and request["op"] == "edition" else answer

    run = examined(mixed, client_of(change, **declared), known)
    assert as_text(run).splitlines()[-1].startswith(f"{verdict} the port: ")


def test_a_game_that_was_not_tested_is_not_passed(suite, game):
    vectors = [game, next(each for each in suite if each.id.startswith("defifoo.follow"))]
    assert "PASSED the port, in Forfort only: 1 passed" in as_text(examined(vectors, client_of()))
    games = everything()["games"] | {"defifoo": {"operations": []}}
    client = Client(lambda r: respond(r) | ({"games": games} if r["op"] == "hello" else {}))
    assert examined(vectors, client).verdict == "PASSED IN PART"


def test_a_port_is_spared_the_questions_that_it_lacks_and_held_to_the_others(game):
    asked = set()

    def nobody(steps, said):
        asked.add(steps[-1]["op"])
        said.update({"to_move": []} if "to_move" in said else {})

    run = examined([game], client_of(each_step(nobody), questions=["to_move"]))
    assert asked == {"move", "undo", "to_move"}
    (failure,) = run.failed
    assert game.question.given["steps"][failure.verdict.wrong.step].op == "to_move"
    assert failure.cause.wrong.lines[-1].endswith("found nobody")


def main_line(vector):
    moves = []
    for step, said in zip(vector.question.request["steps"], vector.expect["answers"]):
        if "accepted" in said:
            moves.append(step["move"])
        elif step["op"] == "undo":
            moves.pop()
    return moves


@pytest.mark.parametrize("throws", [False, True])
def test_a_late_symptom_is_traced_to_the_move_behind_it(game, throws):
    moves = main_line(game)
    fatal = next(move for move in moves[8:] if moves.count(move) == 1)

    def spoilt(request, answer):
        played = [step.get("move") for step in request["steps"]]
        for index, said in enumerate(answer["answers"]):
            was_played = fatal in played[: index + 1]
            if was_played and throws:
                return {"error": "boom"}
            if was_played and "view" in said:
                said["view"]["players"][0]["reserve"] = 99
        return answer

    run = examined([game], client_of(spoilt))
    run.conclude()
    (failure,) = run.failed
    assert str(failure.cause.question.given["move"]) == fatal
    assert list(map(str, failure.cause.question.earlier)) == moves[: moves.index(fatal)]
    assert f"Move: {fatal}" in as_text(run)
    played = as_json(run)["groups"][0]["example"]["played"]
    assert spoilt(played, respond(played)) != respond(played)


def test_a_port_that_an_undone_move_misleads_is_told_so(game):
    def forgetful(steps, said):
        if "view" in said and {"op": "undo"} in steps:
            said["view"]["players"][0]["reserve"] = 99

    (failure,) = examined([game], client_of(each_step(forgetful))).failed
    assert "no refused or undone moves" in failure.cause.wrong.lines[-1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda answers: answers[:-1], "items, but there are"),
        (lambda answers: [*answers, {}], "items, but there are"),
        (
            lambda answers: [{"accepted": False} if "refused" in a else a for a in answers],
            "must be true",
        ),
        (
            lambda answers: [{"accepted": True} if "refused" in a else a for a in answers],
            "accepts it",
        ),
        (
            lambda answers: [{"accepted": 1} if "accepted" in a else a for a in answers],
            "must be true",
        ),
        (lambda answers: [{} if "outcome" in a else a for a in answers], "lacks the key 'outcome'"),
        (lambda answers: [None for _ in answers], "must be an object, not null"),
    ],
)
def test_no_step_goes_unanswered(game, change, message):
    run = examined([game], client_of(lambda _, answer: {"answers": change(answer["answers"])}))
    run.conclude()
    assert (run.verdict, message in as_text(run)) == ("FAILED", True)


def test_a_failed_random_game_is_counted_and_can_be_run_again(game):
    def late(steps, said):
        if said.get("outcome") and steps[0] not in game.question.request["steps"][:1]:
            said["outcome"]["scores"][0] += 1

    client = client_of(each_step(late))
    run = examined([game], client)
    run.play(client, [codec_of(find_game("forfort"))], 5, lambda items, label: items)
    assert as_text(run).endswith("FAILED the port: 1 passed, 1 failed, 0 known, 0 skipped.")
    assert examined([run.discovery.vector], client).failed
    assert examined([run.discovery.vector], client_of()).ok


@pytest.mark.parametrize("name", [game.name for game in all_games()])
def test_random_play_varies_a_game_whose_questions_are_all_in_play(name, monkeypatch):
    codec = codec_of(find_game(name))
    line = next(each for each in stored_lines(codec) if each.get("moves"))
    line |= {"ask": [], "in_play": [[0, "outcome", line["moves"][0]]]}
    monkeypatch.setattr(random_play, "stored_lines", lambda _: [line])
    monkeypatch.setattr(random_play, "_VARIATIONS", 1)
    asked = random_play.RandomPlay(codec, read_abilities(everything()), 0).questions()
    assert asked[0].request["setup"]["shuffles"] == line["setup"]["shuffles"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [game.name for game in all_games()])
def test_whatever_is_asked_on_a_state_is_asked_as_play_too(suite, name):
    ours = [each.question for each in suite if each.id.startswith(name)]

    def gist(question):
        return question.op, *question.given.values()

    played = {
        gist(q) for each in ours if each.op == "follow" for _, q in probed(each) if q.op != "start"
    }
    on_states = {gist(each) for each in ours if each.op in ("apply", "legal", "view", "outcome")}
    assert on_states <= played


def test_one_vector_is_found_without_making_the_others(suite, monkeypatch):
    kinds = {(v.id.rpartition(".")[0], v.sources[0].split()[0]): v for v in suite}
    wanted = {v.id: v.sources for v in kinds.values() if v.question.op in ("follow", "series")}
    made, case = [], building.stored_case
    monkeypatch.setattr(building, "stored_case", lambda *x: made.append(x[2]) or case(*x))
    assert {v.id: v.sources for v in build_suite(ids=wanted)} == wanted
    assert 0 < len(made) < 10


@pytest.mark.slow
def test_the_index_lists_every_vector(suite, stored):
    listed = {
        f"{game.name}.{id}"
        for game in all_games()
        for line in index_file(codec_of(game)).read_text().splitlines()
        for id in line.rpartition(":")[2].split()
    }
    every = {vector.id for vector in suite} | {each.id for each in stored}
    assert listed == every, "run tools/index_vectors.py"
