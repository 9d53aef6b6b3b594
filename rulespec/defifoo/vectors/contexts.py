"""The circumstances that a port of Défifoo may handle apart. None of them decides anything."""

from collections.abc import Iterator
from functools import partial

from rulespec.contract.porting import Context, Situation
from rulespec.defifoo.model import (
    CARDS,
    CONTINENTS,
    DECK_SIZE,
    HAND_SIZE,
    SPACES_PER_CONTINENT,
    Card,
    Stack,
    continent_of,
    stacks_around,
)
from rulespec.defifoo.moves import Forfeit, Place
from rulespec.defifoo.rules.cards import play_card
from rulespec.defifoo.rules.rounds import turn_up, waste
from rulespec.defifoo.rules.scoring import break_game_tie, continent_winner, has_stronger_houses

_MOVES = (Place, Forfeit)


def _is_round(number: int, at: Situation) -> bool:
    return bool(at.state.round == number)


def _waiting(at: Situation) -> int:
    return sum(player.face_down is None for player in at.state.players)


def _when() -> Iterator[Context]:
    when = partial(Context, group="When")
    yield when("first-turn", "in the first round", partial(_is_round, 1))
    yield when(
        "last-draw", "in the round of the last draw", partial(_is_round, DECK_SIZE - HAND_SIZE)
    )
    yield when("empty-piles", "once the piles are empty", lambda at: not at.state.players[0].pile)
    yield when("last-round", "in the last round", partial(_is_round, DECK_SIZE))
    yield when(
        "first-of-round",
        "before anyone has played in a round",
        lambda at: _waiting(at) == len(at.state.players),
    )
    yield when("last-of-round", "when one player has yet to play", lambda at: _waiting(at) == 1)
    yield when(
        "after-forfeit",
        "after a forfeit in the same round",
        lambda at: any(x.face_down and x.face_down.space is None for x in at.state.players),
    )


def _table() -> Iterator[Context]:
    def has_gap(at: Situation) -> bool:
        return bool(at.state.continents != CONTINENTS[: len(at.state.continents)])

    def has_full(at: Situation) -> bool:
        return any(all(stacks_around(at.state.board, each)) for each in at.state.continents)

    def is_reordered(at: Situation) -> bool:
        return list(at.state.youngest_first) != sorted(at.state.youngest_first)

    table = partial(Context, group="Continents and ages")
    yield table("one-continent", "with one continent", lambda at: len(at.state.continents) == 1)
    yield table(
        "all-continents", "with all seven continents", lambda at: at.state.continents == CONTINENTS
    )
    yield table("continent-skipped", "when the continents are not the first few", has_gap)
    yield table("full-continent", "when a continent has no free space", has_full)
    yield table("ages-reordered", "when the order of age is not the order of seats", is_reordered)
    yield table(
        "youngest", "for the youngest player", lambda at: at.seat == at.state.youngest_first[0]
    )
    yield table(
        "oldest", "for the oldest player", lambda at: at.seat == at.state.youngest_first[-1]
    )
    yield table(
        "burnt-space",
        "with a burnt space on the board",
        lambda at: any(x and x[0].card == Card.FIRE for x in at.state.board),
    )


def _played() -> Iterator[Context]:
    def is_card(card: Card, at: Situation) -> bool:
        return bool(at.move.card == card)

    def is_twin(at: Situation) -> bool:
        players = at.state.players
        return bool(
            0 <= at.move.seat < len(players) and players[at.move.seat].hand.count(at.move.card) > 1
        )

    def under(at: Situation) -> Stack:
        stack: Stack = at.state.board[at.move.space]
        return stack

    played = partial(Context, moves=_MOVES, group="The card and the space")
    for card in CARDS:
        yield played(f"plays-{card}", f"when the card is {card}", partial(is_card, card))
    yield played("twin-in-hand", "when the hand holds the card twice", is_twin)
    placed = partial(played, moves=(Place,))
    yield placed(
        "on-own", "on the player's own card", lambda at: under(at) and under(at)[0].owner == at.seat
    )
    yield placed(
        "on-rival", "on a rival's card", lambda at: under(at) and under(at)[0].owner != at.seat
    )
    yield placed("on-stack", "on several cards", lambda at: len(under(at)) > 1)
    yield placed(
        "first-space",
        "on a continent's first space",
        lambda at: at.move.space % SPACES_PER_CONTINENT == 0,
    )
    yield placed(
        "last-space",
        "on a continent's last space",
        lambda at: (at.move.space + 1) % SPACES_PER_CONTINENT == 0,
    )
    yield placed(
        "last-continent",
        "on the last continent of the table",
        lambda at: continent_of(at.move.space) == at.state.continents[-1],
    )


