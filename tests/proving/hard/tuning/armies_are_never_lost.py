from rulespec.forfort import ARMY, State
from rulespec.verify import assume, invariant


@invariant("armies-are-never-lost")
def armies_are_never_lost(state: State, seat: int) -> bool:
    """Each Army in the box is in the hand, the dungeon, the discards or an enemy fort."""
    assume(0 <= seat < len(state.players))
    p = state.players[seat]
    in_box = sum(c.card == ARMY for c in state.edition.deck)
    in_dungeon = sum(c.card == ARMY for c in p.dungeon)
    return p.hand.count(ARMY) + in_dungeon + p.discards.count(ARMY) + len(p.armies) == in_box
