"""Who plays next, the end, and the points."""

from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, number_of, said, seats
from rulespec.core.words import seat_name
from rulespec.forfort.book.narration.phrases import mover, waiting_powers
from rulespec.forfort.model import Phase
from rulespec.forfort.rules import scoring, turns


def _pass_turn(call: Call) -> Iterator[Sentence]:
    before, after = call["state"], call.result
    name, players = seat_name(after.turn), len(before.players)
    skipped = [
        (before.turn + step) % players for step in range(1, (after.turn - before.turn) % players)
    ]
    if after.phase == Phase.OVER and before.last_turn:
        yield said("That was the last turn, so the points are counted.", "forfort.last-turn")
    elif after.phase == Phase.OVER:
        yield said("No dungeon is left, so the points are counted.", "forfort.last-turn-timing")
    elif after.last_turn:
        again = after.turn == before.turn and "forfort.last-turn-timing"
        text = f"Only {name}'s dungeon has cards left, so {name} takes one last turn."
        yield said(text, "forfort.last-turn", again)
    elif skipped:
        text = (
            f"The turn goes to {name}, since {seats(skipped)} {'are' if skipped[1:] else 'is'} out."
        )
        yield said(text, "forfort.turn-order", "forfort.out-takes-no-turn")


def _win_at_once(call: Call) -> Iterator[Sentence]:
    name, state = mover(call), call["state"]
    yield said(f"All eight locations have a wall on top, so {name} wins.", "forfort.complete-fort")
    unplayed = f", and what was waiting is not played: {waiting_powers(state)}" * any(state.waiting)
    yield said(f"The game ends at once, before any card is drawn{unplayed}.", "forfort.win-at-once")


def _score(call: Call) -> Iterator[Sentence | Call]:
    if call.result.fort_completed:
        return
    for seat, (score, points) in enumerate(zip(call.result.scores, call.result.points)):
        yield said(
            f"{seat_name(seat)} scores {score}: {points.fortifications} for walls, {points.armies} "
            f"for Armies, {points.dungeon} for the dungeon and {points.reserve} for the reserve.",
            "forfort.points",
        )
    yield from call.calls


def _winners(call: Call) -> Iterator[Sentence]:
    winners, players = call.result, call["state"].players
    barred = [each["seat"] for each in call.runs_of(scoring.can_win_on_points) if not each.result]
    if barred:
        text = f"In this game {seats(barred)} cannot win, being out before the last turn."
        yield said(text, "forfort.out-players")
    verb = "win together" if winners[1:] else "wins"
    points = number_of(call["scores"][winners[0]], "point")
    out = not barred and any(scoring.is_out(players[seat]) for seat in winners)
    yield said(
        f"{seats(winners)} {verb} with {points}.",
        "forfort.most-points",
        out and "forfort.out-players",
    )


EVENTS: dict[Function, Teller] = {
    turns.pass_turn: _pass_turn,
    turns.win_at_once: _win_at_once,
    scoring.score_game: _score,
    scoring.winners_on_points: _winners,
}
