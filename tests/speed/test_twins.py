"""A twin that remembers says just what the claim says, whether that is true or false."""

from itertools import product
from random import Random

import pytest
from attrs import evolve, frozen

from rulespec.contract.play import varied_game
from rulespec.forfort.rules import fort
from rulespec.games import find_game
from rulespec.symbolic.premises import Vacuous, assume, holds
from rulespec.verify.search.auditing import Audit, names_in, proved
from rulespec.verify.search.twins import Twins


def drops_the_cards(player, cards):
    return player


def broken_in_a_game(name, seed, count, twins):
    """What each of some moves breaks, and what it would break if it led to another position."""
    game, random = find_game(name), Random(seed)
    _, moves, states = varied_game(game, seed, players=2)
    audit, found = Audit(proved(game), twins=twins), []
    for at in range(len(moves))[-count:]:
        before, move = states[at], moves[at]
        for after in (states[at + 1], random.choice(states)):
            found.append(names_in([*audit.move(before, move, after), *audit.position(after)]))
    return found


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "count"), [(0, 8), (1, 40)])
@pytest.mark.parametrize("name", ["defifoo", "forfort"])
def test_the_same_theorems_are_found_broken(name, seed, count):
    found = broken_in_a_game(name, seed, count, Twins())
    assert found == broken_in_a_game(name, seed, count, None)
    assert not any(found[::2])
    assert any(found[1::2])


def test_a_wrong_rule_is_found_out(monkeypatch):
    monkeypatch.setattr(fort.add_discards, "__code__", drops_the_cards.__code__)
    found = broken_in_a_game("forfort", 0, 4, Twins())
    assert found == broken_in_a_game("forfort", 0, 4, None)
    assert any("forfort.cards-are-conserved" in each for each in found[::2])


def test_twins_settle_every_true_claim_by_themselves(monkeypatch):
    monkeypatch.setattr("rulespec.verify.search.auditing.breach", pytest.fail)
    game = find_game("forfort")
    _, moves, states = varied_game(game, 0, players=2)
    audit = Audit(proved(game), twins=Twins())
    assert not [*audit.move(states[9], moves[9], states[10]), *audit.position(states[10])]


@frozen
class Box:
    items: tuple
    inner: "Box | None" = None


def total(items):
    return sum(each for each in items)


def lazily(items):
    return (each for each in items)


def shadowing(box, a, b):
    return sum(a for a in box.items[a:]) != b + 3


def reassigning(box, a, b):
    found = ()
    for a in box.items:
        found += (total(found) + a,)
    return found.count(b) < 1


def guarded(box, a, b):
    return total(box.inner.items if box.inner else box.items) != a + b


def with_a_list(box, a, b):
    seen = [a]
    before = total(seen)
    seen.append(b)
    return total(seen) == before


def with_an_iterator(box, a, b):
    return total(lazily(box.items)) + a > b


def premise_in_a_loop(box, a, b):
    n = 0
    for _ in box.items:
        assume(n != a + 1)
        n = b
    return a > 1 or b < 2


def late_premise(box, a, b):
    assume(a != 0)
    assume(b != 0)
    return evolve(box, items=(a, b)).items.count(2) < len(box.items)


@pytest.mark.parametrize(
    "claim",
    [
        shadowing,
        reassigning,
        guarded,
        with_a_list,
        with_an_iterator,
        premise_in_a_loop,
        late_premise,
    ],
)
def test_python_that_could_mislead_a_twin(claim):
    twins, verdicts = Twins(), set()
    assert twins[claim] is not claim
    boxes = [Box((1, 2)), Box((2, 2, 3), Box((4,))), Box((), Box((0, 1)))]
    for box, a, b in product(boxes * 2, [(0, 1), (1,), (0, 2, 3)], [(0,), (1, 2), (0, 1, 2)]):
        wanted = all(holds(claim, box, *rest) for rest in product(a, b))
        # A twin reads `box.inner.items` before its guard. It raises, and so vouches for nothing.
        can_run = claim is not guarded or box.inner is not None
        assert twins.always(claim, (box,), [a, b]) == (wanted and can_run)
        verdicts.add(wanted)
    assert verdicts == {True, False}


def test_a_failed_premise_is_not_tried_again_for_what_it_did_not_read():
    tried = []

    class Noting(int):
        def __ne__(self, other):
            tried.append(self)
            raise Vacuous

    assert Twins().always(late_premise, (None,), [[Noting(0), Noting(1)], range(5)])
    assert tried == [0, 1]
