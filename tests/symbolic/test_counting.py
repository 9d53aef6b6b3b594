"""What is said of totals is true of all values, whichever summands were guessed to be alike."""

from random import Random

import pytest

from rulespec.symbolic import integers as n
from rulespec.symbolic.counting import by_changes, by_totals
from rulespec.symbolic.lifetimes import fresh_interpreter
from rulespec.symbolic.models import Model
from rulespec.symbolic.smtlib import script, subterms
from rulespec.symbolic.solver import solve
from rulespec.symbolic.terms import all_of, any_of, bool_variable, both, negate
from rulespec.symbolic.weakening import weakened

CELLS, BITS = 7, 3


def a_count(random, cells):
    """Of the cells that have some of their values, at times with one cell that is different."""

    def has(bits, values):
        spelt = (
            [x if value >> k & 1 else negate(x) for k, x in enumerate(bits)] for value in values
        )
        return any_of(map(all_of, spelt))

    usual, odd = (random.sample(range(2**BITS), random.randint(1, 3)) for _ in range(2))
    odd_cell = random.randrange(3 * CELLS)
    return n.add(
        *(n.from_truth(has(x, odd if k == odd_cell else usual)) for k, x in enumerate(cells))
    )


def a_count_by_bits(random, cells):
    signs = [
        (k, random.random() < 0.5) for k in random.sample(range(BITS), random.randint(1, BITS))
    ]
    each = (all_of(x[k] if sign else negate(x[k]) for k, sign in signs) for x in cells)
    return n.add(*map(n.from_truth, each))


@pytest.mark.parametrize("seed", range(40))
def test_totals_rule_out_no_real_values(seed):
    random = Random(seed)
    with fresh_interpreter():
        names = [[f"cell {cell} {bit}" for bit in range(BITS)] for cell in range(CELLS)]
        cells = [[bool_variable(name) for name in each] for each in names]
        real = {name: random.random() < 0.5 for each in names for name in each}
        counts = [random.choice([a_count, a_count_by_bits])(random, cells) for _ in range(5)]
        counts[0] = n.subtract(counts[0], counts.pop()) if seed % 2 else counts[0]
        claim, *facts = (n.same_number(each, Model(real).value(each)) for each in counts)
        known, instead = by_totals(claim, all_of(facts))
        pinned = all_of(bool_variable(x) if real[x] else negate(bool_variable(x)) for x in real)
        question = script(all_of([claim, *facts, known, pinned]), True, instead)
        assert solve(question, 10**7).verdict == "sat"


def test_totals_prove_what_takes_z3_too_long():
    with fresh_interpreter():
        cells = [(bool_variable(f"a{k}"), bool_variable(f"b{k}")) for k in range(60)]
        red = n.add(*(n.from_truth(both(a, b)) for a, b in cells))
        blue = n.add(*(n.from_truth(both(a, negate(b))) for a, b in cells))
        claim = n.less(20, n.add(*(n.from_truth(a) for a, _ in cells)))
        facts = both(n.at_most(red, 10), n.at_most(blue, 10))
        known, instead = by_totals(claim, facts)
        assert solve(script(all_of([claim, facts])), 200_000).verdict == "unknown"
        assert (
            solve(script(all_of([claim, facts, known]), True, instead), 200_000).verdict == "unsat"
        )


@pytest.mark.parametrize("seed", range(5))
def test_what_is_said_of_changes_is_true_of_any_values(seed):
    random = Random(seed)
    with fresh_interpreter():
        cells = [[bool_variable(f"{cell} {bit}") for bit in range(BITS)] for cell in range(CELLS)]
        before, after = (a_count(random, cells) for _ in range(2))
        known = by_changes(n.at_most(after, n.add(before, 1)))
        assert known is not True
        assert solve(script(negate(known)), 10**7).verdict == "unsat"


@pytest.mark.parametrize("seed", range(20))
def test_the_gist_of_a_fact_follows_from_it(seed):
    random = Random(seed)
    with fresh_interpreter():
        own, others = ([bool_variable(f"{name} {k}") for k in range(3)] for name in "ab")
        terms = [*own, *others, n.less(1, n.add(*map(n.from_truth, (*own, others[0]))))]
        for _ in range(12):
            terms.append(negate(all_of(random.sample(terms, 2))))
        fact = all_of([own[0], *terms[-3:]])
        gist = weakened(fact, any_of(own))
        assert not set(others) & set(subterms(gist))
        assert solve(script(both(fact, negate(gist))), 10**6).verdict == "unsat"
        assert solve(script(both(gist, negate(own[0]))), 10**6).verdict == "unsat"


def test_totals_allow_for_an_item_that_has_a_value_but_no_case():
    with fresh_interpreter():
        is_first, is_second = (bool_variable(name) for name in ("first", "second"))
        cells = [bool_variable(f"cell {k}") for k in range(CELLS)]
        # Each is read at an index that may be neither of its two, and is then the last option.
        picked = [n.choose([(both(is_first, x), 0), (both(is_second, x), 1)]) for x in cells]
        wider = [n.from_truth(x) for x in cells]
        claim, fact = n.less(CELLS - 1, n.add(*picked)), n.at_most(n.add(*wider), 3)
        known, instead = by_totals(claim, fact)
        question = all_of([claim, fact, known, negate(is_first), negate(is_second)])
        assert solve(script(question, True, instead), 10**7).verdict == "sat"
