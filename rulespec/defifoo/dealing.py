"""Starting a game. Shuffling is the only randomness there is."""

from collections.abc import Iterable

from rulespec.core.boundary import as_tuple, player_count
from rulespec.core.play import shuffler
from rulespec.core.rules import need, refuse_input
from rulespec.core.shapes import expect
from rulespec.defifoo.model import CONTINENTS, Card, Continent, Options, Setup, State
from rulespec.defifoo.notation import read_card, read_continents
from rulespec.defifoo.rules.setup import DECK, against_setup, deal, is_player_count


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
            tuple(read_card(str(card)) for card in as_tuple(shuffle, "a shuffle"))
            for shuffle in given
        )
    if isinstance(continents, int | str):
        table = read_continents(str(continents).split())
    else:
        table = read_continents([str(each) for each in as_tuple(continents, "continents")])
    ages = range(players) if youngest_first is None else youngest_first
    setup = Setup(
        options=Options() if options is None else options,
        continents=table,
        youngest_first=as_tuple(ages, "youngest_first"),
        shuffles=decks,
    )
    if given is None and youngest_first is None:
        # Everything else was built here, or has been checked above.
        expect(setup.options, Options, "setup.options")
    else:
        check_setup(setup)
    return setup


def check_setup(setup: Setup) -> None:
    # Bounds come last, so that a rule gets to say what is wrong where there is one.
    expect(setup, Setup, "setup", bounds=False)
    refuse_input(against_setup(setup))
    expect(setup, Setup, "setup")


def start(setup: Setup) -> State:
    """The position before the first move."""
    check_setup(setup)
    return deal(setup)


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
