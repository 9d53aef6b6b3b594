"""The rewritten copies give the real answers, and say how near they came to others."""

import pytest

from rulespec import defifoo, find_game, forfort
from rulespec.contract.play import varied_game
from rulespec.search.grading import Grader, Unreadable
from rulespec.verify import assume, catalogue
from rulespec.verify.claims.declaring import further, subject


def distance(function, *arguments, wanted=True):
    return Grader(find_game("forfort")).distance(function, wanted, *arguments)


def at_least_five(x):
    return x >= 5


def both(x):
    return x >= 5 and not x < 7


def either(x):
    return x >= 9 or x == 5


def through_a_helper(x):
    return at_least_five(x - 1)


def after_a_premise(x):
    assume(x >= 5)
    return x >= 7


def with_early_returns(x):
    for limit in (5, 7):
        if x < limit:
            return False
    return True


def all_of_them(x):
    return all(x >= limit for limit in (5, 7))


def any_kept(x):
    return any(x >= limit for limit in (4, 6, 7) if limit > 5)


def unlike(x):
    return x != 3


def in_a_chain(x):
    return 5 <= x <= 9


@pytest.mark.parametrize(
    ("function", "gap"),
    [
        (at_least_five, 2),
        (both, 2 + 4),
        (either, 2),
        (through_a_helper, 3),
        (after_a_premise, 2 + 4),
        (with_early_returns, 2 + 4),
        (all_of_them, 2 + 4),
        (any_kept, 3),
        (unlike, 1),
        (in_a_chain, 2),
    ],
)
def test_the_distance_is_what_the_comparisons_lack(function, gap):
    assert distance(function, 3) == gap
    assert distance(function, 9) == 0 < distance(function, 9, wanted=False)


def by_sum(numbers):
    return sum(each >= 5 for each in numbers) >= 2


def by_length(numbers):
    return len([each for each in numbers if each >= 5]) >= 2


def by_loop(numbers):
    count = 0
    for each in numbers:
        if each < 5:
            continue
        count += 1
    return count >= 2


@pytest.mark.parametrize("function", [by_sum, by_length, by_loop])
def test_a_count_prefers_a_hit_to_near_misses_and_those_to_far_ones(function):
    tables = (0, 0, 0), (4, 0, 0), (4, 4, 4), (5, 0, 0), (5, 4, 0), (5, 5, 0)
    gaps = [distance(function, each) for each in tables]
    assert gaps == sorted(set(gaps), reverse=True)
    assert gaps[-1] == 0


def level_with_the_best(scores):
    totals = [sum(each) for each in scores]
    return totals[0] == max(totals)


def not_behind(scores):
    totals = [sum(each) for each in scores]
    return totals[0] >= max(totals)


def not_above_the_least(scores):
    totals = [-sum(each) for each in scores]
    return totals[0] <= min(totals)


@pytest.mark.parametrize("function", [level_with_the_best, not_behind, not_above_the_least])
def test_a_leader_is_as_far_from_losing_as_its_lead(function):
    tables = (((9,), (rival,), (1,)) for rival in (2, 7, 9, 10))
    assert [distance(function, each, wanted=False) for each in tables] == [8, 3, 1, 0]


def high_score(state):
    result = forfort.outcome(state)
    return result is not None and max(result.scores) >= 23


def fort_completed(state):
    result = forfort.outcome(state)
    if result is None:
        return False
    return result.fort_completed


@pytest.mark.parametrize("function", [high_score, fort_completed])
def test_an_outcome_counts_as_it_would_be_before_the_game_is_over(function):
    game = find_game("forfort")
    state = game.start(game.new_setup(2, seed=1))
    for seat in (0, 1):
        state = game.apply(state, forfort.Camp(seat, forfort.Location.N))
    build = next(x for x in game.legal_moves(state) if isinstance(x, forfort.Build))
    assert 0 < distance(function, game.apply(state, build)) < distance(function, state)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["defifoo", "forfort"])
def test_the_copies_of_the_catalogues_claims_give_the_real_answers(name):
    game = find_game(name)
    grader, states = Grader(game), varied_game(game, 1, players=2)[2]
    about_states = [x.claim for x in catalogue(name) if subject(x.claim) == ("state",)]
    claims = [x for x in about_states if not further(x) and x.__name__ != "well_formed"]
    assert len(claims) >= 4
    for claim in claims:
        for state in (states[len(states) // 2], states[-1]):
            unmet, result = grader.run(claim, state)
            assert unmet or result == claim(state), claim


def test_what_could_run_for_ever_or_change_something_is_not_run_on_a_branch_not_taken(tmp_path):
    def looping(x):
        while x:
            x -= 1
        return True

    def recursive(x):
        return x <= 0 or recursive(x - 1)

    def endless(x):
        return any(each == x for each in range(10**12))

    def writing(x):
        return x == 3 or (tmp_path / "written").write_text("no")

    for function in (looping, recursive, endless, writing, eval("lambda x: x")):
        with pytest.raises(Unreadable):
            distance(function, 3)
    assert not (tmp_path / "written").exists()


def test_a_table_of_another_size_is_far_away():
    def six_play(state):
        return len(state.players) == 6

    assert Grader(find_game("defifoo")).distance(six_play, True, defifoo.new_game(5, seed=1)) > 10
