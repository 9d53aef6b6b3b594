from rulespec.forfort import Move, State
from rulespec.verify import assume, theorem


@theorem("nobody-builds-for-a-rival")
def nobody_builds_for_a_rival(before: State, move: Move, after: State, seat: int) -> bool:
    """No move adds to the number of cards in a rival's fort."""
    assume(0 <= seat < len(before.players) and seat != move.seat)
    old = sum(len(stack) for stack in before.players[seat].fort)
    new = sum(len(stack) for stack in after.players[seat].fort)
    return new <= old
