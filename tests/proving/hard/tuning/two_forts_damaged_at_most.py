from rulespec.forfort import Move, Player, State
from rulespec.verify import theorem


def cards_in_fort(player: Player) -> int:
    return sum(len(stack) for stack in player.fort)


@theorem("two-forts-damaged-at-most")
def two_forts_damaged_at_most(before: State, move: Move, after: State) -> bool:
    """One move and the march after it never take cards from more than two forts."""
    damaged = sum(
        cards_in_fort(new) < cards_in_fort(old) for old, new in zip(before.players, after.players)
    )
    return damaged <= 2
