"""A set-up as the header of a record."""

from rulespec.core.errors import InvalidInput
from rulespec.core.header import Header, option_lines, shuffle_lines
from rulespec.forfort.dealing import check_edition, check_shuffle, new_setup
from rulespec.forfort.model import Deck, Edition, Options, Setup
from rulespec.forfort.notation import read_deck_card, write_deck_card
from rulespec.forfort.stand_in import STAND_IN_EDITION


def read_header(header: Header, offered: Edition | None = None) -> Setup:
    header.allow(Options, "edition")
    edition = header.read("edition", lambda w: _named(" ".join(w), offered)) or STAND_IN_EDITION
    return new_setup(
        shuffles=header.shuffles(lambda words: _read_shuffle(words, edition)),
        options=header.options(Options),
        edition=edition,
    )


def _named(name: str, offered: Edition | None) -> Edition:
    if offered is not None:
        check_edition(offered)
    for edition in (offered, STAND_IN_EDITION):
        if edition is not None and edition.name.lower() == name.lower():
            return edition
    given = "" if offered is None else f", not {offered.name!r}"
    raise InvalidInput(f"this record needs the edition {name!r}{given}: pass it with --edition")


def _read_shuffle(words: list[str], edition: Edition) -> Deck:
    shuffle = tuple(read_deck_card(word, edition) for word in words)
    check_shuffle(shuffle, edition, "this shuffle")
    return shuffle


def write_header(setup: Setup) -> list[str]:
    edition = setup.edition
    return [
        *([] if edition == STAND_IN_EDITION else [f"edition: {edition.name}"]),
        *option_lines(setup.options),
        *shuffle_lines([[write_deck_card(c, edition) for c in deck] for deck in setup.shuffles]),
    ]
