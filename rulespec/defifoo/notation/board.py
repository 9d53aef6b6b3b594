"""A position as plain text."""

from collections.abc import Collection

from rulespec.core.options import changed_options
from rulespec.core.words import seat_name
from rulespec.defifoo.model import SPACES_PER_CONTINENT, Player, Stack, State, stacks_around
from rulespec.defifoo.rules.scoring import ContinentResult, final_score


def describe(state: State, unseen: Collection[int] = ()) -> str:
    result = final_score(state)
    stage = "game over" if result else f"round {state.round}"
    options = "".join(f", {name}: {v}" for name, v in changed_options(state.options).items())
    ages = " ".join(map(seat_name, state.youngest_first))
    lines = [f"Défifoo Orange, {stage}, youngest first: {ages}{options}", *_board(state)]
    if result is None:
        lines += [
            _player(seat, player, seat in unseen) for seat, player in enumerate(state.players)
        ]
    else:
        lines += [_continent(each) for each in result.continents]
        scores = ", ".join(f"{seat_name(seat)} {n}" for seat, n in enumerate(result.scores))
        lines += [f"Continents won: {scores}"]
        lines += [f"Won by {' and '.join(map(seat_name, result.winners))}"]
    return "\n".join(lines)


def _board(state: State) -> list[str]:
    rows = [[" ", *(str(number + 1) for number in range(SPACES_PER_CONTINENT))]]
    rows += [[str(c), *map(_top, stacks_around(state.board, c))] for c in state.continents]
    return [f"{row[0]}  " + "".join(f"{cell:<9}" for cell in row[1:]).rstrip() for row in rows]


def _top(stack: Stack) -> str:
    return f"{seat_name(stack[0].owner)}:{stack[0].card}" if stack else "."


def _player(seat: int, player: Player, is_unseen: bool) -> str:
    hand = " ".join("?" if is_unseen else str(card) for card in player.hand) or "nothing"
    line = f"{seat_name(seat)} holds {hand}; {len(player.pile)} in the pile"
    if played := player.face_down:
        line += f"; {played.card} " + (
            f"face down on {played.space}" if played.space else "forfeited"
        )
    return line


def _continent(result: ContinentResult) -> str:
    winner = "nobody" if result.winner is None else seat_name(result.winner)
    tallies = "; ".join(
        f"{seat_name(each.seat)} {each.stone} stone, {each.wood} wood, {each.straw} straw"
        for each in result.tallies
        if each.houses
    )
    return f"{result.continent} goes to {winner} ({tallies or 'no houses'})"
