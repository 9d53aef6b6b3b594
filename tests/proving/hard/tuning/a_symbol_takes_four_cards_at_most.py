from rulespec.forfort import Move, Player, State, Use
from rulespec.verify import assume, theorem


def cards_in_fort(player: Player) -> int:
    return sum(len(stack) for stack in player.fort)


@theorem("a-symbol-takes-four-cards-at-most")
def a_symbol_takes_four_cards_at_most(before: State, move: Move, after: State, seat: int) -> bool:
    """Spending a card on a symbol never costs a rival's fort more than four cards."""
    assume(isinstance(move, Use))
    assume(0 <= seat < len(before.players) and seat != move.seat)
    return cards_in_fort(before.players[seat]) - cards_in_fort(after.players[seat]) <= 4
