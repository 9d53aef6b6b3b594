"""Listing legal moves: candidates, filtered by the one definition of legality."""

from collections.abc import Iterator, Sequence

from rulespec.forfort.cards import ARMY, TREBUCHETS, Symbol
from rulespec.forfort.geometry import DUNGEON, HEADINGS, LOCATIONS, Target
from rulespec.forfort.model import Phase, State
from rulespec.forfort.moves import (
    Build,
    Camp,
    Discard,
    Drawbridge,
    Invade,
    Mason,
    Move,
    Power,
    Ram,
    Repel,
    Siege,
    SymbolAim,
    Trebuchet,
    TrebuchetPower,
    Use,
)
from rulespec.forfort.rules.legality import objections

_TARGETS: tuple[Target, ...] = (*LOCATIONS, DUNGEON)


def moves_of(state: State, seat: int) -> Sequence[Move]:
    return [move for move in _candidates(state, seat) if not objections(state, move)]


def _candidates(state: State, seat: int) -> Iterator[Move]:
    seats = range(len(state.players))
    if state.phase == Phase.CAMPS:
        yield from (Camp(seat, at) for at in LOCATIONS)
    elif any(state.waiting):
        yield from (Power(seat, TrebuchetPower(enemy, at)) for enemy in seats for at in LOCATIONS)
        for symbol in (Symbol.SIEGE, Symbol.RAM, Symbol.MASON, Symbol.DRAWBRIDGE):
            aims = _aims(state, seat, symbol)
            yield from (Power(seat, aim) for aim in aims if not isinstance(aim, Trebuchet))
    else:
        for card in dict.fromkeys(state.players[seat].hand):
            yield from (Build(seat, card, at) for at in LOCATIONS)
            if card == ARMY:
                yield from (
                    Invade(seat, e, at, h) for e in seats for at in LOCATIONS for h in HEADINGS
                )
                yield from (Repel(seat, at) for at in LOCATIONS)
            for symbol in dict.fromkeys((card.left, card.right)):
                yield from (Use(seat, card, aim) for aim in _aims(state, seat, symbol))
            yield Discard(seat, card)


def _aims(state: State, seat: int, symbol: Symbol) -> Iterator[SymbolAim]:
    seats = range(len(state.players))
    if symbol in TREBUCHETS:
        number = TREBUCHETS.index(symbol) + 1
        yield from (Trebuchet(number, enemy, at) for enemy in seats for at in _TARGETS)
    elif symbol == Symbol.RAM:
        yield from (Ram(enemy, at) for enemy in seats for at in LOCATIONS)
    elif symbol == Symbol.SIEGE:
        yield from map(Siege, seats)
    elif symbol == Symbol.MASON:
        cards = dict.fromkeys(state.players[seat].discards)
        yield from (Mason(card, at) for card in cards for at in LOCATIONS)
    elif symbol == Symbol.DRAWBRIDGE:
        yield from map(Drawbridge, LOCATIONS)
