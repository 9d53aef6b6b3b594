"""A position as plain text."""

from collections.abc import Collection
from random import Random

from rulespec.core.options import changed_options
from rulespec.core.words import seat_name
from rulespec.defifoo.model import CARDS, SPACES_PER_CONTINENT, Player, Stack, State, stacks_around
from rulespec.defifoo.rules.scoring import ContinentResult, final_score
from rulespec.defifoo.rules.secrets import View
from rulespec.defifoo.sampling import sample


def describe(state: State, unseen: Collection[int] = ()) -> str:
    players = enumerate(state.players)
    return _text(state, [_player(seat, player, seat in unseen) for seat, player in players])


def describe_view(view: View) -> str:
    """Any position that fits will do, since all that it makes up is written as `?`."""
    state, lines = sample(view, view.seat, Random(0)), []
    for seat, player in enumerate(state.players):
        is_rival = seat != view.seat
        aside = ", ".join(f"{n} {card}" for card, n in zip(CARDS, player.aside) if n)
        lines += [_player(seat, player, is_rival, is_rival) + f"; set aside: {aside}" * bool(aside)]
    return _text(state, lines, f" as {seat_name(view.seat)} sees it")


def _text(state: State, players: list[str], whose: str = "") -> str:
    result = final_score(state)
    stage = "game over" if result else f"round {state.round}"
    options = "".join(f", {name}: {v}" for name, v in changed_options(state.options).items())
    ages = " ".join(map(seat_name, state.youngest_first))
    lines = [f"Défifoo Orange{whose}, {stage}, youngest first: {ages}{options}", *_board(state)]
    if result is None:
        lines += players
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


def _player(seat: int, player: Player, is_unseen: bool, is_rival: bool = False) -> str:
    hand = " ".join("?" if is_unseen else str(card) for card in player.hand) or "nothing"
    line = f"{seat_name(seat)} holds {hand}; {len(player.pile)} in the pile"
    if played := player.face_down:
        line += f"; {'?' if is_rival else played.card} " + (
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
