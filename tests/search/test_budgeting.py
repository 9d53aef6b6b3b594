"""A claim's budget is split among searches."""

import pytest

from rulespec.verify.search.budgeting import attempts


@pytest.mark.parametrize("budget", [0, 1, 9, 20_000, 600_001, 2_000_000, 10**12])
def test_the_searches_spend_the_budget_and_each_has_its_own_seed(budget):
    split = attempts(budget)
    assert sum(each.moves for each in split) == budget
    assert [each.number for each in split] == list(range(len(split)))
    assert len(split) < 150


@pytest.mark.parametrize(("budget", "moves"), [(20_000, 2_000), (2_000_000, 60_000)])
def test_the_first_is_quick(budget, moves):
    assert attempts(budget)[0].moves == moves


def test_a_larger_budget_repeats_what_a_smaller_one_did():
    small, large = attempts(1_000_000), attempts(5_000_000)
    assert large[: len(small) - 1] == small[:-1]
