from rulespec.forfort import Kind, Player, State, outcome
from rulespec.verify import assume, invariant

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(s) > 0 and s[0].kind in WALLS for s in player.fort)


@invariant("two-walls-ahead-wins")
def two_walls_ahead_wins(state: State, seat: int) -> bool:
    """If everyone's points count, ending two walls ahead of every rival wins the game."""
    assume(0 <= seat < len(state.players) and state.options.out_players == "can-win")
    result = outcome(state)
    if result is None:
        return True
    mine = walls(state.players[seat])
    ahead = all(other == seat or mine >= walls(p) + 2 for other, p in enumerate(state.players))
    return not ahead or seat in result.winners
