"""The interpreter against CPython, on every function of both games' rules."""

from typing import get_type_hints

import pytest

from rulespec.games import all_games
from tests.symbolic.oracle import RAISES, RandomModel, interpreted
from tests.symbolic.real_calls import (
    ENOUGH,
    RealCall,
    functions,
    gather,
    pins_of,
    real_calls,
    shapes_of,
    spread,
)

pytestmark = pytest.mark.slow

GAMES = [game.name for game in all_games()]
CASES = [
    pytest.param(game, each, id=f"{game}.{each.__name__}")
    for game in GAMES
    for each in functions(game)
]

# `start` refuses a wrong deck before this is asked, and two is a right number of players.
ONE_RESULT = {"forfort.against_setup"}


@pytest.mark.parametrize(("game", "function"), CASES)
def test_a_rule_function_means_what_it_means_in_cpython(game, function):
    picked = spread(real_calls(game)[function])
    assert picked, "no example or stored game for two players calls it: add one"
    with interpreted(function, shapes_of(function), pins_of(function)) as run:
        for call in picked:
            assert run.compare_on(call.arguments) is not RAISES
        # Nonsense too, where the functions raise.
        for roll in range(3):
            run.compare(RandomModel(roll))


@pytest.mark.parametrize(("game", "function"), CASES)
def test_the_real_calls_have_different_results(game, function):
    calls = real_calls(game)[function]
    results = {call.result for call in spread(calls)}
    assert len(results) >= min(ENOUGH, len({call.result for call in calls}))
    is_constant = not shapes_of(function) or f"{game}.{function.__name__}" in ONE_RESULT
    assert (len(results) == 1) == is_constant
    if get_type_hints(function)["return"] is bool:
        assert results == {True, False}


def test_a_rare_result_and_a_rare_branch_are_picked_from_among_common_ones():
    common = [RealCall((n,), True, frozenset("ab")) for n in range(50)]
    rare_result = RealCall((50,), False, frozenset("a"))
    rare_branch = RealCall((51,), True, frozenset("c"))
    picked = spread([*common[:7], rare_branch, *common[7:], rare_result])
    assert picked == [common[0], rare_result, rare_branch]


def test_every_branch_of_a_long_dispatch_is_picked():
    calls = [RealCall((n,), n, frozenset({n}), frozenset({n})) for n in range(2 * ENOUGH)]
    assert spread(calls) == calls


@pytest.mark.parametrize("game", GAMES)
def test_the_real_calls_do_not_depend_on_what_ran_before(game):
    first = real_calls(game)
    assert gather(game) == first
