from rulespec.forfort import HELPING_CAMP, Kind, Player, State
from rulespec.verify import question

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(s) > 0 and s[0].kind in WALLS for s in player.fort)


@question("fort-built-over-all-helping-camps")
def fort_built_over_all_helping_camps(state: State) -> bool:
    """Can P1 complete a fort with all three helping camps buried under its walls?"""
    player = state.players[0]
    return walls(player) == 8 and sum(stack.count(HELPING_CAMP) for stack in player.fort) == 3
