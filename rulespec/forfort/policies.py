"""Ways of choosing moves and deals, to reach positions that uniform play almost never does."""

from collections.abc import Callable
from random import Random

from rulespec.contract.parts import Policy
from rulespec.contract.play import best, random_options
from rulespec.forfort.cards import ARMY, PROTECTED, Card, Effect, Symbol
from rulespec.forfort.dealing import new_setup, shuffled
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.geometry import Location
from rulespec.forfort.model import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Edition,
    Options,
    Setup,
    State,
    active,
)
from rulespec.forfort.moves import Build, Discard, Invade, Mason, Move, Power, Repel, Siege, Use
from rulespec.forfort.rules.building import combinations, is_wall
from rulespec.forfort.rules.fort import is_fortified, top_card


def _greedy(worth: Callable[[State, Move], float]) -> Policy[State, Move]:
    return lambda state, moves, random: best(moves, lambda move: worth(state, move), random)


def _wall_placed(move: Move) -> tuple[Card, Location] | None:
    placed = move.aim if isinstance(move, Use | Power) else move
    if isinstance(placed, Build | Mason) and is_wall(placed.card):
        return placed.card, placed.location
    return None


def _building(state: State, move: Move) -> float:
    if placed := _wall_placed(move):
        return 0 if is_fortified(active(state).fort[placed[1]]) else 2
    return isinstance(move, Discard | Repel)


def _combining(state: State, move: Move) -> float:
    """A chain needs a mason's power, and a discarded wall for it to combine."""
    if placed := _wall_placed(move):
        wall, location = placed
        fort = active(state).fort
        if effects := [each for each in combinations(fort, wall, location) if each is not None]:
            return 2 + len(effects) + 2 * (Effect.MASON in effects)
        if _shows_mason(wall) and not _shows_mason(top_card(fort[location])):
            return 2
    return isinstance(move, Discard) and not _shows_mason(move.card)


def _shows_mason(card: Card | None) -> bool:
    return card is not None and Symbol.MASON in (card.left, card.right)


def _attacking(state: State, move: Move) -> float:
    if isinstance(move, Use | Power):
        return 1 + isinstance(move.aim, Siege)
    return 2 * isinstance(move, Invade | Repel) + isinstance(move, Build)


POLICIES: dict[str, Policy[State, Move]] = {
    "build": _greedy(_building),
    "combine": _greedy(_combining),
    "attack": _greedy(_attacking),
}

# Each brings the cards it favours to the top of a dungeon.
_STACKINGS: tuple[Callable[[Card], bool], ...] = (
    lambda card: False,
    lambda card: card == ARMY,
    lambda card: card == ARMY or card.kind in PROTECTED,
    lambda card: card == ARMY or Symbol.SIEGE in (card.left, card.right),
    _shows_mason,
    lambda card: card.left != card.right,
)


def varied_setup(
    random: Random,
    *,
    players: int | None = None,
    options: Options | None = None,
    edition: Edition | None = None,
) -> Setup:
    shuffles = []
    for _ in range(players or random.randint(FEWEST_PLAYERS, MOST_PLAYERS)):
        favoured = random.choice(_STACKINGS)
        deck = shuffled(edition or STAND_IN_EDITION, random)
        shuffles.append(sorted(deck, key=lambda each: not favoured(each.card)))
    options = options or random_options(Options, random)
    return new_setup(shuffles=shuffles, options=options, edition=edition)
