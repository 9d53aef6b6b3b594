"""A twin that remembers says just what the claim says, whether that is true or false."""

from functools import partial
from itertools import product
from random import Random

import pytest
from attrs import evolve, frozen

from rulespec.contract.play import varied_game
from rulespec.core.errors import InvalidInput
from rulespec.forfort import ARMY, Army, Card, Heading, Kind, Location
from rulespec.forfort.model import with_player
from rulespec.forfort.rules import fort
from rulespec.games import find_game
from rulespec.symbolic.premises import assume, holds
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


def counted(box, a, b):
    twice = box.items.count(b) + box.items.count(b)
    return twice - (b == 2) + (a if b == 3 else 0) + (b == 1 and a > 1) <= 2


def summed(box, a, b):
    return sum(each == b for each in box.items if each != a) < 2 and differs(a, b)


def differs(a, b):
    if a == 0:
        return True
    return all(b != a + each for each in (2, 3))


def is_small(b):
    assume(b != 0)
    return b < 5


def premise_in_a_helper(box, a, b):
    return is_small(b) or a == 0


def denied_premise(box, a, b):
    return not is_small(b - a) or b < 2


def branching(box, a, b):
    if b in box.items:
        return a > 0
    return True


def carried_round_a_loop(box, a, b):
    for at, _ in enumerate(box.items):
        if at and last == 4:  # noqa: F821
            return False
        last = a + b  # noqa: F841
    return True


def by_identity(box, a, b):
    return isinstance(b, int) and (b is not a or a > 0)


def captured(box, a, b):
    match box.items:
        case (b, _):
            pass
    return b != a + 2


def one_iterator_for_all(box, a, b):
    items = iter(box.items)
    return all(each != a + b - 2 for each in items)


def one_iterator_in_a_helper(box, a, b):
    return lacks(iter(box.items), a + b - 2)


def lacks(items, b):
    return b not in items


def an_iterator_each(box, a, b):
    return total(each for each in box.items if each == b) < 3 + a


def an_unneeded_iterator(box, a, b):
    items = iter(box.items)
    unneeded = b == 99 and any(items)
    return not unneeded and lacks(items, a + 1 + 0 * b)


def a_loop_of_calls(box, a, b):
    others = (0, 1, 2, 3, 4, 5)
    return not all(is_below(each, a, b) for each in others)


def is_below(each, a, b):
    assume(each < 5 or a > 0)
    return each < 4 + b


@pytest.mark.parametrize(
    "claim",
    [
        *(shadowing, reassigning, with_a_list, with_an_iterator, premise_in_a_loop, late_premise),
        *(counted, summed, premise_in_a_helper, denied_premise, branching, carried_round_a_loop),
        *(by_identity, captured, one_iterator_for_all, one_iterator_in_a_helper, an_iterator_each),
        *(an_unneeded_iterator, a_loop_of_calls),
    ],
)
def test_python_that_could_mislead_a_twin_that_takes_a_column(claim):
    twins, verdicts = Twins(), set()
    boxes = [Box((1, 2)), Box((2, 2, 3)), Box(())]
    columns = [range(6), range(5), range(4, 9), (0, 7, 8, 9, 10), (0, 1, 1, 3, 3), (0,) * 5]
    for box, a, column in product(boxes, range(3), columns):
        wanted = all(holds(claim, box, a, b) for b in column)
        assert twins.always(claim, (box,), [[a], column]) == wanted
        verdicts.add(wanted)
    assert verdicts == {True, False}


def test_what_does_not_depend_on_the_last_parameter_is_worked_out_once():
    tried = []

    @frozen
    class Noting:
        def __eq__(self, other):
            tried.append(other)
            return True

    assert Twins().always(differs, (Noting(),), [range(5)])
    assert tried == [0]


def test_no_claim_of_forfort_falls_back_on_one_value_at_a_time(monkeypatch):
    monkeypatch.setattr("rulespec.verify.search.twins.partial", pytest.fail)
    assert not any(broken_in_a_game("forfort", 1, 4, Twins())[::2])


def complaint(check, state):
    with pytest.raises(InvalidInput) as refusal:
        check(state)
    return str(refusal.value)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda player: evolve(player, discards=player.discards[1:]),
        lambda player: evolve(player, discards=(*player.discards, Card(Kind.ARMY, left=9))),
        lambda player: evolve(player, discards=(*player.discards, ARMY)),
        lambda player: evolve(player, reserve=(player.reserve + 1) % 4),
        lambda player: evolve(player, fort=player.fort[1:] + player.fort[:1]),
        lambda player: evolve(player, armies=(Army(1, Location.N, Heading.EAST),)),
    ],
)
def test_a_wrong_state_is_refused_in_the_same_words_after_a_right_one(spoil):
    game, twins = find_game("forfort"), Twins()
    state = varied_game(game, 0, players=2)[2][20]
    twins[game.check_state](state)
    wrong = partial(complaint, state=with_player(state, 0, spoil(state.players[0])))
    assert wrong(twins[game.check_state]) == wrong(game.check_state)
