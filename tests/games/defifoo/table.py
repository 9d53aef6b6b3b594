"""Reaching a position of Défifoo Orange by real play, with the deal stacked to suit."""

from collections import Counter

from rulespec import defifoo
from rulespec.defifoo import Space

DECK = {"straw": 7, "wood": 5, "stone": 3, "fire": 1, "lightning": 1}


def table(*rounds, holding="", to_the_end=False, players=2, continents=7, ages=None, **options):
    """The position after these rounds, each like "P1 straw A1, P2 wood A2".

    A player whom a round does not name forfeits a card that is not needed later. `holding` names
    cards to have in hand afterwards, like "P1 fire, P1 wood".
    """
    rounds += ("",) * (17 - len(rounds) if to_the_end else 0)
    script = [[defifoo.read_move(each) for each in line.split(",") if each] for line in rounds]
    held = [each.split() for each in holding.split(",") if each]
    shuffles = []
    for seat in range(players):
        plan = [next((str(m.card) for m in moves if m.seat == seat), None) for moves in script]
        plan += [card for name, card in held if name == f"P{seat + 1}"]
        spare = (Counter(DECK) - Counter(plan)).elements()
        shuffles.append([card or next(spare) for card in plan] + list(spare))
    state = defifoo.new_game(
        shuffles=shuffles,
        continents=continents,
        youngest_first=ages,
        options=defifoo.Options(**options),
    )
    for number, moves in enumerate(script):
        idle = sorted(set(range(players)) - {move.seat for move in moves})
        forfeits = (f"P{seat + 1} forfeit {shuffles[seat][number]}" for seat in idle)
        for move in (*moves, *map(defifoo.read_move, forfeits)):
            state = defifoo.apply(state, move)
    defifoo.check_state(state)
    return state


def ending(*rounds, **setup):
    """The outcome when everyone forfeits after these rounds."""
    return defifoo.outcome(table(*rounds, to_the_end=True, **setup))


def stack(state, space):
    """The cards on a space, top first."""
    return [f"P{laid.owner + 1} {laid.card}" for laid in state.board[Space[space]]]


def aside(player):
    return {card: count for card, count in zip(DECK, player.aside) if count}
