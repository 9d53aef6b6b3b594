import json
import os
import signal
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

EXPECTED = json.loads((Path(__file__).parent / "samples" / "expected.json").read_text())
RULESPEC = [sys.executable, "-m", "rulespec"]
ROOT = Path(__file__).parents[2]


def digest(moves):
    return f"{len(moves)}:" + sha256("\n".join(sorted(moves)).encode()).hexdigest()[:8]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_game_replays_as_in_the_separate_implementation(cli, samples, name):
    result, expected = cli("replay", samples / name, "--json"), EXPECTED[name]
    *running, last = positions = result.objects
    assert (result.status, result.err) == (0, "")
    assert [digest(each["legal"]) for each in positions] == expected["legal"].split()
    assert [each["step"] for each in positions] == list(range(len(positions)))
    assert {(each["winners"], each["scores"]) for each in running} == {(None, None)}
    assert (last["winners"], last["scores"]) == (expected["winners"], expected["scores"])


def test_an_illegal_move_ends_its_file_only(cli, defifoo_text):
    Path("good.txt").write_text(defifoo_text)
    Path("bad.txt").write_text("# a remark\n\n" + defifoo_text.replace("straw A7", "straw A3"))
    result = cli("replay", "./bad.txt", "good.txt", "--json")
    assert result.status == 1
    assert [each["step"] for each in result.objects] == [0, 1, 2, 2, *range(35)]
    refusal = result.objects[3]
    assert refusal["error"].pop("message").startswith("P1 straw A3: ")
    error = {"line": 12, "rule": "defifoo.straw-placement"}
    assert refusal == {"file": "./bad.txt", "step": 2, "error": error}


def test_an_unreadable_file_outranks_an_illegal_move(cli, defifoo_text):
    Path("late.txt").write_text(defifoo_text + "P1 straw A1\n")
    result = cli("replay", "missing.txt", ".", "late.txt", "--json")
    assert result.status == 2
    assert "missing.txt: cannot be read: No such file" in result.err
    assert ".: cannot be read: Is a directory" in result.err
    assert result.objects[-1]["error"]["rule"] == "defifoo.end"


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("P1 straw G1", "defifoo.continent-on-table"),
        ("P9 straw A1", "defifoo.seats"),
        ("P1 lightning A1", "defifoo.card-from-hand"),
    ],
)
def test_the_notations_words_make_an_illegal_defifoo_move(cli, defifoo_text, move, rule):
    Path("a.txt").write_text(defifoo_text.partition("\n\n")[0] + f"\n{move}")
    result = cli("replay", "a.txt", "--json")
    assert (result.status, result.objects[-1]["error"]["rule"]) == (1, rule)


@pytest.mark.parametrize(
    "move",
    [
        "P7 camp N",
        "P1 build army N",
        "P1 build builder-camp N",
        "P1 build protected-angle:ram/ram NE",
        "P1 use angle ram P2 dungeon",
        "P1 use army siege P9",
        "P1 invade P1 N north",
        "P1 power mason army N",
    ],
)
def test_the_notations_words_make_an_illegal_forfort_move(cli, forfort_text, move):
    Path("a.txt").write_text(forfort_text.partition("\n\n")[0] + f"\nP1 camp N\nP2 camp N\n{move}")
    result = cli("replay", "a.txt", "--json")
    assert (result.status, result.objects[-1]["step"]) == (1, 2)


def test_the_board_the_result_and_the_stand_in_are_shown(cli, samples):
    file = samples / "forfort-six-turns.txt"
    shown = cli("replay", file).out
    assert "Won by P1 with a complete fort" in shown
    assert shown.count("Stand-in edition") == 1
    assert cli("replay", file, "--steps").out.count("Stand-in edition") == 16
    first = cli("replay", file, "--json").objects[0]
    assert first["edition"] == "stand-in"
    assert "invented" in first["notice"]


def test_an_illegal_move_is_shown_with_the_board_before_it(cli, defifoo_text):
    Path("a.txt").write_text(defifoo_text.replace("straw A7", "straw A3"))
    result = cli("replay", "a.txt")
    assert result.status == 1
    assert result.out.startswith("a.txt, after move 2, P1 straw A3\n")
    assert result.err.startswith("rulespec: a.txt: line 10: illegal move P1 straw A3: ")


