"""The published figures are what the look-up gives today."""

import json
from pathlib import Path
from statistics import mean

import pytest

from rulespec.games import BUILT_IN, all_rules
from rulespec.rulebook.lookup import fitted, vocabulary
from rulespec.rulebook.lookup.text import fold, words
from tools.lookup_accuracy import answered, measure, table

HERE = Path(__file__).parent
PAGE = HERE.parents[1] / "docs" / "reference" / "lookup.md"


def plain(question):
    return tuple(map(fold, words(question)))


def test_no_held_out_question_is_in_a_tuning_set():
    def questions(pattern):
        texts = (path.read_text(encoding="utf-8") for path in HERE.glob(pattern))
        return {plain(json.loads(line)["question"]) for x in texts for line in x.splitlines()}

    assert not questions("held-out.jsonl") & questions("tuning*.jsonl")


def test_the_page_gives_the_figures_of_the_held_out_set():
    assert table(answered(HERE / "held-out.jsonl")) in PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_weights_were_fitted_to_these_rules(game):
    """If this fails, run tools/lookup_fit.py."""
    assert set(fitted.load(game)["rules"]) == {rule.id for rule in all_rules(game)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "least_in_three", "least_declined"),
    [
        ("tuning.jsonl", 0.98, 0.9),
        ("tuning-hard.jsonl", 0.96, 0.75),
        ("tuning-mixed.jsonl", 0.98, 0.85),
        ("tuning-varied.jsonl", 0.96, 0.75),
    ],
)
def test_a_tuning_set_has_not_slipped(name, least_in_three, least_declined):
    results = measure(answered(HERE / name))
    assert mean(results["Right answer first"]) >= 0.91
    assert mean(results["Right answer in the top three"]) >= least_in_three
    assert mean(results["Unanswerable, and declined"]) >= least_declined


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.jsonl")))
def test_a_set_names_real_rules_and_none_of_its_questions_is_indexed(name):
    rows = [json.loads(line) for line in (HERE / name).read_text(encoding="utf-8").splitlines()]
    lists = [each for rule in all_rules() for each in vocabulary.questions_on(rule).values()]
    indexed = {plain(question) for questions in lists for question in questions}
    assert [row["question"] for row in rows if plain(row["question"]) in indexed] == []
    assert {id for row in rows for id in row["accept"]} <= {rule.id for rule in all_rules()}
