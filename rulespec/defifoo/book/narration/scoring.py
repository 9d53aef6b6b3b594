"""Who took each continent and the game, told from the comparisons that were made."""

from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, number_of, said, seats
from rulespec.core.words import seat_name
from rulespec.defifoo.rules import scoring
from rulespec.defifoo.rules.scoring import Tally

MATERIALS = ("stone", "wood", "straw")
"""Names for what `materials` returns."""


def _game(call: Call) -> Iterator[Sentence | Call]:
    yield said("The last cards have been turned up, so the game is over.", "defifoo.end")
    yield from call.calls


def _continent(call: Call) -> Iterator[Sentence]:
    result = call.result
    goes = f"{result.continent} goes to"
    if call.runs_of(scoring.empty_continent_winner):
        taker = "nobody" if result.winner is None else f"{seat_name(result.winner)}, the youngest"
        yield said(f"{goes} {taker}: no house is visible there.", "defifoo.empty-continent")
        return
    goes += f" {seat_name(result.winner)}"
    mine = result.tallies[result.winner]
    houses = number_of(mine.houses, "house")
    # The winner was compared with each rival. The closest contest is the one worth telling.
    contests = [each for each in call.runs_of(scoring.outranks) if each["mine"] == mine]
    hidden = any(seen["stack"][1:] for seen in call.runs_of(scoring.visible_house))
    top_only = hidden and "defifoo.top-house-counts"
    if tied := _beaten_by(scoring.is_younger, contests):
        text = f"{goes} on age: level with {_seats(tied)} at {houses} of the same materials"
        some = len(tied) < len(contests) and "defifoo.youngest-of-the-tied"
        yield said(f"{text}, and younger.", "defifoo.youngest-wins-tie", some, top_only)
    elif tied := _beaten_by(scoring.has_stronger_houses, contests):
        closest = max(tied, key=scoring.materials)
        compared = zip(MATERIALS, scoring.materials(mine), scoring.materials(closest))
        material, more, fewer = next(each for each in compared if each[1] != each[2])
        level = f"level with {_seats(tied)} at {houses}"
        ahead = f"{more} of {material} to {seat_name(closest.seat)}'s {fewer}"
        text = f"{goes} on {material}: {level}, but with {ahead}."
        yield said(text, "defifoo.stronger-houses", top_only)
    else:
        closest = max(_beaten_by(scoring.has_more_houses, contests), key=lambda each: each.houses)
        rival = f" to {seat_name(closest.seat)}'s {closest.houses}"
        text = f"{goes} with {houses}{rival if closest.houses else ', as nobody else has any'}."
        yield said(text, "defifoo.most-houses", top_only)


def _beaten_by(comparison: Function, contests: list[Call]) -> list[Tally]:
    return [contest["theirs"] for contest in contests if contest.found(comparison)]


def _seats(tallies: list[Tally]) -> str:
    return seats(each.seat for each in tallies)


def _winners(call: Call) -> Iterator[Sentence]:
    scores, winners = call["scores"], call.result
    most = number_of(scores[winners[0]], "continent")
    table = ", ".join(f"{seat_name(seat)} {score}" for seat, score in enumerate(scores))
    yield said(f"Continents taken: {table}.", "defifoo.most-continents")
    ties = call.runs_of(scoring.break_game_tie)
    if not ties:
        yield said(f"{seats(winners)} wins with {most}.", "defifoo.most-continents")
        return
    ending = (
        "and share the win" if len(winners) > 1 else f"and {seats(winners)} wins as the youngest"
    )
    yield said(f"{seats(ties[0]['tied'])} are tied at {most}, {ending}.", "defifoo.game-tie")


EVENTS: dict[Function, Teller] = {
    scoring.score_game: _game,
    scoring.score_continent: _continent,
    scoring.game_winners: _winners,
}
HELPERS = (scoring.outranks,)