@pytest.mark.parametrize("name", ["defifoo-3.txt", "forfort-six-turns.txt"])
def test_check_passes_a_real_game_and_still_stops_at_an_illegal_move(cli, samples, name):
    text = (samples / name).read_text()
    Path("a.txt").write_text(text + text.splitlines()[-1])
    *positions, refusal = cli("replay", "a.txt", "--check", "--json").objects
    assert [each["violated"] for each in positions] == [[]] * len(EXPECTED[name]["legal"].split())
    assert refusal["error"]["message"].endswith("the game is over")


def test_check_reports_each_violation_where_it_happens(cli, defifoo_text, monkeypatch):
    # The real rules violate nothing, so an audit that objects stands in for the real one.
    def objecting(state, moves):
        yield ()
        yield from (("that-move",) if str(move) == "P1 straw A3" else () for move in moves)

    monkeypatch.setattr("rulespec.verify.audit_game", objecting)
    Path("a.txt").write_text(defifoo_text)
    result = cli("replay", "a.txt", "--check", "--json")
    violations = {each["step"]: each["violated"] for each in result.objects if each["violated"]}
    assert (result.status, violations) == (1, {2: ["that-move"]})
    assert "a.txt: line 9: violates that-move" in result.err


def on_continents(text, letters):
    """For each letter, a file of the sample game played there. P2 wins each."""
    for letter in letters:
        moved = text.replace("continents: 1", f"continents: {letter}").replace(" A", f" {letter}")
        Path(f"{letter}.txt").write_text(moved)
    return [f"{letter}.txt" for letter in letters]


def test_a_series_is_won_with_the_seventh_continent(cli, defifoo_text):
    result = cli("replay", "--series", "--json", *on_continents(defifoo_text, "AAGBCDEF"))
    standings = [each["series"] for each in result.objects if "series" in each]
    assert result.status == 0
    assert [len(each["won"][1]) for each in standings] == [1, 1, 2, 3, 4, 5, 6, 7]
    assert [each["winners"] for each in standings] == [None] * 7 + [["P2"]]
    assert standings[2]["won"] == [[], ["A", "G"]]
    assert (
        "Series won by P2" in cli("replay", "--series", *on_continents(defifoo_text, "ABCDEFG")).out
    )


def test_what_is_not_a_series_is_refused(cli, defifoo_text, samples):
    Path("open.txt").write_text(defifoo_text.partition("\n\n")[0])
    won = on_continents(defifoo_text, "ABCDEFG")
    assert cli("replay", "--series", "A.txt", "open.txt").status == 0
    for files, cause in [
        ([*won, "A.txt"], "defifoo.series-continues"),
        (["A.txt", samples / "defifoo-1.txt"], "defifoo.series-continues"),
        (["open.txt", "A.txt"], "not finished"),
        ([samples / "forfort-six-turns.txt"], "Forfort has no series"),
    ]:
        result = cli("replay", "--series", *files)
        assert result.status == 2
        assert cause in result.err


def test_a_series_with_a_failed_file_names_no_winner(cli, defifoo_text):
    result = cli("replay", "--series", "missing.txt", *on_continents(defifoo_text, "ABCDEFG"))
    assert result.out.count("Won by P2") == 7
    assert "Series won" not in result.out


@pytest.mark.parametrize("call", [["replay"], ["replay", "--\x1b[2J"], ["\x1b[2J"], []])
def test_a_wrong_call_exits_2(cli, call):
    result = cli(*call)
    assert (result.status, result.out) == (2, "")
    assert "Usage: " in result.err
    assert "\x1b" not in result.err


def test_a_files_name_cannot_drive_the_terminal(cli, defifoo_text):
    Path("\x1b[2J.txt").write_text(defifoo_text)
    result = cli("replay", "\x1b[2J.txt", "\x1b]0;x\x07")
    assert result.out.startswith("\\x1b[2J.txt, ")
    assert result.err.startswith("rulespec: \\x1b]0;x\\x07: ")


def test_version(cli):
    assert cli("--version").out.startswith("rulespec 0.")


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize(("stop", "status"), [("close", 141), ("interrupt", 130)])
def test_a_closed_pipe_and_ctrl_c_end_it_quietly(stop, status):
    call = [*RULESPEC, "simulate", "defifoo", "--games", "100000"]
    with subprocess.Popen(
        call,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if stop == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_a_replay_from_standard_input_imports_nothing_heavy(defifoo_text):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *RULESPEC[1:], "replay", "-"],
        cwd=ROOT,
        input=defifoo_text.encode("utf-16"),
        capture_output=True,
        check=True,
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert b"Won by P2" in done.stdout
    assert "typer" in imported
    assert not imported & {"z3", "sphinx", "hypothesis", "rich", "cattrs", "rulespec.forfort.model"}
