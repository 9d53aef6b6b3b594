"""Who plays next, the end, and the points."""

from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, said, seats
from rulespec.core.language import _, ngettext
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
        yield said(_("That was the last turn, so the points are counted."), "forfort.last-turn")
    elif after.phase == Phase.OVER:
        yield said(_("No dungeon is left, so the points are counted."), "forfort.last-turn-timing")
    elif after.last_turn:
        again = after.turn == before.turn and "forfort.last-turn-timing"
        text = _("Only {seat}'s dungeon has cards left, so {seat} takes one last turn.", seat=name)
        yield said(text, "forfort.last-turn", again)
    elif skipped:
        text = ngettext(
            "The turn goes to {seat}, since {others} is out.",
            "The turn goes to {seat}, since {others} are out.",
            len(skipped),
            seat=name,
            others=seats(skipped),
        )
        yield said(text, "forfort.turn-order", "forfort.out-takes-no-turn")


def _win_at_once(call: Call) -> Iterator[Sentence]:
    text = _("All eight locations have a wall on top, so {seat} wins.", seat=mover(call))
    yield said(text, "forfort.complete-fort")
    if any(call["state"].waiting):
        text = _(
            "The game ends at once, before any card is drawn, and what was waiting is not "
            "played: {powers}.",
            powers=waiting_powers(call["state"]),
        )
    else:
        text = _("The game ends at once, before any card is drawn.")
    yield said(text, "forfort.win-at-once")


def _score(call: Call) -> Iterator[Sentence | Call]:
    if call.result.fort_completed:
        return
    for seat, (score, points) in enumerate(zip(call.result.scores, call.result.points)):
        text = _(
            "{seat} scores {score}: {walls} for walls, {armies} for Armies, {dungeon} for the "
            "dungeon and {reserve} for the reserve.",
            seat=seat_name(seat),
            score=score,
            walls=points.fortifications,
            armies=points.armies,
            dungeon=points.dungeon,
            reserve=points.reserve,
        )
        yield said(text, "forfort.points")
    yield from call.calls


def _winners(call: Call) -> Iterator[Sentence]:
    winners, players = call.result, call["state"].players
    barred = [each["seat"] for each in call.runs_of(scoring.can_win_on_points) if not each.result]
    if barred:
        text = ngettext(
            "In this game {seats} cannot win, being out before the last turn.",
            "In this game {seats} cannot win, being out before the last turn.",
            len(barred),
            seats=seats(barred),
        )
        yield said(text, "forfort.out-players")
    points = ngettext("{count} point", "{count} points", call["scores"][winners[0]])
    if winners[1:]:
        text = _("{seats} win together with {score}.", seats=seats(winners), score=points)
    else:
        text = _("{seat} wins with {score}.", seat=seats(winners), score=points)
    out = not barred and any(scoring.is_out(players[seat]) for seat in winners)
    yield said(text, "forfort.most-points", out and "forfort.out-players")


EVENTS: dict[Function, Teller] = {
    turns.pass_turn: _pass_turn,
    turns.win_at_once: _win_at_once,
    scoring.score_game: _score,
    scoring.winners_on_points: _winners,
}
