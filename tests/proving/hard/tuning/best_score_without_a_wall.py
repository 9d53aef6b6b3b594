from rulespec.forfort import Kind, Player, State, outcome
from rulespec.verify import assume, question

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(stack) > 0 and stack[0].kind in WALLS for stack in player.fort)


@question("best-score-without-a-wall")
def best_score_without_a_wall(state: State, seat: int) -> bool:
    """Can a player with no wall standing finish on the best score although a rival has two?"""
    assume(0 <= seat < len(state.players))
    result = outcome(state)
    if result is None or result.scores[seat] < max(result.scores):
        return False
    return walls(state.players[seat]) == 0 and any(walls(player) >= 2 for player in state.players)
