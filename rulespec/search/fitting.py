"""A deal chosen late: given the moves, a set-up under which they are legal."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, product, repeat, zip_longest
from random import Random
from typing import Any

from attrs import evolve, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    PerSeat,
    RecordShape,
    Shape,
    TupleShape,
    UnionShape,
    shape_of,
)
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import Rule
from rulespec.core.validation import expect_move
from rulespec.search.deals import DEAL_COST, Dealer
from rulespec.search.playing import Budget, DeadEnd, Goal, Line, Spent

_SHAKES_FOR_AN_END = 20
_MOST_SETUPS = 5_000
"""A game with no more set-ups than this has them all tried."""


@frozen
class Fit:
    """The set-up under which the most moves were legal."""

    setup: Any
    stuck_at: int | None = None
    """The index of the first move that no set-up tried allows. None if they are all legal."""
    rules: tuple[Rule, ...] = ()
    """What that move breaks under `setup`."""
    gave_up: bool = False
    """Whether some set-ups were not tried, so that one of them may still allow the move."""


def fit_deal(
    game: AnyGame,
    moves: Sequence[Any],
    like: Any,
    *,
    keep: Collection[str] = (),
    seats: Collection[int] | None = None,
    to_end: bool = False,
    budget: int = 100_000,
    seed: int = 0,
) -> Fit:
    """A deal that fits these moves, or the first move that none was found to allow.

    It has the table size, options and edition of the set-up `like`, and the fields named in `keep`.
    If `seats` is given, nothing changes but those seats' piles. With `to_end` it looks a
    little further, for a deal under which these moves also end the game.
    What the moves leave open mostly stays as in `like`, so another `like` gives another deal.
    """
    game.start(like)
    for move in moves:
        expect_move(move, game.move_type)
    shape, players, random = shape_of(game.setup_type), game.player_count(like), Random(seed)
    assert isinstance(shape, RecordShape)
    for name in set(keep) - shape.fields.keys():
        raise InvalidInput(f"a set-up of {game.title} has no {name!r}")
    fixed: dict[str, Any] = {"players": players, "options": game.options_of(like)}
    if game.editions:
        fixed["edition"] = game.edition_of(like)
    dealer = Dealer(game, lambda _: game.dealing.varied_setup(random, **fixed), random, keep, seats)
    best = Line.dealt(game, Goal(lambda *_: 1), Budget(max(budget, 1)), like)

    def followed(line: Line) -> Line:
        for move in moves[len(line.moves) :]:
            if not line.allows(move):
                break
            line.play(move)
        return line

    every = _every_setup(like, {name: shape.fields[name] for name in dealer.by_chance}, players)
    every = every if seats is None else None
    gave_up = True
    with suppress(Spent, DeadEnd):
        followed(best)
        for setup in filter(dealer.is_valid, every or ()):
            if len(best.moves) < len(moves) and game.player_count(setup) == players:
                line = followed(Line.dealt(game, best.goal, best.budget, setup))
                best = max(best, line, key=lambda each: len(each.moves))
        gave_up = every is None
        while gave_up and len(best.moves) < len(moves):
            move = moves[len(best.moves)]
            if broken := _always_broken(best, move, range(players) if seats is None else seats):
                return Fit(best.setup, len(best.moves), broken)
            best = mended(best, move, dealer, measure=_misfit) or _shaken(best, dealer)
            followed(best)
        for _ in range(_SHAKES_FOR_AN_END if to_end else 0):
            best = _shaken(best, dealer) if best.to_move() else best
    if (reached := len(best.moves)) == len(moves):
        return Fit(best.setup)
    return Fit(best.setup, reached, game.broken_rules(best.states[-1], moves[reached]), gave_up)


def _always_broken(line: Line, move: Any, seats: Collection[int]) -> tuple[Rule, ...]:
    """What the move breaks at best, if the game can tell that no deal that fits allows it."""
    game, unseen = line.game, line.game.notation.unseen
    if unseen is None or game.house_rules:
        return ()
    positions = unseen.positions(line.states, line.moves, move, seats)
    tried = [(unseen.misfit(each, move), game.broken_rules(each, move)) for each in positions]
    return min(tried, key=lambda each: (bool(each[1]), each[0], len(each[1])))[1]


def _misfit(line: Line, move: Any) -> int:
    """How far the move is from being legal: 0 if it is."""
    faults, unseen = len(line.faults(move)), line.game.notation.unseen
    return faults + unseen.misfit(line.states[-1], move) if faults and unseen else faults


def _failed_checks(line: Line, move: Any) -> int:
    return len(line.faults(move))


def mended(
    line: Line,
    move: Any,
    dealer: Dealer,
    tries: int | None = None,
    measure: Callable[[Line, Any], int] = _failed_checks,
) -> Line | None:
    """The same moves from a set-up under which this one is legal too, if one is found nearby.

    With a limit on the `tries` for each failed check, it soon leaves alone those it never cures.
    """
    while faults := line.faults(move):
        cures = [dealer.cures[fault] for fault in faults]
        if tries and any(each["none"] > 10 * (1 + each["swap"] + each["turn"]) for each in cures):
            return None
        far = measure(line, move)
        for kind, setup in islice(_mendings(line, move, dealer, cures), tries):
            line.budget.pay(DEAL_COST)
            other = line.redealt(setup) if dealer.is_valid(setup) else line
            if len(other.moves) == len(line.moves) and measure(other, move) < far:
                for fault in set(faults) - set(other.faults(move)):
                    dealer.cures[fault][kind] += 1
                line = other
                break
        else:
            for each in cures:
                each["none"] += 1
            return None
    return line


def _mendings(
    line: Line, move: Any, dealer: Dealer, cures: list[Counter[str]]
) -> Iterator[tuple[str, Any]]:
    """The two kinds by turns, unless only one has cured these checks before."""
    where = line.setup, line.states[-1], move
    swaps = zip(repeat("swap"), dealer.swaps_for(*where))
    turns = zip(repeat("turn"), dealer.turns_for(*where))
    by_swap, by_turn = (any(each[kind] for each in cures) for kind in ("swap", "turn"))
    if by_swap != by_turn:
        return chain(swaps, turns) if by_swap else chain(turns, swaps)
    return filter(None, chain.from_iterable(zip_longest(swaps, turns)))


def _shaken(line: Line, dealer: Dealer) -> Line:
    """Where no one change helps: the same moves after a few changes that do them no harm."""
    for _ in range(30):
        line.budget.pay(DEAL_COST)
        if (setup := dealer.changed(line.setup)) is not None:
            other = line.redealt(setup)
            line = other if len(other.moves) == len(line.moves) else line
    return line


def _every_setup(like: Any, fields: dict[str, Shape], players: int) -> list[Any] | None:
    """Every value of these fields, valid or not. None if there are too many."""
    try:
        pools = [_listed(_values(each, players)) for each in fields.values()]
        return [evolve(like, **dict(zip(fields, each))) for each in _listed(product(*pools))]
    except OverflowError:
        return None


def _listed(values: Iterator[Any]) -> list[Any]:
    if len(found := list(islice(values, _MOST_SETUPS + 1))) > _MOST_SETUPS:
        raise OverflowError
    return found


def _values(shape: Shape, players: int) -> Iterator[Any]:
    match shape:
        case OneOf():
            yield from shape.values
        case IntShape(Between(int(low), int(high))):
            yield from range(low, high + 1)
        case UnionShape():
            yield from (value for each in shape.options for value in _values(each, players))
        case RecordShape(cls, fields):
            pools = [_listed(_values(each, players)) for each in fields.values()]
            yield from (cls(**dict(zip(fields, each))) for each in product(*pools))
        case TupleShape(item, Between(int(low), int(high))):
            pool = _listed(_values(item, players))
            for length in [players] if type(shape.length) is PerSeat else range(low, high + 1):
                yield from product(pool, repeat=length)
        case _:
            raise OverflowError
