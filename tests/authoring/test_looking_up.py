"""A game of one's own gets steps in order, and yes or no, from its book."""

import json

from tests.docs.pages import PROJECT

BOOK = """
from pathlib import Path
from rulespec.authoring import Book
from rulespec.authoring.book import Procedure, Trial

def trial(pair):
    if pair.piece == pair.target == {"mark"}:
        return Trial(lambda: "P1 has marked A1.", "P1 mark A1; P2 mark A1", "empty-cell")

BOOK = Book(
    words=Path(__file__).parent,
    procedures=[Procedure("A move", ("turns", "empty-cell", "marking"))],
    trials=trial,
)
GAME = define_game(
    book=BOOK,"""


def test_its_book_gives_steps_and_trials(cli, tmp_path):
    source = (PROJECT / "docs/examples/tictactoe/tictactoe.py").read_text(encoding="utf-8")
    assert "GAME = define_game(" in source
    (tmp_path / "tictactoe.py").write_text(source.replace("GAME = define_game(", BOOK))
    (tmp_path / "pieces.toml").write_text('[mark]\nen = "mark, nought"\n')
    question = "can I put a nought on a mark"
    status, out = cli("ask", "--json", "--game-file", "tictactoe.py", question)
    assert status == 0, out
    found = json.loads(out)
    assert (found["verdict"]["answer"], found["verdict"]["rule"]) == ("no", "tictactoe.empty-cell")
    assert [len(each["steps"]) for each in found["procedures"]] == [3]
