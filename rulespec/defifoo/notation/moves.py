"""Reading the words and moves of Défifoo Orange."""

import re
from collections.abc import Iterator

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import need, refuse_input
from rulespec.core.words import (
    MOST_DIGITS,
    quoted,
    read_seat,
    read_word,
    spellings,
    split_words,
    with_french,
)
from rulespec.defifoo.model import CARDS, CONTINENTS, SPACES, Card, Continent, State, Table
from rulespec.defifoo.moves import Forfeit, Move, Place
from rulespec.defifoo.rules.setup import is_table
from rulespec.notation.french import hyphenating

_HOUSES = {"paille": "straw", "bois": "wood", "pierre": "stone"}
FRENCH = {
    **_HOUSES,
    **{f"maison-{of}-{name}": card for name, card in _HOUSES.items() for of in ("en", "de")},
    **dict.fromkeys(("feu", "incendie"), "fire"),
    **dict.fromkeys(("foudre", "eclair"), "lightning"),
    **dict.fromkeys(("forfait", "abandon", "abandonne", "defausse", "passe"), "forfeit"),
}
hyphenated = hyphenating(FRENCH)

_CARDS = with_french(spellings(CARDS), FRENCH)
_CONTINENTS = spellings(CONTINENTS)
_SPACES = spellings(SPACES)
_SECOND_WORDS: dict[str, Card | None] = with_french({**_CARDS, "forfeit": None}, FRENCH)


def read_card(word: str) -> Card:
    return read_word(word, _CARDS, "a card")


def read_continent(word: str) -> Continent:
    return read_word(word, _CONTINENTS, "a continent (A to G)")


def first_continents(count: int) -> Table:
    table = CONTINENTS[:count] if 0 <= count <= len(CONTINENTS) else ()
    refuse_input(need(is_table, table))
    return table


def read_continents(words: list[str]) -> Table:
    """A count, which takes the first letters, or the letters themselves."""
    if len(words) == 1 and re.fullmatch(rf"-?[0-9]{{1,{MOST_DIGITS}}}", words[0]):
        return first_continents(int(words[0]))
    table = tuple(sorted(map(read_continent, words)))
    refuse_input(need(is_table, table))
    return table


def read_move(text: str) -> Move:
    """The move that a line of notation spells, legal or not."""
    expect(text, str, "a move's text")
    words = split_words(hyphenated(text))
    if len(words) != 3:
        like = "'P1 straw A3' or 'P1 forfeit wood'"
        raise InvalidInput(f"{quoted(text)} is not a move: write one like {like}")
    seat = read_seat(words[0])
    card = read_word(words[1], _SECOND_WORDS, "a card or 'forfeit'")
    if card is None:
        return Forfeit(seat, read_card(words[2]))
    return Place(seat, card, read_word(words[2], _SPACES, "a space (A1 to G8)"))


def expressible_moves(state: State) -> Iterator[Move]:
    for seat in range(len(state.players) + 1):
        for card in CARDS:
            yield from (Place(seat, card, space) for space in SPACES)
            yield Forfeit(seat, card)
