"""Starting a game. Shuffling is the only randomness there is."""

from collections.abc import Callable, Iterable
from typing import TypeVar, cast

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import as_int
from rulespec.core.rules import cite, need, refuse_input
from rulespec.core.validation import as_tuple, player_count, shuffler
from rulespec.core.words import seat_name, split_words
from rulespec.defifoo.model import (
    CARDS,
    CONTINENTS,
    Card,
    Continent,
    Options,
    Setup,
    Shuffle,
    State,
    Table,
)
from rulespec.defifoo.notation.moves import (
    first_continents,
    read_card,
    read_continent,
    read_continents,
)
from rulespec.defifoo.rules.setup import (
    DECK,
    against_setup,
    deal,
    is_deck,
    is_player_count,
    is_table,
)

T = TypeVar("T")


def new_setup(
    players: int | None = None,
    *,
    seed: int | None = None,
    shuffles: Iterable[Iterable[Card | str]] | None = None,
    continents: int | str | Iterable[Continent | str] = len(CONTINENTS),
    youngest_first: Iterable[int] | None = None,
    options: Options | None = None,
) -> Setup:
    """A checked set-up, shuffled from `seed` or with the `shuffles` given, top card first.

    `continents` is a count or the continents themselves; `youngest_first` lists seats from 0 and
    defaults to seat order.
    """
    given = None if shuffles is None else as_tuple(shuffles, "shuffles")
    players = player_count(players, given, seed)
    refuse_input(need(is_player_count, players))
    if given is None:
        random = shuffler(seed)
        decks = tuple(tuple(random.sample(DECK, len(DECK))) for _ in range(players))
    else:
        decks = tuple(
            tuple(_word(card, Card, read_card) for card in as_tuple(shuffle, "a shuffle"))
            for shuffle in given
        )
    ages = range(players) if youngest_first is None else youngest_first
    setup = Setup(
        options=Options() if options is None else options,
        continents=_table(as_int(continents)),
        youngest_first=tuple(map(as_int, as_tuple(ages, "youngest_first"))),
        shuffles=decks,
    )
    if given is None and youngest_first is None:
        # Everything else was built here, or has been checked above.
        expect(setup.options, Options, "setup.options")
    else:
        check_setup(setup)
    return setup


def _word(value: object, kind: type[T], read: Callable[[str], T]) -> T:
    """A card or a continent, given as itself or by its name."""
    if isinstance(value, str):
        return read(value)
    expect(value, kind, f"a {kind.__name__.lower()}")
    return cast(T, value)


def _table(continents: int | str | Iterable[Continent | str]) -> Table:
    if isinstance(continents, str):
        return read_continents(split_words(continents))
    if isinstance(continents, Continent):
        return (continents,)
    if type(continents) is int:
        return first_continents(continents)
    # The order of continents means nothing, so a set will do.
    listed = list(continents) if isinstance(continents, set | frozenset) else continents
    named = as_tuple(cast(Iterable[object], listed), "continents")
    table = tuple(sorted(_word(each, Continent, read_continent) for each in named))
    refuse_input(need(is_table, table))
    return table


def check_shuffle(shuffle: Shuffle, whose: str) -> None:
    for broken in cite(need(is_deck, shuffle)):
        found = ", ".join(f"{shuffle.count(card)} {card}" for card in CARDS)
        message = f"{whose} has {found}, but {broken.refusal} [{broken.id}]"
        raise InvalidInput(message, rule=broken.id)


def check_setup(setup: Setup) -> None:
    # Bounds come last, so that a rule gets to say what is wrong where there is one.
    expect(setup, Setup, "setup", bounds=False)
    for seat, shuffle in enumerate(setup.shuffles):
        check_shuffle(shuffle, f"{seat_name(seat)}'s shuffle")
    refuse_input(against_setup(setup))
    expect(setup, Setup, "setup")


def most_moves(setup: Setup) -> int:
    """A move plays one card."""
    return sum(map(len, setup.shuffles))


def new_game(
    players: int | None = None,
    *,
    seed: int | None = None,
    shuffles: Iterable[Iterable[Card | str]] | None = None,
    continents: int | str | Iterable[Continent | str] = len(CONTINENTS),
    youngest_first: Iterable[int] | None = None,
    options: Options | None = None,
) -> State:
    """`start(new_setup(...))`: the position before the first move."""
    return deal(
        new_setup(
            players,
            seed=seed,
            shuffles=shuffles,
            continents=continents,
            youngest_first=youngest_first,
            options=options,
        )
    )
