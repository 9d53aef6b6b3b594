"""Dealing for a script, passing, and the facts that an example can state."""

from collections import Counter
from itertools import zip_longest

from rulespec.book.examples import Facts, Pass, Staging
from rulespec.core.words import listed, seat_name
from rulespec.defifoo.book.examples.cropping import pictures
from rulespec.defifoo.game import outcome, view
from rulespec.defifoo.model import CARDS, SPACES, Setup, State, continent_of
from rulespec.defifoo.moves import Forfeit, Move
from rulespec.defifoo.rules.secrets import View
from rulespec.defifoo.rules.series import Series
from rulespec.defifoo.rules.setup import DECK


def shuffle(top: list[str], steps: list[Move | Pass], edition: None) -> list[str]:
    wanted = ["?" if isinstance(step, Pass) else str(step.card) for step in steps]
    wanted = (top or wanted)[: len(DECK)]
    rest = (Counter(map(str, DECK)) - Counter(wanted)).elements()
    slots = zip_longest(wanted, DECK, fillvalue="?")
    return [next(rest) if card == "?" else str(card) for card, _ in slots]


def idle(setup: Setup, state: State, seat: int, so_far: list[Move]) -> Move:
    """Forfeit the card that has been held longest."""
    hand = state.players[seat].hand
    oldest = setup.shuffles[seat][len(so_far)]
    return Forfeit(seat, oldest if oldest in hand else hand[0])


def view_facts(seen: View) -> Facts:
    facts = {
        "round": str(seen.round),
        "continents": listed(seen.continents),
        "youngest first": listed(map(seat_name, seen.youngest_first)),
        "hand": listed(seen.hand),
        "face down": str(seen.face_down.card) if seen.face_down else "none",
    }
    spaces = [space for space in SPACES if continent_of(space) in seen.continents]
    for space in spaces:
        stack = (f"{seat_name(each.owner)} {each.card}" for each in seen.board[space])
        facts[str(space)] = " on ".join(stack) or "free"
    facts["free spaces"] = str(sum(not seen.board[space] for space in spaces))
    for seat, player in enumerate(seen.players):
        name = seat_name(seat)
        facts[f"{name} holds"] = str(player.hand_size)
        facts[f"{name} pile"] = str(player.pile_size)
        facts[f"{name} played"] = str(player.space or "forfeit") if player.has_acted else "not yet"
        facts[f"{name} aside"] = listed(card for card in CARDS for _ in range(player.aside[card]))
    return facts


def facts(state: State) -> Facts:
    found: dict[str, str] = {}
    for seat, player in enumerate(state.players):
        seen, name = dict(view_facts(view(state, seat))), seat_name(seat)
        found |= {f"{name} {own}": seen.pop(own) for own in ("hand", "face down")} | seen
        counts = Counter(player.hand + player.pile)
        found[f"{name} cards"] = ", ".join(f"{counts[card]} {card}" for card in CARDS)
    if result := outcome(state):
        for each in result.continents:
            winner = "nobody" if each.winner is None else seat_name(each.winner)
            found[f"{each.continent} goes to"] = winner
            found[f"{each.continent} houses"] = listed(tally.houses for tally in each.tallies)
    return found


def series_facts(series: Series) -> Facts:
    won = {f"{seat_name(seat)} has won": listed(each) for seat, each in enumerate(series.won)}
    return {**won, "winners": listed(map(seat_name, series.winners))}


STAGING = Staging(
    shuffle=shuffle,
    idle=idle,
    facts=facts,
    view_facts=view_facts,
    series_facts=series_facts,
    pictures=pictures,
)
