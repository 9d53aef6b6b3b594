"""The moves worth putting to the rules, in the order they are listed. Most are made once."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from typing import TypeVar

from attrs import frozen

from rulespec.forfort.cards import Card, Effect, Kind, Symbol
from rulespec.forfort.geometry import DUNGEON, HEADINGS, LINES, LOCATIONS, Target
from rulespec.forfort.model import MOST_PLAYERS, Options, State, active
from rulespec.forfort.moves import (
    Action,
    Build,
    Camp,
    Discard,
    Drawbridge,
    Invade,
    Mason,
    PowerAim,
    Ram,
    Repel,
    Siege,
    SymbolAim,
    Trebuchet,
    TrebuchetPower,
    Use,
)
from rulespec.forfort.rules.legality import card_played
from rulespec.forfort.rules.symbols import shows_symbol, symbol_for
from rulespec.forfort.shortcuts import Candidate, candidate, checks_met, trials

T = TypeVar("T")

_TARGETS: tuple[Target, ...] = (*LOCATIONS, DUNGEON)


@frozen(eq=False)
class Plays:
    """What might be done with one card in hand. A mason's part depends on the discards."""

    before_mason: tuple[Candidate, ...]
    mason: Callable[[Card], tuple[Candidate, ...]] | None
    after_mason: tuple[Candidate, ...]


@lru_cache(maxsize=32)
def plays_for(
    options: Options, players: int, seat: int, enemies: tuple[int, ...]
) -> Callable[[Card], Plays]:
    """For each card: build, invade, repel, use the left symbol, use the right one, discard."""
    ask = lru_cache(maxsize=1024)(partial(checks_met, trials(options, players, seat)))
    army_moves: list[Action] = [
        *(Invade(seat, *how) for how in product(enemies, LOCATIONS, HEADINGS)),
        *(Repel(seat, at) for at in LOCATIONS),
    ]
    aims: list[SymbolAim] = [
        *(Trebuchet(*how) for how in product(LINES, enemies, _TARGETS)),
        *(Ram(*how) for how in product(enemies, _TARGETS)),
        *map(Siege, enemies),
        *map(Drawbridge, LOCATIONS),
    ]

    def sift(actions: Iterable[Action]) -> tuple[Candidate, ...]:
        return tuple(filter(None, (candidate(action, ask) for action in actions)))

    def plays(card: Card) -> Plays:
        before: list[Action] = [Build(seat, card, at) for at in LOCATIONS]
        if card_played(army_moves[0]) == card:
            before += army_moves
        after: list[Action] = []
        mason = None
        for symbol in dict.fromkeys((card.left, card.right, *Symbol)):
            if not shows_symbol(card, symbol):
                continue
            if symbol == Symbol.MASON:
                mason = _by_card(
                    lambda fetched: sift(Use(seat, card, Mason(fetched, at)) for at in LOCATIONS)
                )
            uses = [Use(seat, card, aim) for aim in aims if symbol_for(aim) == symbol]
            (before if mason is None else after).extend(uses)
        return Plays(sift(before), mason, sift([*after, Discard(seat, card)]))

    return _by_card(plays)


def _by_card(make: Callable[[Card], T]) -> Callable[[Card], T]:
    @lru_cache(maxsize=64)
    def remembered(card: Card) -> T:
        # A card made of plain ints equals the real one, and must not reach the next caller.
        return make(Card(Kind(card.kind), Symbol(card.left), Symbol(card.right)))

    return remembered


@lru_cache(maxsize=MOST_PLAYERS)
def camps(seat: int) -> tuple[Camp, ...]:
    return tuple(Camp(seat, at) for at in LOCATIONS)


def power_aims(state: State, effect: Effect, enemies: tuple[int, ...]) -> Iterator[PowerAim]:
    """Powers are too rare to be worth a table."""
    match effect:
        case Effect.TREBUCHET:
            return (TrebuchetPower(*how) for how in product(enemies, _TARGETS))
        case Effect.SIEGE:
            return map(Siege, enemies)
        case Effect.RAM:
            return (Ram(*how) for how in product(enemies, _TARGETS))
        case Effect.MASON:
            discards = dict.fromkeys(active(state).discards)
            return (Mason(*how) for how in product(discards, LOCATIONS))
        case Effect.DRAWBRIDGE:
            return map(Drawbridge, LOCATIONS)
