import json
from itertools import repeat
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rulespec import Record, write_record
from rulespec.cli import run
from rulespec.contract.play import varied_game
from rulespec.defifoo import Move, State
from rulespec.games import find_game, load_edition
from rulespec.porting import to_json
from rulespec.porting.logs import logged_game, sharing
from rulespec.porting.logs.checking import Checker
from rulespec.verify import Ghost, Theorem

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


def test_a_part_of_a_state_that_was_read_before_is_not_taken_for_an_equal_one(check):
    lines = trace(1) + trace(1)
    assert lines[-1]["state"]["round"] == 1
    lines[-1]["state"]["round"] = True
    status, out = check(as_lines(lines))
    assert (status, "line 4: state.round must be a whole number" in out) == (2, True)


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


def nobody_has_played(state: State) -> bool:
    return all(player.face_down is None for player in state.players)


def nothing_changes(before: State, move: Move, after: State) -> bool:
    return before == after


def no_second_move(state: State, moves: int) -> bool:
    return moves < 2


COUNTING = Ghost(lambda state: 0, lambda moves, before, move, after: moves + 1)


@pytest.mark.parametrize(
    ("claim", "ghost", "form"),
    [
        (nobody_has_played, None, "documents"),
        (nothing_changes, None, "documents"),
        (no_second_move, COUNTING, "lines"),
    ],
)
def test_a_violated_theorem_is_a_finding(check, monkeypatch, claim, ghost, form):
    false = Theorem(name="some-theorem", of=GAME, kind="invariant", claim=claim, ghost=ghost)
    monkeypatch.setattr(logged_game, "proved", lambda game: (false,))
    status, out = check(FORMS[form])
    assert (status, "violates some-theorem" in out) == (1, True)


