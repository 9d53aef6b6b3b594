"""What is said of totals is true of all values, whichever items are counted alike."""

from random import Random

import pytest

from rulespec.symbolic import counting
from rulespec.symbolic import integers as n
from rulespec.symbolic.counting import Totals, by_kinds
from rulespec.symbolic.differences import by_changes
from rulespec.symbolic.lifetimes import fresh_interpreter
from rulespec.symbolic.models import Model
from rulespec.symbolic.rows import ROWS
from rulespec.symbolic.smtlib import script, subterms
from rulespec.symbolic.solver import solve
from rulespec.symbolic.terms import (
    all_of,
    any_of,
    bool_variable,
    both,
    int_variable,
    negate,
    same_truth,
)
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


def a_row(length, bits=BITS):
    ROWS["row"] = True
    return [[bool_variable(f"row[{cell}]#{bit}") for bit in range(bits)] for cell in range(length)]


def by_totals(question, pinned=True, effort=10**7):
    totals = by_kinds(question, 10**7)
    assert all(solve(each, 10**7).verdict == "unsat" for each in totals.proofs)
    asked = script(all_of([question, totals.known, pinned]), True, totals.instead)
    return solve(asked, effort).verdict, totals


def test_totals_rule_out_no_real_values():
    counted = 0
    for random in map(Random, range(30)):
        with fresh_interpreter():
            cells, wanted = a_row(2 * CELLS), bool_variable("wanted")
            real = {x.args[0]: random.random() < 0.5 for cell in [*cells, [wanted]] for x in cell}
            cells = [[same_truth(first, wanted), *rest] for first, *rest in cells]
            parts = [cells, cells, cells[:CELLS], cells[CELLS:], cells[3:]]
            counts = [random.choice([a_count, a_count_by_bits])(random, x) for x in parts]
            counts[0] = n.subtract(counts[0], counts.pop(1))
            said = [n.same_number(each, Model(real).value(each)) for each in counts]
            for rare in (any_of(map(all_of, cells)), any_of(all_of(x[1:]) for x in cells[:CELLS])):
                said.append(same_truth(rare, Model(real).value(rare)))
            pinned = all_of(same_truth(bool_variable(name), real[name]) for name in real)
            verdict, totals = by_totals(all_of(said), pinned)
            assert verdict == "sat"
            counted += bool(totals.instead)
    assert counted > 20


@pytest.mark.parametrize(("most", "verdict"), [(20, "unsat"), (19, "sat")])
def test_totals_settle_what_takes_z3_too_long(most, verdict):
    with fresh_interpreter():
        cells = a_row(60, 2)
        red = n.add(*(n.from_truth(both(a, b)) for a, b in cells))
        blue = n.add(*(n.from_truth(both(a, negate(b))) for a, b in cells))
        claim = n.less(most, n.add(*(n.from_truth(a) for a, _ in cells)))
        question = all_of([claim, n.at_most(red, 10), n.at_most(blue, 10)])
        assert verdict == "sat" or solve(script(question), 200_000).verdict == "unknown"
        assert by_totals(question, effort=200_000)[0] == verdict


def test_a_kind_that_the_search_for_kinds_misses_gives_no_totals(monkeypatch):
    monkeypatch.setattr(counting, "values_of", lambda *arguments: [(0,)])
    with fresh_interpreter():
        question = n.less(3, n.add(*(n.from_truth(a) for (a,) in a_row(CELLS, 1))))
        assert by_totals(question) == ("sat", Totals())


@pytest.mark.parametrize("seed", range(5))
def test_what_is_said_of_changes_is_true_of_any_values(seed):
    random = Random(seed)
    with fresh_interpreter():
        cells = [[bool_variable(f"{cell} {bit}") for bit in range(BITS)] for cell in range(CELLS)]
        before, after = (a_count(random, cells) for _ in range(2))
        known = by_changes(n.at_most(after, n.add(before, 1)))
        assert known is not True
        assert solve(script(negate(known)), 10**7).verdict == "unsat"
        is_low = (n.at_most(n.combine([(2, x)]), int_variable("x", 0, 9)) for x in (before, after))
        known = by_changes(both(next(is_low), negate(next(is_low))))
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
        cells = [x for (x,) in a_row(CELLS, 1)]
        # Each is read at an index that may be neither of its two, and is then the last option.
        picked = [n.choose([(both(is_first, x), 0), (both(is_second, x), 1)]) for x in cells]
        wider = [n.from_truth(x) for x in cells]
        claim, fact = n.less(CELLS - 1, n.add(*picked)), n.at_most(n.add(*wider), 3)
        verdict, totals = by_totals(all_of([claim, fact, negate(is_first), negate(is_second)]))
        assert (verdict, len(totals.instead)) == ("sat", 2)
