"""The order in which a round's cards are turned up makes no difference."""

from typing import Annotated

from rulespec.core.bounds import Between
from rulespec.defifoo import FaceDown, Space, State
from rulespec.defifoo.invariant import is_sound
from rulespec.defifoo.model import SPACES, Seat, Stack
from rulespec.defifoo.rules.rounds import reveal, turn_up
from rulespec.verify import assume, theorem

from .steps import with_stack_under

# Six ways to cut the board in two. With each card held to its own part, the prover sees at once
# that neither touches the other's stack, and need not try every pair of spaces.
CUTS = tuple(
    tuple(tuple(space for space in SPACES if space >> bit & 1 == side) for side in (0, 1))
    for bit in range(6)
)
Cut = Annotated[int, Between(0, len(CUTS) - 1)]
TwoStacks = Annotated[tuple[Stack, ...], Between(2, 2)]


def held_to(part: tuple[Space, ...], played: FaceDown) -> FaceDown:
    """The same card, if it is forfeited or lies in this part."""
    assume(played.space is None or played.space in part)
    return FaceDown(played.card, None if played.space is None else part[part.index(played.space)])


def some_cut_parts_any_two(one: Space, other: Space) -> bool:
    """Some cut separates any two different spaces, and no two face-down cards share a space."""
    return one == other or any((one in part) != (other in part) for part, _ in CUTS)


def a_reveal_turns_up_one_card(position: State, seat: Seat, rival: Seat) -> bool:
    """A player's reveal turns up their own card, and leaves the others' face down."""
    assume(is_sound(position) and seat != rival and max(seat, rival) < len(position.players))
    played, after = position.players[seat].face_down, reveal(position, seat)
    is_untouched = after.players[rival].face_down == position.players[rival].face_down
    return is_untouched and (played is None or after == turn_up(position, seat, played))


@theorem(
    "defifoo.reveals-commute",
    also=(some_cut_parts_any_two, a_reveal_turns_up_one_card),
    split=("cut",),
)
def reveals_commute(
    position: State, a: Seat, b: Seat, one: FaceDown, other: FaceDown, cut: Cut, under: TwoStacks
) -> bool:
    """Turning up two players' cards gives the same position in either order, whatever stacks
    lie under them, whenever a cut of the board separates them.
    """
    assume(a != b and max(a, b) < len(position.players))
    one, other = held_to(CUTS[cut][0], one), held_to(CUTS[cut][1], other)
    position = with_stack_under(with_stack_under(position, one, under[0]), other, under[1])
    assume(is_sound(position))
    a_first = turn_up(turn_up(position, a, one), b, other)
    b_first = turn_up(turn_up(position, b, other), a, one)
    return a_first == b_first
