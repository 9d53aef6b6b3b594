"""Reading the words and moves of Forfort."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.words import quoted, read_seat, read_word, spellings, split_words, with_french
from rulespec.forfort.cards import (
    ARMY,
    BUILDER_CAMP,
    HELPING_CAMP,
    WALLS,
    Card,
    Kind,
    Symbol,
    shared,
)
from rulespec.forfort.geometry import DUNGEON, HEADINGS, LINES, LOCATIONS, Arrows, Location
from rulespec.forfort.model import DeckCard, Edition, State
from rulespec.forfort.moves import (
    Build,
    Camp,
    Discard,
    Drawbridge,
    Invade,
    Mason,
    Move,
    Power,
    Ram,
    Repel,
    Siege,
    Trebuchet,
    TrebuchetPower,
    Use,
)
from rulespec.forfort.notation import french
from rulespec.forfort.notation.french import FRENCH, hyphenated
from rulespec.forfort.rules.setup import faces, turned

_KINDS = with_french(spellings(Kind), FRENCH)
_SYMBOLS = with_french(spellings(Symbol), FRENCH)
_LOCATIONS = with_french(spellings(LOCATIONS), french.LOCATIONS)
_HEADINGS = with_french(spellings(HEADINGS), FRENCH)
_TARGETS = (*LOCATIONS, DUNGEON)
_A_KIND = f"a kind of card ({', '.join(spellings(Kind))})"
_A_SYMBOL = f"a symbol ({', '.join(spellings(Symbol))})"


def read_card(word: str) -> Card:
    """The card that a word such as `angle:ram/mason` spells."""
    expect(word, str, "a card's name")
    name, colon, ends = hyphenated(word).partition(":")
    kind = read_word(name.strip(), _KINDS, _A_KIND)
    if not colon:
        return shared(Card(kind))
    if kind not in WALLS:
        raise InvalidInput(f"{quoted(word)} is not a card: only walls show symbols")
    if ends.count("/") != 1:
        raise InvalidInput(f"{quoted(word)} is not a card: write both ends, as in 'straight:ram/-'")
    left, right = (read_word(end.strip(), _SYMBOLS, _A_SYMBOL) for end in ends.split("/"))
    return shared(Card(kind, left, right))


def read_location(word: str) -> Location:
    return read_word(word, _LOCATIONS, "a location (N, NE, E, SE, S, SW, W, NW)")


def read_arrows(text: str) -> Arrows:
    """The locations in a text such as `N+SE`, `N SE` or `N, SE`."""
    arrows = sorted(map(read_location, split_words(text.replace("+", " "))))
    if not arrows or len(set(arrows)) < len(arrows):
        raise InvalidInput(f"the arrows {quoted(text)} must name some locations, and none twice")
    return tuple(arrows)


def shared_back(edition: Edition) -> Arrows | None:
    """The arrows of every card, if all the backs are the same."""
    backs = {each.arrows for each in edition.deck}
    return backs.pop() if len(backs) == 1 else None


def read_deck_card(word: str, edition: Edition) -> DeckCard:
    """A shuffled card: `angle@2` with its quarter turns, or `angle@N+SE` with its arrows."""
    face, _, lie = word.partition("@")
    card, back = read_card(face), shared_back(edition)
    if lie[:1].isalpha():
        return DeckCard(card, read_arrows(lie))
    if back is None:
        raise InvalidInput(
            f"{quoted(word)}: this edition's backs differ, so write arrows, as '@N+SE'"
        )
    if lie not in ("0", "1", "2", "3"):
        raise InvalidInput(f"{quoted(word)} needs its quarter turns, '@0' to '@3'")
    return DeckCard(card, turned(back, int(lie)))


def write_deck_card(each: DeckCard, edition: Edition) -> str:
    back = shared_back(edition)
    if back is None:
        return f"{each.card}@{'+'.join(map(str, each.arrows))}"
    return f"{each.card}@{next(n for n in range(4) if turned(back, n) == each.arrows)}"


# The grammar: for each leading word, what it makes and the slots that follow it.
_Grammar = dict[str, tuple[Callable[..., Any], tuple[str, ...]]]
_SHARED_AIMS: _Grammar = {
    "ram": (Ram, ("SEAT", "TARGET")),
    "siege": (Siege, ("SEAT",)),
    "mason": (Mason, ("CARD", "LOCATION")),
    "drawbridge": (Drawbridge, ("LOCATION",)),
}
_PHRASES: dict[str, _Grammar] = {
    "ACTION": {
        "camp": (Camp, ("LOCATION",)),
        "build": (Build, ("CARD", "LOCATION")),
        "invade": (Invade, ("SEAT", "LOCATION", "HEADING")),
        "repel": (Repel, ("LOCATION",)),
        "use": (Use, ("CARD", "SYMBOL")),
        "discard": (Discard, ("CARD",)),
        "power": (Power, ("POWER",)),
    },
    "SYMBOL": {
        **{f"trebuchet{n}": (partial(Trebuchet, n), ("SEAT", "TARGET")) for n in LINES},
        **_SHARED_AIMS,
    },
    "POWER": {"trebuchet": (TrebuchetPower, ("SEAT", "TARGET")), **_SHARED_AIMS},
}
_SPELLED = {slot: with_french(phrases, FRENCH) for slot, phrases in _PHRASES.items()}
_WORDS: dict[str, Callable[[str], Any]] = {
    "SEAT": read_seat,
    "CARD": read_card,
    "LOCATION": read_location,
    "TARGET": partial(
        read_word,
        known=with_french(spellings(_TARGETS), FRENCH | french.LOCATIONS),
        what="a location or 'dungeon'",
    ),
    "HEADING": partial(
        read_word, known=_HEADINGS, what=f"a heading ({', '.join(spellings(HEADINGS))})"
    ),
}


def read_move(text: str) -> Move:
    """The move that a line of notation spells, legal or not."""
    expect(text, str, "a move's text")
    words = iter(split_words(hyphenated(text)))
    move: Move = _read("ACTION", words, _read("SEAT", words))
    for extra in words:
        raise InvalidInput(f"{quoted(extra)} follows the complete move '{move}'")
    return move


def _read(slot: str, words: Iterator[str], *leading: Any) -> Any:
    word = next(words, None)
    if word is None:
        raise InvalidInput(f"the move stops short: its {slot.lower()} is missing")
    if slot in _WORDS:
        return _WORDS[slot](word)
    phrases = _PHRASES[slot]
    make, slots = read_word(word, _SPELLED[slot], f"one of {', '.join(phrases)}")
    return make(*leading, *[_read(each, words) for each in slots])


def expressible_moves(state: State) -> Iterator[Move]:
    seats = range(len(state.players) + 1)
    cards = dict.fromkeys((*faces(state.edition.deck), ARMY, BUILDER_CAMP, HELPING_CAMP))
    values: dict[str, Iterable[Any]] = {
        "SEAT": seats,
        "CARD": cards,
        "LOCATION": LOCATIONS,
        "TARGET": _TARGETS,
        "HEADING": HEADINGS,
    }

    def every(slot: str, *leading: Any) -> Iterator[Any]:
        if slot in values:
            yield from values[slot]
            return
        for make, slots in _PHRASES[slot].values():
            yield from (make(*leading, *rest) for rest in product(*map(every, slots)))

    for seat in seats:
        yield from every("ACTION", seat)