def _covered(at: Situation) -> list[tuple[int, Card, Stack]]:
    """Each card that takes effect at the reveal, with its owner and the cards that it lands on."""
    return [(x["seat"], x["card"], x["state"].board[x["space"]]) for x in at.runs(play_card)]


def _reveal() -> Iterator[Context]:
    def struck(at: Situation) -> list[tuple[int, Stack]]:
        return [(seat, stack) for seat, card, stack in _covered(at) if card == Card.LIGHTNING]

    def forfeits(at: Situation) -> list[bool]:
        return [x["played"].space is None for x in at.runs(turn_up)]

    reveal = partial(Context, moves=_MOVES, group="What a round turns up")
    yield reveal(
        "covers-own",
        "when a card lands on its owner's",
        lambda at: any(x and x[0].owner == seat for seat, _, x in _covered(at)),
    )
    yield reveal(
        "burns-stack",
        "when a fire lands on several cards",
        lambda at: any(card == Card.FIRE and x[1:] for _, card, x in _covered(at)),
    )
    yield reveal(
        "strikes-nothing",
        "when lightning strikes a free space",
        lambda at: any(not x for _, x in struck(at)),
    )
    yield reveal(
        "strikes-fire",
        "when lightning strikes a fire",
        lambda at: any(x and x[0].card == Card.FIRE for _, x in struck(at)),
    )
    yield reveal(
        "strikes-owners",
        "when lightning strikes cards of several players",
        lambda at: any(len({laid.owner for laid in x}) > 1 for _, x in struck(at)),
    )
    yield reveal(
        "two-lightnings", "when several lightnings are turned up", lambda at: len(struck(at)) > 1
    )
    yield reveal(
        "several-wasted", "when several cards are wasted", lambda at: len(at.runs(waste)) > 1
    )
    yield reveal(
        "all-forfeit", "when every player has forfeited", lambda at: set(forfeits(at)) == {True}
    )


def _scoring() -> Iterator[Context]:
    def tied(at: Situation) -> list[int]:
        """For each continent with a house, how many players have the most."""
        counts = ([each.houses for each in x["tallies"]] for x in at.runs(continent_winner))
        return [each.count(max(each)) for each in counts if max(each)]

    def age_of_leaders(at: Situation) -> bool:
        return any(at.state.youngest_first[0] not in x["tied"] for x in at.runs(break_game_tie))

    def fewer_stone(at: Situation) -> bool:
        pairs = ((x["mine"], x["theirs"]) for x in at.runs(has_stronger_houses))
        return any(a.stone > b.stone and a.wood + 1 < b.wood for a, b in pairs)

    def wood_decides(at: Situation) -> bool:
        return any(x["mine"].stone == x["theirs"].stone for x in at.runs(has_stronger_houses))

    def without_youngest(at: Situation) -> bool:
        youngest = at.state.youngest_first[0]
        counts = ([each.houses for each in x["tallies"]] for x in at.runs(continent_winner))
        return any(each.count(max(each)) > 1 and each[youngest] < max(each) for each in counts)

    scored = partial(Context, group="Ties")
    yield scored(
        "three-tied",
        "when three or more tie on a continent",
        lambda at: max(tied(at), default=0) > 2,
    )
    yield scored(
        "tie-without-youngest",
        "when the youngest has no part in a continent's tie",
        without_youngest,
    )
    yield scored("wood-decides", "when houses and stone are level", wood_decides)
    yield scored("stone-against-wood", "when more stone meets much more wood", fewer_stone)
    yield scored(
        "leaders-without-youngest",
        "when the youngest has no part in a tie for the game",
        age_of_leaders,
    )


CONTEXTS = (*_when(), *_table(), *_played(), *_reveal(), *_scoring())
