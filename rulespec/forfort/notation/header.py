"""A set-up as the header of a record."""

from contextlib import suppress

from rulespec.core.errors import InvalidInput
from rulespec.core.words import quoted
from rulespec.forfort.dealing import check_shuffle, new_setup
from rulespec.forfort.editions.checking import check_edition, name_key
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.model import Deck, Edition, Options, Setup
from rulespec.forfort.notation.french import hyphenated
from rulespec.forfort.notation.moves import read_deck_card, write_deck_card
from rulespec.forfort.rules.setup import is_player_count
from rulespec.notation.header import Header, is_seat, option_lines, shuffle_lines

_QUOTES = "\"'\u00ab\u00bb\u2018\u2019\u201c\u201d "


def read_header(header: Header, offered: Edition | None = None) -> Setup:
    """A record that names no edition is the stand-in's, unless only the offered one fits it.

    With no shuffle to tell them apart, it is the offered one's.
    """
    if offered is not None:
        check_edition(offered)
    options = header.options(Options)

    def played_with(edition: Edition) -> Setup:
        shuffles = header.shuffles(
            lambda words: _read_shuffle(words, edition), is_player_count, edition.deck
        )
        return new_setup(shuffles=shuffles, options=options, edition=edition)

    if named := header.read_text("edition", lambda name: _named(name, offered)):
        return played_with(named)
    if offered is not None and not any(map(is_seat, header.lines)):
        return played_with(offered)
    try:
        return played_with(STAND_IN_EDITION)
    except InvalidInput as error:
        if offered is None or offered == STAND_IN_EDITION:
            raise
        with suppress(InvalidInput):
            return played_with(offered)
        hint = f"if the game was played with {offered.name!r}, add 'edition: {offered.name}'"
        raise InvalidInput(f"{error.message} ({hint})", error.line) from None


def _named(name: str, offered: Edition | None) -> Edition:
    for edition in (STAND_IN_EDITION, offered):
        if edition is not None and name_key(edition.name) in map(
            name_key, (name, name.strip(_QUOTES))
        ):
            return edition
    given = "" if offered is None else f", not {offered.name!r}"
    needed = f"this record needs the edition {quoted(name)}{given}"
    raise InvalidInput(f"{needed}: pass its file with --edition")


def _read_shuffle(words: list[str], edition: Edition) -> Deck:
    shuffle = tuple(read_deck_card(word, edition) for word in hyphenated(" ".join(words)).split())
    check_shuffle(shuffle, edition, "this shuffle")
    return shuffle


def write_header(setup: Setup) -> list[str]:
    edition = setup.edition
    return [
        *([] if edition == STAND_IN_EDITION else [f"edition: {edition.name}"]),
        *option_lines(setup.options),
        *shuffle_lines([[write_deck_card(c, edition) for c in deck] for deck in setup.shuffles]),
    ]
