"""A position that fits a view: the cards that its seat cannot see are dealt again."""

from collections import Counter
from random import Random

from rulespec.forfort.cards import ARMY, Card, in_order
from rulespec.forfort.dealing import shuffled, turnings
from rulespec.forfort.geometry import Arrows
from rulespec.forfort.model import DeckCard, Edition, Player, State
from rulespec.forfort.rules.secrets import PublicPlayer, View
from rulespec.forfort.rules.setup import faces


def sample(view: View, seat: int, random: Random) -> State:
    players = tuple(
        _player(view.edition, shown, view.hand if each == seat else (), random)
        for each, shown in enumerate(view.players)
    )
    return State(
        view.options, view.edition, players, view.phase, view.turn, view.last_turn, view.waiting
    )


def _player(
    edition: Edition, shown: PublicPlayer, known: tuple[Card, ...], random: Random
) -> Player:
    left = Counter(faces(edition.deck))
    left.subtract((*known, *shown.discards, *sum(shown.fort, ()), *(ARMY,) * len(shown.armies)))
    deck = list(shuffled(edition, random))
    top = []
    if shown.dungeon_size:
        top = [DeckCard(deck.pop(_top(deck, left, shown.arrows, random)).card, shown.arrows)]
        left[top[0].card] -= 1
    cards = []
    for each in deck:
        if left[each.card] > 0:
            left[each.card] -= 1
            cards.append(each)
    random.shuffle(cards)
    cards += deck  # House rules may have brought in more cards than the deck has.
    drawn = max(shown.hand_size - len(known), 0)
    hand = in_order(known + faces(tuple(cards[:drawn])))
    dungeon = (*top, *cards[drawn:])[: shown.dungeon_size]
    return Player(hand, dungeon, shown.fort, shown.discards, shown.reserve, shown.armies)


def _top(deck: list[DeckCard], left: Counter[Card], arrows: Arrows, random: Random) -> int:
    """The index of a card, by its chance of being unseen and of lying so as to show the arrows."""
    copies = Counter(each.card for each in deck)
    unseen = [max(left[each.card], 0) / copies[each.card] for each in deck]
    fitting = [share * turnings(each.arrows).count(arrows) for each, share in zip(deck, unseen)]
    # A position that was built by hand may show arrows that no back has.
    weights = next(filter(any, (fitting, unseen)), None)
    return random.choices(range(len(deck)), weights)[0]
