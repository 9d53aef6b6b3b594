import sys
from pathlib import Path

import pytest

import rulespec
from tests.authoring.conftest import EXAMPLES, forgetting  # noqa: F401


@pytest.fixture
def kuhn():
    sys.path.insert(0, str(EXAMPLES / "kuhn"))
    return __import__("kuhn").GAME


@pytest.fixture
def tictactoe():
    return rulespec.find_game(EXAMPLES / "tictactoe" / "tictactoe.py")


@pytest.fixture
def outside(tmp_path):
    """Loads a game's file from under `tests`, with each (old, new) edit made."""

    def load(name, *edits):
        text = (Path(__file__).parents[1] / name).read_text(encoding="utf-8")
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        (path := tmp_path / Path(name).name).write_text(text, encoding="utf-8")
        return rulespec.find_game(path)

    return load
