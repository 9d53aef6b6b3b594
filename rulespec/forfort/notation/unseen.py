"""What hands, arrows and discard piles can hold in a game whose shuffles nobody noted.

The moves fix everything else, with one exception: whether a mason's power has a use, and so
whether the turn goes on, can depend on the arrows and on the cards lost from the dungeon.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rulespec.contract.parts import Unseen
from rulespec.core.frozen import evolve
from rulespec.forfort.cards import Card, Effect, in_order
from rulespec.forfort.geometry import Arrows
from rulespec.forfort.model import State, active, with_player
from rulespec.forfort.moves import Camp, Mason, Move, Power, Use
from rulespec.forfort.notation.board import describe
from rulespec.forfort.notation.moves import read_card

# Rules are listed in the order they are declared, and those of `secrets` come before `turns`.
from rulespec.forfort.rules import secrets  # noqa: F401
from rulespec.forfort.rules.building import follows_arrows
from rulespec.forfort.rules.legality import card_played, no_power_waits, objections, whose_turn
from rulespec.forfort.rules.setup import faces, turned
from rulespec.forfort.rules.turns import act, follow_up


def positions(
    states: Sequence[State], moves: Sequence[Move], move: Move | None, seats: Collection[int]
) -> Iterator[State]:
    for state in _after_the_last_move(states, moves, seats):
        if move is None or state.turn not in seats:
            yield state
            continue
        known, lost, unshown = _cards(states, moves, state.turn)
        hand = active(state).hand
        if not isinstance(move, Camp | Power):
            card = card_played(move)
            hand = (card,) if unshown[card] else ()
            unshown -= Counter(hand)
        discards = [*known, *(unshown if lost else ())]
        for arrows in _arrows(states, moves, state):
            yield _with(state, arrows, hand=hand, discards=in_order(tuple(discards)))


def _after_the_last_move(
    states: Sequence[State], moves: Sequence[Move], seats: Collection[int]
) -> list[State]:
    """The position, and one with the other mover or result if a mason's power leaves that open."""
    found = {_stage(states[-1]): states[-1]}
    if moves and moves[-1].seat in seats:
        acted = act(states[-2], moves[-1])
        if acted.waiting[Effect.MASON]:
            known, lost, unshown = _cards(states, moves, acted.turn)
            for arrows in _arrows(states, moves, acted):
                for discards in (known, [*known, *(unshown if lost else ())]):
                    after = follow_up(_with(acted, arrows, discards=in_order(tuple(discards))))
                    found.setdefault(_stage(after), after)
    return list(found.values())


def _stage(state: State) -> object:
    return whose_turn(state), no_power_waits(state)


def _cards(
    states: Sequence[State], moves: Sequence[Move], seat: int
) -> tuple[list[Card], int, Counter[Card]]:
    """A seat's known discards, the number of its unknown ones, and the cards it has not shown."""
    guessed, fetched, played = Counter[Card](), Counter[Card](), Counter[Card]()

    def known(state: State) -> Counter[Card]:
        return Counter(state.players[seat].discards) + fetched - guessed

    for before, move, after in zip(states, moves, states[1:]):
        dungeon = before.players[seat].dungeon
        if move.seat != seat:
            guessed.update(faces(dungeon[: len(dungeon) - len(after.players[seat].dungeon)]))
            continue
        if not isinstance(move, Camp | Power):
            played[card_played(move)] += 1
        if isinstance(move, Use | Power) and isinstance(move.aim, Mason):
            # A card that was not known to be in the pile must have been lost from the dungeon.
            fetched[move.aim.card] += not known(before)[move.aim.card]
    unshown = Counter(faces(states[0].edition.deck)) - played - fetched
    return list(known(states[-1]).elements()), guessed.total() - fetched.total(), unshown


def _arrows(states: Sequence[State], moves: Sequence[Move], now: State) -> list[Arrows]:
    """Those that the mover's top card may show, given the walls already built under it."""
    backs = {each.arrows for each in now.edition.deck}
    earlier = [
        (state, move)
        for state, move in zip(states, moves)
        if move.seat == now.turn and len(active(state).dungeon) == len(active(now).dungeon)
    ]
    return [
        arrows
        for arrows in sorted({turned(back, quarters) for back in backs for quarters in range(4)})
        if not any(follows_arrows in objections(_with(at, arrows), move) for at, move in earlier)
    ]


def _with(state: State, arrows: Arrows, **cards: Any) -> State:
    player = active(state)
    top = tuple(evolve(each, arrows=arrows) for each in player.dungeon[:1])
    return with_player(state, state.turn, evolve(player, dungeon=top + player.dungeon[1:], **cards))


def misfit(state: State, move: Move) -> int:
    """A power that waits or has lapsed against the record hides all else that may be wrong."""
    is_timely = move.seat in whose_turn(state) and isinstance(move, Power) != no_power_waits(state)
    return 0 if is_timely else 10


_RULES = (
    *("deal", "draw", "card-from-hand", "arrows-on-dungeon", "camp-waives-arrows"),
    *("siege", "trebuchet-dungeon", "mason-from-discards"),
)
UNSEEN = Unseen(
    rules=frozenset(f"forfort.{id}" for id in _RULES),
    read_card=read_card,
    describe=describe,
    positions=positions,
    misfit=misfit,
)
