"""A position that fits a view: the cards that its seat cannot see are dealt again."""

from collections import Counter
from random import Random

from rulespec.core.frozen import evolve
from rulespec.core.tuples import replaced
from rulespec.defifoo.model import CARDS, Card, FaceDown, Player, State
from rulespec.defifoo.moves import Forfeit, Place
from rulespec.defifoo.rules.legality import objections
from rulespec.defifoo.rules.secrets import PublicPlayer, View
from rulespec.defifoo.rules.setup import DECK


def sample(view: View, seat: int, random: Random) -> State:
    # Any card will do to claim a space, until the real ones are chosen.
    claims = tuple(
        Player((), (), FaceDown(Card.STRAW, each.space) if each.has_acted else None, each.aside)
        for each in view.players
    )
    table = State(
        view.options, view.continents, view.youngest_first, view.round, claims, view.board
    )
    players = (
        _own(view, random) if each == seat else _rival(table, each, shown, random)
        for each, shown in enumerate(view.players)
    )
    return evolve(table, players=tuple(players))


def _unseen(view: View | State, seat: int, held: tuple[Card, ...], random: Random) -> list[Card]:
    """A seat's cards that are not held, on the board or set aside, shuffled."""
    left = Counter(DECK)
    left.subtract(held)
    left.subtract(laid.card for stack in view.board for laid in stack if laid.owner == seat)
    left.subtract(dict(zip(CARDS, view.players[seat].aside)))
    cards = list(left.elements())
    random.shuffle(cards)
    return cards


def _pile(cards: list[Card], size: int) -> tuple[Card, ...]:
    # House rules may have brought in more cards than the deck has.
    return (*cards, *DECK)[:size]


def _own(view: View, random: Random) -> Player:
    shown, played = view.players[view.seat], (view.face_down.card,) if view.face_down else ()
    cards = _unseen(view, view.seat, view.hand + played, random)
    return Player(view.hand, _pile(cards, shown.pile_size), view.face_down, shown.aside)


def _rival(table: State, seat: int, shown: PublicPlayer, random: Random) -> Player:
    held = shown.hand_size + shown.has_acted
    cards = list(_pile(_unseen(table, seat, (), random), held + shown.pile_size))
    face_down = None
    if shown.has_acted and cards:
        # A placement says something of the card played, and a forfeit of every card held.
        barred = {card: _is_barred(table, seat, shown, card) for card in set(cards)}
        cards.sort(key=barred.__getitem__)
        known = held if shown.space is None else 1
        cards[known:] = random.sample(cards[known:], len(cards[known:]))
        face_down = FaceDown(cards[0], shown.space)
    hand = tuple(sorted(cards[shown.has_acted : held]))
    return Player(hand, tuple(cards[held:]), face_down, shown.aside)


def _is_barred(table: State, seat: int, shown: PublicPlayer, card: Card) -> bool:
    """Whether the rules would have refused this seat's move, had it held this card alone."""
    player = Player((card,), (), None, shown.aside)
    before = evolve(table, players=replaced(table.players, seat, player))
    move = Forfeit(seat, card) if shown.space is None else Place(seat, card, shown.space)
    return bool(objections(before, move))
