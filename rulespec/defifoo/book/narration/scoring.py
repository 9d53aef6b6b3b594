"""Who took each continent and the game, told from the comparisons that were made."""

from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, said, seats
from rulespec.core.language import _, ngettext
from rulespec.core.words import seat_name
from rulespec.defifoo.book.names import named
from rulespec.defifoo.model import Card, Continent
from rulespec.defifoo.rules import scoring
from rulespec.defifoo.rules.scoring import Tally

MATERIALS = (Card.STONE, Card.WOOD, Card.STRAW)
"""What `materials` counts, in its order."""


def _game(call: Call) -> Iterator[Sentence | Call]:
    yield said(_("The last cards have been turned up, so the game is over."), "defifoo.end")
    yield from call.calls


def _continent(call: Call) -> Iterator[Sentence]:
    result = call.result
    if call.runs_of(scoring.empty_continent_winner):
        yield said(_empty(result.continent, result.winner), "defifoo.empty-continent")
        return
    mine = result.tallies[result.winner]
    fields = {
        "continent": result.continent,
        "seat": seat_name(result.winner),
        "houses": ngettext("{count} house", "{count} houses", mine.houses),
    }
    # The winner was compared with each rival. The closest contest is the one worth telling.
    contests = [each for each in call.runs_of(scoring.outranks) if each["mine"] == mine]
    hidden = any(seen["stack"][1:] for seen in call.runs_of(scoring.visible_house))
    top_only = hidden and "defifoo.top-house-counts"
    if tied := _beaten_by(scoring.is_younger, contests):
        text = _(
            "{continent} goes to {seat} on age: level with {rivals} at {houses} of the same "
            "materials, and younger.",
            rivals=_seats(tied),
            **fields,
        )
        some = len(tied) < len(contests) and "defifoo.youngest-of-the-tied"
        yield said(text, "defifoo.youngest-wins-tie", some, top_only)
    elif tied := _beaten_by(scoring.has_stronger_houses, contests):
        closest = max(tied, key=scoring.materials)
        compared = zip(MATERIALS, scoring.materials(mine), scoring.materials(closest))
        material, more, fewer = next(each for each in compared if each[1] != each[2])
        text = _(
            "{continent} goes to {seat} on {material}: level with {rivals} at {houses}, but with "
            "{more} of {material} to {rival}'s {fewer}.",
            material=named(material),
            rivals=_seats(tied),
            more=more,
            rival=seat_name(closest.seat),
            fewer=fewer,
            **fields,
        )
        yield said(text, "defifoo.stronger-houses", top_only)
    else:
        closest = max(_beaten_by(scoring.has_more_houses, contests), key=lambda each: each.houses)
        if closest.houses:
            text = _(
                "{continent} goes to {seat} with {houses} to {rival}'s {fewer}.",
                rival=seat_name(closest.seat),
                fewer=closest.houses,
                **fields,
            )
        else:
            text = _("{continent} goes to {seat} with {houses}, as nobody else has any.", **fields)
        yield said(text, "defifoo.most-houses", top_only)


def _empty(continent: Continent, winner: int | None) -> str:
    if winner is None:
        return _("{continent} goes to nobody: no house is visible there.", continent=continent)
    return _(
        "{continent} goes to {seat}, the youngest: no house is visible there.",
        continent=continent,
        seat=seat_name(winner),
    )


def _beaten_by(comparison: Function, contests: list[Call]) -> list[Tally]:
    return [contest["theirs"] for contest in contests if contest.found(comparison)]


def _seats(tallies: list[Tally]) -> str:
    return seats(each.seat for each in tallies)


def _winners(call: Call) -> Iterator[Sentence]:
    scores, winners = call["scores"], call.result
    most = ngettext("{count} continent", "{count} continents", scores[winners[0]])
    table = ", ".join(f"{seat_name(seat)} {score}" for seat, score in enumerate(scores))
    yield said(_("Continents taken: {scores}.", scores=table), "defifoo.most-continents")
    ties = call.runs_of(scoring.break_game_tie)
    if not ties:
        text = _("{seat} wins with {score}.", seat=seats(winners), score=most)
        yield said(text, "defifoo.most-continents")
        return
    fields = {"seats": seats(ties[0]["tied"]), "score": most}
    if len(winners) > 1:
        text = _("{seats} are tied at {score}, and share the win.", **fields)
    else:
        text = _(
            "{seats} are tied at {score}, and {seat} wins as the youngest.",
            seat=seats(winners),
            **fields,
        )
    yield said(text, "defifoo.game-tie")


EVENTS: dict[Function, Teller] = {
    scoring.score_game: _game,
    scoring.score_continent: _continent,
    scoring.game_winners: _winners,
}
HELPERS = (scoring.outranks,)
