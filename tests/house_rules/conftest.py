import sys
from pathlib import Path
from textwrap import dedent

import pytest

from rulespec import find_game
from rulespec.cli import run
from rulespec.house_rules import load_house_rules
from tests.forgetting import games_forgotten

FILES = Path(__file__).parent / "files"
IMPORTS = "from rulespec.house_rules import add_check, replace_rule, standard_function\n"


@pytest.fixture(scope="session")
def variants():
    """Fire burns stone, never on your own house, and no invading after three discards."""
    return {name: load_house_rules(FILES / f"{name}.py") for name in ("hot", "own", "peace")}


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Writes a file of house rules, whose first line is the import."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(text, name="mine.py"):
        Path(name).write_text(IMPORTS + dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        return run([str(each) for each in arguments]), *capsys.readouterr()

    return call


@pytest.fixture(scope="module")
def heap():
    """The module of an outside game, which is forgotten afterwards."""
    with games_forgotten():
        yield sys.modules[find_game(FILES / "heap.py").module]
