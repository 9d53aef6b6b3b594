"""Dealing for a script, passing, and the facts that an example can state."""

from collections import Counter

from rulespec.book.examples import Facts, Pass, Staging, WrongExample
from rulespec.core.words import listed, seat_name
from rulespec.forfort.book.examples.cropping import pictures
from rulespec.forfort.cards import EFFECTS, WALLS, Card, Kind, effect_of
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.game import outcome, view
from rulespec.forfort.geometry import LOCATIONS, Location
from rulespec.forfort.model import HAND_SIZE, Edition, Setup, State
from rulespec.forfort.moves import Build, Camp, Discard, Mason, Move, Power, Use
from rulespec.forfort.rules.legality import card_played
from rulespec.forfort.rules.secrets import View
from rulespec.forfort.rules.setup import faces, turned


def shuffle(top: list[str], steps: list[Move | Pass], edition: Edition | None) -> list[str]:
    """Each turn's card comes to hand in time, under arrows that point where that turn builds.

    A script that destroys dungeon cards shifts both, so their owner should only pass afterwards.
    """
    deck = (edition or STAND_IN_EDITION).deck
    cards = ["?"] * len(deck)
    sites: list[set[Location]] = [set() for _ in range(len(deck) + HAND_SIZE)]
    turn = -1
    for step in steps:
        if not isinstance(step, Camp | Power):
            turn += 1
            if turn == len(deck):
                raise WrongExample("one player has too many turns")
            cards[turn] = "?" if isinstance(step, Pass) else str(card_played(step))
        sites[turn + HAND_SIZE] |= _sites(step)
    lies = [
        str(next((n for n in range(4) if wanted <= set(turned(deck[0].arrows, n))), 0))
        for wanted in sites
    ]
    for index, (card, _, lie) in enumerate(word.partition("@") for word in top):
        cards[index], lies[index] = cards[index] if card == "?" else card, lie or lies[index]
    dullest_first = sorted(faces(deck), key=lambda card: card != Card(Kind.ANGLE))
    rest = (Counter(map(str, dullest_first)) - Counter(cards)).elements()
    return [f"{next(rest) if card == '?' else card}@{lie}" for card, lie in zip(cards, lies)]


def _sites(step: Move | Pass) -> set[Location]:
    placing = step.aim if isinstance(step, Use | Power) else step
    if isinstance(placing, Build | Mason) and placing.card.kind in WALLS:
        return {placing.location}
    return set()


def idle(setup: Setup, state: State, seat: int, so_far: list[Move]) -> Move:
    """Discard the card that has been held longest."""
    hand = state.players[seat].hand
    turn = sum(not isinstance(move, Camp | Power) for move in so_far)
    oldest = setup.shuffles[seat][turn].card
    return Discard(seat, oldest if oldest in hand else hand[0])


def view_facts(seen: View) -> Facts:
    facts = {
        "hand": listed(seen.hand),
        "last turn": "yes" if seen.last_turn else "no",
        "waiting": listed(effect for effect in EFFECTS for _ in range(seen.waiting[effect])),
    }
    for seat, player in enumerate(seen.players):
        armies = (f"{seat_name(a.fort)} {a.location} {a.heading}" for a in player.armies)
        own = {
            "holds": str(player.hand_size),
            "dungeon": str(player.dungeon_size),
            "arrows": listed(player.arrows),
            "discards": listed(player.discards),
            "discarded": str(len(player.discards)),
            "reserve": str(player.reserve),
            "armies": ", ".join(armies) or "none",
            **{str(at): " on ".join(map(str, player.fort[at])) or "no card" for at in LOCATIONS},
        }
        facts |= {f"{seat_name(seat)} {key}": value for key, value in own.items()}
    return facts


def facts(state: State) -> Facts:
    found = {**view_facts(view(state, 0)), **_edition_facts(state.edition)}
    del found["hand"]
    for seat, player in enumerate(state.players):
        found[f"{seat_name(seat)} hand"] = listed(player.hand)
    if result := outcome(state):
        for seat, each in enumerate(result.points):
            parts = each.fortifications, each.armies, each.dungeon, each.reserve
            found[f"{seat_name(seat)} points"] = " + ".join(map(str, parts))
    return found


def _edition_facts(edition: Edition) -> Facts:
    cards = faces(edition.deck)
    kinds = Counter(card.kind for card in cards)
    effects = Counter(effect_of(end) for card in cards for end in (card.left, card.right))
    return {
        "deck": ", ".join(f"{kinds[kind]} {kind}" for kind in sorted(kinds)),
        "symbols": ", ".join(f"{effects[effect]} {effect}" for effect in EFFECTS),
        "power times": listed(edition.powers.times),
        "trebuchet power lines": listed(edition.powers.trebuchet_lines),
        "ram power lines": listed(edition.powers.ram_lines),
    }


STAGING = Staging(
    shuffle=shuffle,
    idle=idle,
    facts=facts,
    pictures=pictures,
    draws_mid_move=True,
    view_facts=view_facts,
    edition_line=lambda edition: [f"edition: {edition.name}"] if edition else [],
)