def test_progress_goes_to_standard_error(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("rulespec.cli.commands.check._SECONDS_OF_SILENCE", 0)
    monkeypatch.setattr("rulespec.porting.logs.checking._STEPS_A_REPORT", 5)
    (tmp_path / "log").write_text(FORMS["record"])
    assert run(["check", str(tmp_path / "log")]) == 0
    out, err = capsys.readouterr()
    assert out == "PASSED games: 1, moves: 6, findings: 0\n"
    assert err == "rulespec: checking file 1 of 1; games: 1, moves: 4\n"


@pytest.mark.slow
def test_workers_change_nothing_that_is_printed(cli, monkeypatch):
    monkeypatch.setattr("rulespec.cli.commands.check._SECONDS_OF_SILENCE", 1e9)
    monkeypatch.setattr(sharing, "FEWEST_SHARED", 20)
    monkeypatch.setattr(sharing, "_LONGEST_SHARED", 10)
    illegal = write_record(Record(SETUP, (MOVES[0], MOVES[0])))
    wrong, misspelt = trace(), trace()
    wrong[3]["state"]["round"] = 9
    misspelt[2]["move"] = "P1 stome A1"
    games = trace() + wrong + trace(12) + trace()
    texts = [*FORMS.values(), illegal, "nonsense", write_record(Record(SETUP)), "[]"]
    texts += ["game: defifoo\nP1 stone A1"]
    texts += [f"Last night\n{illegal}", as_lines(games), as_lines(wrong) + "{\n"]
    texts += [as_lines(wrong + misspelt + games * 5), as_lines(trace(12)) + "{\n"]
    for number, text in enumerate(texts):
        Path(str(number)).write_text(text)
    files = [*range(len(texts)), "missing", 0]
    alone, here, findings_in = cli("check", "-j1", *files), [], Checker.findings_in
    assert "'Last night' is passed over" in alone[1]
    assert "findings: 5," in alone[1]
    monkeypatch.setattr(Checker, "findings_in", lambda *x: here.append(x) or findings_in(*x))
    assert cli("check", "-j2", *files) == alone
    assert len(here) == 8  # Three long games, and five that cannot be read.


def test_a_refused_file_is_read_no_further(check, monkeypatch):
    def endless(file):
        yield from map(iter, repeat([(1, {"format": 1, "game": "defifoo", "setup": 3})], 99))
        pytest.fail("it was read to its end")

    monkeypatch.setattr(sharing, "games_in", endless)
    monkeypatch.setattr(sharing, "_LONGEST_SHARED", 1)
    assert check("", "-j2")[0] == 2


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


def seen(played):
    """All that a port with no states can log after so many moves."""
    state = STATES[played]
    legal = [str(move) for move in reversed(GAME.legal_moves(state))]
    return {"legal": legal, "view": bare(GAME.view(state, 1)), "to_move": [*GAME.to_move(state)]}


def watched(moves=6):
    return [trace()[0] | seen(0), *({"move": str(MOVES[n])} | seen(n + 1) for n in range(moves))]


@pytest.mark.parametrize(
    ("spoil", "status", "told"),
    [
        (lambda line: None, 0, "PASSED games: 1, moves: 6"),
        (lambda line: line["legal"].pop(), 1, "the port leaves out what is legal"),
        (lambda line: line["legal"].append("P5 straw A1"), 1, "[defifoo.seats]"),
        (lambda line: line["legal"].append(line["legal"][0]), 1, "more than once"),
        (lambda line: line["view"].update(round=9), 1, "view.round: expected 4, found 9"),
        (lambda line: line["view"].update(seat=7), 1, "seat 7, which is not in the game"),
        (lambda line: line.update(seat=0), 1, "view.seat: expected 0, found 1"),
        (lambda line: line.update(to_move=[1]), 1, "expected P1 and P2, found P2"),
        (lambda line: line.update(legal=["P1 fly"]), 2, "line 7: moves[0] cannot be read"),
        (lambda line: line.update(seat=line.pop("view")["seat"]), 2, 'a "seat" but no "view"'),
    ],
)
def test_legal_moves_views_and_who_is_to_move_are_checked(check, spoil, status, told):
    lines = watched()
    spoil(lines[-1])
    found, out = check(as_lines(lines))
    assert (found, told in out) == (status, True)


@pytest.mark.parametrize("key", ["state", "view"])
def test_the_rule_behind_a_difference_is_named_though_its_move_was_earlier(check, key):
    def last(played):
        return {key: bare(STATES[played]) if key == "state" else seen(played)["view"]}

    built = next(n for n, move in enumerate(MOVES) if " stone " in str(move))
    end = last(built + 6)
    space = str(MOVES[built].space)
    assert end[key]["board"][space].pop(0)["card"] == "stone"
    moves = [{"move": str(move)} for move in MOVES[: built + 6]]
    status, out = check(as_lines([trace()[0], *moves, end]))
    assert (status, "[defifoo.stone]" in out) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        write_record(Record(SETUP)) + "".join(f"# {move}\n" for move in MOVES),
        as_lines(trace(0)),
        to_json(STATES[3]),
    ],
    ids=range(3),
)
def test_a_file_with_no_move_never_passes_in_silence(check, text):
    Path("good").write_text(FORMS["lines"])
    status, out = check(text, "good", "--junit", "j")
    assert (status, out.startswith("log: warning: no move was found")) == (0, True)
    assert out.endswith("PASSED IN PART games: 2, moves: 6, findings: 0, files with no move: 1\n")
    assert len(ElementTree.parse("j").findall(".//skipped")) == 1


def test_a_record_with_no_shuffles_passes_only_in_part(check):
    text = "Last night\ngame: defifoo\nP1 lightning A1\nP2 stone A2\n"
    status, out = check(text)
    assert "log: line 1: 'Last night' is passed over" in out
    assert (status, "log: warning: a shuffle is left out" in out) == (0, True)
    assert "PASSED IN PART games: 1, moves: 2, findings: 0, inferred deals: 1" in out
    status, out = check(text + "P1 lightning A3\n")
    assert (status, "log: line 5: illegal move P1 lightning A3" in out) == (1, True)
