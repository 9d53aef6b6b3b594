"""What a hand can hold in a game whose shuffles nobody noted."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rulespec.contract.parts import Unseen
from rulespec.core.frozen import evolve
from rulespec.core.tuples import replaced
from rulespec.defifoo.model import Card, State
from rulespec.defifoo.moves import Forfeit, Move
from rulespec.defifoo.notation.board import describe
from rulespec.defifoo.notation.moves import read_card
from rulespec.defifoo.rules.legality import is_seated, may_forfeit


def positions(
    states: Sequence[State], moves: Sequence[Move], move: Move | None, seats: Collection[int]
) -> Iterator[State]:
    """Only hands and piles differ between deals, so give the mover the hand that suits best."""
    state = states[-1]
    if move is None or move.seat not in seats:
        yield state
        return
    player = state.players[move.seat]
    left = Counter(player.hand + player.pile)
    played = [move.card] if left[move.card] else []
    others = (left - Counter(played)).elements()
    cards = played + sorted(others, key=lambda card: _bars_a_forfeit(state, move.seat, card))
    hand = tuple(sorted(cards[: len(player.hand)]))
    yield evolve(state, players=replaced(state.players, move.seat, evolve(player, hand=hand)))


def misfit(state: State, move: Move) -> int:
    if not (isinstance(move, Forfeit) and is_seated(state, move.seat)):
        return 0
    return sum(_bars_a_forfeit(state, move.seat, card) for card in state.players[move.seat].hand)


def _bars_a_forfeit(state: State, seat: int, card: Card) -> bool:
    return not may_forfeit(state, evolve(state.players[seat], hand=(card,)))


UNSEEN = Unseen(
    rules=frozenset(f"defifoo.{id}" for id in ("deal", "draw", "card-from-hand")),
    read_card=read_card,
    describe=describe,
    positions=positions,
    misfit=misfit,
)
