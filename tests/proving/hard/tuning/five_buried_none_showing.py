from rulespec.defifoo import Card, State
from rulespec.verify import assume, question


def houses(state: State, seat: int) -> int:
    return sum(
        len(stack) > 0 and stack[0].owner == seat and stack[0].card != Card.FIRE
        for stack in state.board
    )


@question("five-buried-none-showing")
def five_buried_none_showing(state: State, seat: int) -> bool:
    """Can a player have five houses buried under other cards and not one showing?"""
    assume(0 <= seat < len(state.players))
    buried = sum(sum(each.owner == seat for each in stack[1:]) for stack in state.board)
    return buried >= 5 and houses(state, seat) == 0
