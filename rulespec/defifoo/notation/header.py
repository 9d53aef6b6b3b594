"""A set-up as the header of a record."""

from rulespec.core.rules import need, refuse_input
from rulespec.core.words import read_seat, seat_name
from rulespec.defifoo.dealing import check_shuffle, new_setup
from rulespec.defifoo.model import CONTINENTS, AgeOrder, Options, Setup, Shuffle
from rulespec.defifoo.notation.moves import hyphenated, read_card, read_continents
from rulespec.defifoo.rules.setup import DECK, is_age_order, is_player_count
from rulespec.notation.header import Header, option_lines, shuffle_lines


def read_header(header: Header, edition: object = None) -> Setup:
    deck: Shuffle = DECK
    shuffles = header.shuffles(_read_shuffle, is_player_count, deck)
    return new_setup(
        shuffles=shuffles,
        continents=header.read("continents", read_continents) or CONTINENTS,
        youngest_first=header.read("youngest-first", lambda w: _read_ages(w, len(shuffles))),
        options=header.options(Options),
    )


def _read_shuffle(words: list[str]) -> Shuffle:
    shuffle = tuple(read_card(word) for word in hyphenated(" ".join(words)).split())
    check_shuffle(shuffle, "this shuffle")
    return shuffle


def _read_ages(words: list[str], players: int) -> AgeOrder:
    ages = tuple(read_seat(word) for word in words)
    refuse_input(need(is_age_order, ages, players))
    return ages


def write_header(setup: Setup) -> list[str]:
    return [
        f"continents: {' '.join(map(str, setup.continents))}",
        f"youngest-first: {' '.join(map(seat_name, setup.youngest_first))}",
        *option_lines(setup.options),
        *shuffle_lines([map(str, shuffle) for shuffle in setup.shuffles]),
    ]
