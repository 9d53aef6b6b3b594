"""Laying out a sound position of Forfort from a few words, and reading one back."""

from collections import Counter

from rulespec import forfort
from rulespec.forfort import Army, DeckCard, Heading, Location, Phase, Player, PowersBoard
from tests.games.playing import words

EVERYWHERE = "N NE E SE S SW W NW"
EFFECTS = ("trebuchet", "siege", "ram", "mason", "drawbridge")
FILLER = "straight"


def seat(hand="", *, dungeon=6, arrows=EVERYWHERE, discards="", armies="", **fort):
    """One player. Stacks go by location and top first, as `N="straight builder-camp"`.

    The hand is filled up with plain straight walls. `dungeon` is a number of those or the cards
    themselves, and `arrows` is on its top card. Armies are like "P2 NW east, P3 S west".
    """
    return {
        "hand": (hand.split() + [FILLER] * 3)[:3],
        "dungeon": [FILLER] * dungeon if isinstance(dungeon, int) else dungeon.split(),
        "arrows": tuple(sorted(Location[each] for each in arrows.split())),
        "discards": discards.split(),
        "armies": [each.split() for each in armies.split(",") if each],
        "fort": [fort.pop(location.name, "").split() for location in Location],
    }


def table(*seats, turn=1, last_turn=False, times=None, trebuchet=(1, 2, 3), ram=(1,), **options):
    """A position with the player numbered `turn` to act, in an edition made to hold its cards.

    Everyone has the same deck, so the cards of it that a player was not given lie in their
    discards, as does their builder camp if it is not in their fort.
    """
    owned = [_cards_of(each) for each in seats]
    deck = Counter({FILLER: 8})
    for cards in owned:
        deck |= Counter({card: n for card, n in cards.items() if not card.endswith("camp")})
    board = PowersBoard(tuple((times or {}).get(each, 1) for each in EFFECTS), trebuchet, ram)
    backs = tuple(DeckCard(card, tuple(Location)) for card in _read(deck.elements()))
    state = forfort.State(
        options=forfort.Options(**options),
        edition=forfort.Edition("made to measure", backs, board),
        players=tuple(_player(each, cards, deck) for each, cards in zip(seats, owned)),
        phase=Phase.TURNS,
        turn=turn - 1,
        last_turn=last_turn,
        waiting=(0,) * 5,
    )
    forfort.check_state(state)
    return state


def _cards_of(seat):
    zones = (seat["hand"], seat["dungeon"], seat["discards"], *seat["fort"])
    return Counter(card for zone in zones for card in zone) + Counter(army=len(seat["armies"]))


def _read(cards):
    return tuple(map(forfort.read_card, cards))


def _sorted(cards):
    return tuple(sorted(_read(cards), key=lambda card: (card.kind, card.left, card.right)))


def _player(seat, owned, deck):
    missing = deck + Counter(["builder-camp"]) - owned
    return Player(
        hand=_sorted(seat["hand"]),
        dungeon=tuple(
            DeckCard(card, tuple(Location) if depth else seat["arrows"])
            for depth, card in enumerate(_read(seat["dungeon"]))
        ),
        fort=tuple(map(_read, seat["fort"])),
        discards=_sorted([*seat["discards"], *missing.elements()]),
        reserve=3 - owned["helping-camp"],
        armies=tuple(
            Army(int(fort[1]) - 1, Location[location], Heading[heading.upper()])
            for fort, location, heading in seat["armies"]
        ),
    )


def fort(state, number):
    """The stacks of the player with this number, top first."""
    stacks = zip(Location, state.players[number - 1].fort)
    return {location.name: words(stack) for location, stack in stacks if stack}


def armies(state, number):
    found = state.players[number - 1].armies
    return ", ".join(f"P{army.fort + 1} {army.location} {army.heading}" for army in found)


def dungeons(state):
    return [len(player.dungeon) for player in state.players]


def discarded(before, after, number):
    """The cards that have joined a player's discards, in alphabetical order."""
    old, new = (Counter(map(str, each.players[number - 1].discards)) for each in (before, after))
    return " ".join(sorted((new - old).elements()))


def waiting(state):
    return {effect: count for effect, count in zip(EFFECTS, state.waiting) if count}


def mover(state):
    return words(f"P{each + 1}" for each in forfort.to_move(state))
