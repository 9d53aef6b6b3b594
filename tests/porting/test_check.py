import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rulespec import Record, write_record
from rulespec.contract.play import varied_game
from rulespec.games import find_game, load_edition
from rulespec.porting import to_json
from rulespec.porting.logs import logged_game

GAME = find_game("defifoo")
SETUP, MOVES, STATES = varied_game(GAME, 1, players=2)


def bare(value):
    return list(json.loads(to_json(value)).values())[-1]


def trace(moves=6):
    steps = [{"move": str(m), "state": bare(s)} for m, s in zip(MOVES[:moves], STATES[1:])]
    return [json.loads(to_json(SETUP)), *steps]


def as_lines(entries, **style):
    return "".join(f"{json.dumps(entry, **style)}\n" for entry in entries)


@pytest.fixture
def check(cli):
    def call(text, *more, encoding="utf-8"):
        Path("log").write_bytes(text.encode(encoding))
        return cli("check", "log", *more)

    return call


DOCUMENTS = [STATES[0], *(each for pair in zip(MOVES[:6], STATES[1:]) for each in pair)]
FORMS = {
    "record": "\n" + write_record(Record(SETUP, MOVES[:6])),
    "lines": as_lines(trace()),
    "spread": as_lines(trace(), indent=2),
    "titled": f"Game: last night\n```json\n{as_lines(trace())}// the end\n```\n",
    "list": json.dumps(trace(), indent=2),
    "documents": "\n".join(map(to_json, DOCUMENTS)),
    "moves only": as_lines([trace()[0], *({"move": str(move)} for move in MOVES[:6])]),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sound_log_passes_in_every_form(check, form, encoding):
    text = FORMS[form].replace("\n", "\r\n\r\n")
    assert check(text, encoding=encoding) == (0, "PASSED games: 1, moves: 6, findings: 0\n")


def test_each_game_of_a_trace_gets_its_own_finding(check):
    illegal, differing, unsound, scored = trace(), trace(), trace(), trace(len(MOVES))
    illegal[2]["move"] = "P5 straw A1"
    differing[3]["state"]["round"] = 9
    unsound = [{"format": 1, "game": "defifoo", "state": unsound[3]["state"] | {"round": 9}}]
    scored.append({"outcome": bare(GAME.outcome(STATES[-1])) | {"scores": [9, 9]}})
    status, out = check(as_lines(illegal + differing + unsound + scored + trace()), "--junit", "j")
    assert status == 1
    assert "log: line 3: illegal move P5 straw A1" in out
    assert "[defifoo.seats]" in out
    assert f"log: line 11: the state after {MOVES[2]} is not what the rules give" in out
    assert "state.round: expected 2, found 9" in out
    assert "log: line 15: state.players[0] breaks the invariant" in out
    assert "outcome.scores: expected" in out
    assert "games: 5," in out
    assert ElementTree.parse("j").find(".//failure").text.count("log: line") == 4


def test_a_wrong_state_in_a_run_of_documents_is_not_taken_for_a_new_game(check):
    assert check("\n".join(map(to_json, [STATES[0], MOVES[0], STATES[2]])))[0] == 1


def test_an_illegal_move_of_a_record_is_found_on_its_line(check):
    text = write_record(Record(SETUP, [*MOVES[:2], GAME.read_move("P5 straw A1")]))
    status, out = check(f"\n\n{text}")
    assert (status, f"line {2 + len(text.splitlines())}: illegal move" in out) == (1, True)


def test_a_set_up_that_a_rule_refuses_is_a_finding_in_a_record_as_in_a_trace(check):
    for text in (FORMS["record"], FORMS["moves only"]):
        status, out = check(text.replace("lightning", "fire", 1))
        assert (status, "the set-up is refused" in out, "[defifoo.deck]" in out) == (1, True, True)


def test_a_finding_at_the_start_still_says_that_the_edition_is_a_stand_in(check):
    first = json.loads(to_json(find_game("forfort").new_setup(2, seed=1)))
    first["setup"]["shuffles"].pop()
    status, out = check(as_lines([first]), "--junit", "j")
    assert (status, "Stand-in edition" in out) == (1, True)
    assert "Stand-in edition" in ElementTree.parse("j").findtext(".//system-out")


@pytest.mark.parametrize(
    ("audit", "form"),
    [("audit", "documents"), ("audit_move", "documents"), ("audit_game", "lines")],
)
def test_a_violated_theorem_is_a_finding(check, monkeypatch, audit, form):
    found = ("some-theorem",)
    monkeypatch.setattr(
        logged_game, audit, lambda *_: iter([(), found]) if "game" in audit else found
    )
    status, out = check(FORMS[form])
    assert (status, "violates some-theorem" in out) == (1, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "log: the record is empty"),
        ("[]", "log: holds no game"),
        ('{"move": "P1 straw A1"}', "log: line 1: a game begins with"),
        ('\n{"format": 2}', "log: line 2: this is format 2"),
        (as_lines(trace(1)) + '{"move": "P1 stome A1"}', "line 3: move cannot be read"),
        (as_lines(trace(1)) + '{\n"move":\n}', "line 5: not JSON"),
        (as_lines(trace(1)) + '{"move": "P1\n' + as_lines(trace(1)), "line 3: not JSON"),
        (as_lines(trace(1)) + "#\n" * 100_000 + "[]\n", "line 100003: over the limit of 100,000"),
    ],
    ids=range(8),
)
def test_an_unreadable_file_exits_2_and_later_files_are_still_checked(check, text, message):
    Path("good").write_text(FORMS["lines"])
    status, out = check(text, "good")
    assert (status, message in out) == (2, True)
    assert int(out.partition("moves: ")[2].partition(",")[0]) >= 6


def test_a_trace_may_name_the_edition_that_is_passed(check):
    file = Path(__file__).parents[1] / "editions" / "skirmish.toml"
    setup, moves, _ = varied_game(find_game("forfort"), 1, edition=load_edition(file))
    first = json.loads(to_json(setup))
    first["setup"]["edition"] = "skirmish"
    text = as_lines([first, *({"move": str(move)} for move in moves)])
    assert check(text, "--edition", file)[0] == 0
    assert check(text)[0] == 2
