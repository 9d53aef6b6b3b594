"""Games are found as plug-ins, as files and in notebooks, and none disturbs another."""

import importlib
import linecache
import sys
from types import ModuleType

import pytest

from rulespec import InvalidInput, all_rules, find_game, games, read_record
from rulespec.rulebook.explain import explain_move
from rulespec.rulebook.lookup import ask
from tests.authoring.conftest import PROJECT

RECORD = PROJECT / "tests" / "files" / "samples" / "defifoo-1.txt"


@pytest.fixture
def plug_in(tmp_path):
    """Installs a package's metadata, with these lines of entry points."""
    sys.path.append(str(tmp_path))

    def install(*lines):
        folder = tmp_path / "plugs-1.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text("Metadata-Version: 2.1\nName: plugs\nVersion: 1\n")
        (folder / "entry_points.txt").write_text("\n".join(["[rulespec.games]", *lines]))
        importlib.invalidate_caches()
        games._installed.cache_clear()

    return install


def test_a_plug_in_is_found_by_its_name_or_title(plug_in, nim):
    nim(('title="Nim"', 'title="Three Heaps"'))
    plug_in("nim = nim:GAME")
    assert find_game("three-heaps") is find_game("NIM") is find_game("nim.py")
    assert games.game_names() == ("defifoo", "forfort", "nim")
    with pytest.raises(InvalidInput, match="did you mean 'nim'"):
        find_game("nimm")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\nimport missing_module", "broken.py: line 2: ModuleNotFoundError"),
        ("\ndef (", "broken.py: line 2: SyntaxError"),
        ("\nraise SystemExit(3)", "broken.py: line 2: SystemExit"),
        ("", "has no attribute 'GAME'"),
        ("GAME = 7", "it is not a game named 'broken'"),
        ("from rulespec.defifoo.game import GAME", "it is not a game named 'broken'"),
    ],
)
def test_a_broken_plug_in_is_reported_once_and_stops_no_other(
    source, cause, plug_in, nim, tmp_path, caplog, cli
):
    nim()
    (tmp_path / "broken.py").write_text(source)
    plug_in("broken = broken:GAME", "nim = nim:GAME")
    assert {rule.game for rule in all_rules()} == {"defifoo", "forfort", "nim"}
    assert games.game_names() == ("defifoo", "forfort", "nim")
    (message,) = caplog.messages
    assert "the plug-in broken (broken:GAME) cannot be loaded" in message
    assert cause in message
    for command in ("simulate broken", "rule broken", "rule broken.start"):
        status, printed = cli(*command.split())
        assert status == 2
        assert cause in printed


@pytest.mark.slow
def test_a_plug_in_with_broken_theorems_stops_no_others(plug_in, nim, tmp_path, caplog, cli):
    nim(
        ("    Rules,", "    Rules, Proofs,"),
        ("    rules=", '    proofs=Proofs(module="sums"), rules='),
    )
    (tmp_path / "sums.py").write_text("\n1 / 0")
    plug_in("nim = nim:GAME")
    status, printed = cli("prove", "--list")
    assert (status, "defifoo.well-formed" in printed) == (0, True)
    assert "sums.py: line 2: ZeroDivisionError" in caplog.text
    status, printed = cli("prove", "--game", "nim")
    assert (status, "sums.py: line 2" in printed) == (2, True)
    status, printed = cli("prove", "--rule", "defifoo.series-tie", "--shard", "1/9", "-j1")
    assert (status, "1 proved" in printed) == (2, True)


def test_a_plug_in_cannot_stand_in_for_a_built_in_game(plug_in, nim, caplog):
    defifoo, rules = find_game("defifoo"), all_rules("defifoo")
    nim(('title="Nim"', 'title="Défifoo Orange"'))
    nim(('name="nim"', 'name="defifoo"'), ('"nim.', '"defifoo.my-'), name="usurper.py")
    plug_in("defifoo = nim:GAME", "nim = nim:GAME", "usurper = usurper:GAME")
    assert games.game_names() == ("defifoo", "forfort", "nim")
    assert find_game("defifoo") is find_game("Défifoo Orange") is defifoo
    assert all_rules("defifoo") == rules
    assert "there is already a game defifoo" in caplog.text
    assert "defifoo is a built-in game" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "simulate forfort",
        "replay titled.txt --check",
        "explain titled.txt --step 2",
        "rule defifoo",
        "rule defifoo.fire",
        "ask can I burn my own hut --game defifoo",
        "prove --list --game forfort",
        "prove --list defifoo.s*",
        "edition",
        "check titled.txt",
    ],
)
def test_a_command_that_names_a_built_in_game_looks_for_no_plug_in(command, cli, tmp_path):
    (tmp_path / "titled.txt").write_text(f"Place: at home\n{RECORD.read_text('utf-8')}", "utf-8")
    assert cli(*command.split())[0] == 0
    assert games._installed.cache_info().misses == 0


