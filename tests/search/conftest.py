import pytest

from rulespec import find_game
from tests.authoring.conftest import EXAMPLES, cli, forgetting

__all__ = ["cli", "forgetting"]


@pytest.fixture
def tictactoe():
    return find_game(EXAMPLES / "tictactoe" / "tictactoe.py")


@pytest.fixture
def kuhn(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "kuhn")
    import kuhn

    return kuhn
