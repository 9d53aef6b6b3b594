"""Starting a game. Shuffling is the only randomness there is."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import with_ints
from rulespec.core.rules import Objections, need, refuse_input
from rulespec.core.validation import as_tuple, player_count, shuffler
from rulespec.core.words import seat_name
from rulespec.forfort.cards import ARMY, BUILDER_CAMP, HELPING_CAMP, Card
from rulespec.forfort.editions.checking import check_arrows, check_edition
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.geometry import Arrows
from rulespec.forfort.model import (
    HAND_SIZE,
    MOST_CARDS,
    MOST_TIMES,
    Deck,
    DeckCard,
    Edition,
    Options,
    Setup,
    State,
)
from rulespec.forfort.notation.moves import read_deck_card
from rulespec.forfort.rules.setup import (
    against_setup,
    deal,
    faces,
    is_deck,
    is_player_count,
    turned,
)


def new_setup(
    players: int | None = None,
    *,
    seed: int | None = None,
    shuffles: Iterable[Iterable[DeckCard | str]] | None = None,
    options: Options | None = None,
    edition: Edition | None = None,
) -> Setup:
    """A checked set-up, shuffled from `seed` or with the `shuffles` given, top card first.

    A shuffled card may be spelled as in a record, like `angle@2`. Without an `edition` the game
    uses the stand-in, whose data is invented.
    """
    edition = STAND_IN_EDITION if edition is None else with_ints(edition, Edition)
    check_edition(edition)
    given = None if shuffles is None else as_tuple(shuffles, "shuffles")
    players = player_count(players, given, seed)
    refuse_input(need(is_player_count, players))
    options = Options() if options is None else options
    if given is None:
        # Decks shuffled here, from a checked edition, need no second check.
        expect(options, Options, "setup.options")
        random = shuffler(seed)
        return Setup(options, edition, tuple(shuffled(edition, random) for _ in range(players)))
    decks = tuple(
        tuple(
            read_deck_card(each, edition) if isinstance(each, str) else each
            for each in as_tuple(shuffle, "a shuffle")
        )
        for shuffle in given
    )
    setup = Setup(options, edition, decks)
    check_setup(setup)
    return setup


def shuffled(edition: Edition, random: Random) -> Deck:
    return tuple(
        DeckCard(each.card, turnings(each.arrows)[random.randrange(4)])
        for each in random.sample(edition.deck, len(edition.deck))
    )


@lru_cache(maxsize=1024)
def turnings(arrows: Arrows) -> tuple[Arrows, ...]:
    return tuple(turned(arrows, quarter_turns) for quarter_turns in range(4))


def check_shuffle(shuffle: Deck, edition: Edition, whose: str) -> None:
    """Raise unless the shuffle is the edition's deck, each card turned some way."""
    if Counter(map(_unturned, shuffle)) == Counter(map(_unturned, edition.deck)):
        return
    for wanted, found in (
        (Counter(str(each.card) for each in deck) for deck in (edition.deck, shuffle)),
        (Counter(map(_unturned, deck)) for deck in (edition.deck, shuffle)),
    ):
        faults = [f"{count} {card} too many" for card, count in (found - wanted).items()][:3]
        faults += [f"{count} {card} too few" for card, count in (wanted - found).items()][:3]
        if faults:
            deck = f"the deck of the edition {edition.name!r}"
            raise InvalidInput(f"{whose} is not {deck}: {', '.join(faults)}")


@lru_cache(maxsize=1024)
def _unturned(each: DeckCard) -> str:
    return f"{each.card}@{'+'.join(map(str, min(turnings(each.arrows))))}"


def against_dealing(setup: Setup) -> Objections:
    """The rules' objections, and as much of `check_shuffle` as the prover can use."""
    deck = setup.edition.deck
    are_alike = all(
        len(shuffle) == len(deck) and faces(shuffle).count(ARMY) == faces(deck).count(ARMY)
        for shuffle in setup.shuffles
    )
    return against_setup(setup) + (() if are_alike else (is_deck,))


def check_setup(setup: Setup) -> None:
    # Bounds come last, so that a rule gets to say what is wrong where there is one.
    expect(setup, Setup, "setup", bounds=False)
    check_edition(setup.edition)
    for seat, shuffle in enumerate(setup.shuffles):
        check_shuffle(shuffle, setup.edition, f"{seat_name(seat)}'s shuffle")
        check_arrows(shuffle, f"setup.shuffles[{seat}]")
    refuse_input(against_dealing(setup))
    expect(setup, Setup, "setup")


def components(edition: Edition) -> tuple[Card, ...]:
    return (*faces(edition.deck), BUILDER_CAMP, HELPING_CAMP)


def most_moves(setup: Setup) -> int:
    """Far more than any game takes: see `no-more-turns-than-cards` and `chains-of-powers-end`."""
    powers = 2 * MOST_TIMES * (MOST_CARDS + 1)
    return sum(1 + (len(shuffle) - HAND_SIZE) * (1 + powers) for shuffle in setup.shuffles)


def new_game(
    players: int | None = None,
    *,
    seed: int | None = None,
    shuffles: Iterable[Iterable[DeckCard | str]] | None = None,
    options: Options | None = None,
    edition: Edition | None = None,
) -> State:
    """`start(new_setup(...))`: the position before the first move."""
    return deal(new_setup(players, seed=seed, shuffles=shuffles, options=options, edition=edition))