def test_questions_go_to_the_game_that_they_are_about(nim):
    questions = ["can I burn my own hut", "can fire go on stone", "how does castling work"]
    before = [ask(each) for each in questions]
    find_game(nim(('title="Nim"', 'title="Go"')))
    assert [ask(each) for each in questions] == before
    assert ask("who wins in nim?")[0].id == "nim.end"
    assert ask("who wins in Go?")[0].id == "nim.end"
    assert ask("can I take more stones than there are?", "nim")[0].id == "nim.enough"
    assert ask("how does castling work", "nim") == ()


def test_a_file_is_run_once_and_then_known_by_its_games_name(nim, capsys):
    nim(("GAME = ", 'print("running")\nGAME = '), name="my game.py")
    assert find_game("my game.py") is find_game("./my game.py") is find_game("nim")
    assert capsys.readouterr() == ("", "running\n")


def test_a_file_does_not_take_another_modules_name(nim):
    assert find_game(nim(name="random.py")).name == "nim"
    assert hasattr(sys.modules["random"], "Random")


def test_a_file_that_is_no_game_is_refused(tmp_path):
    (tmp_path / "empty.py").write_text("")
    with pytest.raises(InvalidInput, match=r"empty\.py: it must declare one game"):
        find_game("empty.py")
    with pytest.raises(InvalidInput, match=r"absent\.py: there is no such Python file"):
        find_game("absent.py")


def test_a_record_cannot_have_a_file_run(nim):
    nim()
    with pytest.raises(InvalidInput, match="is not a game"):
        read_record("game: nim.py\nplayers: 2\nheaps: 1 1 1")
    assert "nim" not in games.game_names()


@pytest.mark.slow
def test_a_notebooks_cell_can_be_edited_and_run_again(nim, monkeypatch):
    from rulespec.verify import prove

    notebook = ModuleType("notebook")
    monkeypatch.setitem(sys.modules, "notebook", notebook)

    def run_cell(text, name):
        monkeypatch.setitem(linecache.cache, name, (len(text), None, text.splitlines(True), name))
        exec(compile(text, name, "exec"), vars(notebook))
        game = find_game(notebook.GAME.name)
        assert game is notebook.GAME
        state = game.start(game.new_setup(heaps=[1, 1, 1]))
        return explain_move(state, game.read_move("P1 take 2 left")).reasons[0].text

    cell = nim().read_text()
    assert run_cell(cell, "<cell 1>") == run_cell(cell, "<cell 1>") == "The heap is too small."
    assert prove(notebook.stones_dwindle).ok
    assert run_cell(cell.replace("too small", "too low"), "<cell 2>") == "The heap is too low."
    assert len(all_rules("nim")) == 5
    assert prove(notebook.stones_dwindle).ok

    check = cell[cell.index('@rule(\n    "nim.enough"') : cell.index("def objections")]
    assert run_cell(check.replace("too small", "short"), "<cell 3>") == "The heap is short."
    declaration = cell[cell.index("GAME = ") : cell.index("@theorem")]
    run_cell(declaration.replace('"nim"', '"marienbad"'), "<cell 4>")
    assert games.game_names() == ("defifoo", "forfort", "marienbad")


def test_a_games_module_can_be_reloaded(nim, tmp_path):
    from rulespec.verify import catalogue

    nim()
    sys.path.append(str(tmp_path))
    first = importlib.import_module("nim").GAME
    names = [each.name for each in catalogue("nim")]
    assert importlib.reload(sys.modules["nim"]).GAME is find_game("nim") is not first
    assert [each.name for each in catalogue("nim")] == names
