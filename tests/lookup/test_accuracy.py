"""The published figures are what the look-up gives today."""

import json
from pathlib import Path

import pytest

from rulespec.games import all_rules
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.text import fold, words
from tools.lookup_accuracy import MEASURES, answered, measure, table

HERE = Path(__file__).parent
PAGE = HERE.parents[1] / "docs" / "reference" / "lookup.md"


def test_the_page_gives_the_figures_of_the_held_out_set():
    assert table(answered(HERE / "held-out.jsonl")) in PAGE.read_text(encoding="utf-8")


def test_the_tuning_set_has_not_slipped():
    results = measure(answered(HERE / "tuning.jsonl"))
    right, declined = results[MEASURES[0]], results[MEASURES[-1]]
    assert sum(right) >= 0.98 * len(right)
    assert sum(declined) >= 0.9 * len(declined)


@pytest.mark.parametrize("name", ["tuning.jsonl", "held-out.jsonl"])
def test_a_set_names_real_rules_and_none_of_its_questions_is_indexed(name):
    def plain(question):
        return tuple(map(fold, words(question)))

    rows = [json.loads(line) for line in (HERE / name).read_text(encoding="utf-8").splitlines()]
    lists = [each for rule in all_rules() for each in vocabulary.questions_on(rule).values()]
    indexed = {plain(question) for questions in lists for question in questions}
    assert [row["question"] for row in rows if plain(row["question"]) in indexed] == []
    assert {id for row in rows for id in row["accept"]} <= {rule.id for rule in all_rules()}
