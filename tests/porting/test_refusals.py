"""Input that a rule refuses says which rule in a field, whatever its message says."""

import pickle

import pytest

from rulespec import InvalidInput, defifoo
from rulespec.records import load_record


def test_the_rule_is_kept_with_the_file_and_the_line(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("game: defifoo\ncontinents: A\nP1: straw\nP2: straw\n")
    with pytest.raises(InvalidInput) as caught:
        load_record(path)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.rule, error.line, error.file) == ("defifoo.deck", 3, str(path))


def test_nonsense_that_looks_like_a_refusal_cites_no_rule():
    with pytest.raises(InvalidInput) as caught:
        defifoo.read_move("P1 [defifoo.deck]")
    assert caught.value.rule is None
