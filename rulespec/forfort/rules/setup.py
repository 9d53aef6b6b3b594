"""Before the first turn."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule, table_rule
from rulespec.forfort.cards import ARMY, BUILDER_CAMP, WALLS, Card, in_order
from rulespec.forfort.geometry import LOCATIONS, Arrows, clockwise
from rulespec.forfort.model import (
    FEWEST_PLAYERS,
    HAND_SIZE,
    HELPING_CAMPS,
    LARGEST_DECK,
    MOST_ARMIES,
    MOST_PLAYERS,
    NO_POWERS,
    SMALLEST_DECK,
    Deck,
    DeckCard,
    Phase,
    Player,
    Setup,
    State,
)
from rulespec.forfort.moves import Camp
from rulespec.forfort.rules.fort import lay


@rule(
    "forfort.players",
    INFERRED,
    "Two to four players",
    "The game is for 2 to 4 players, as its designer told tendanceouest.com on 16 December 2025.",
    refusal="the game is for 2 to 4 players",
)
def is_player_count(players: int) -> bool:
    return FEWEST_PLAYERS <= players <= MOST_PLAYERS


def faces(deck: tuple[DeckCard, ...]) -> tuple[Card, ...]:
    return tuple(each.card for each in deck)


@rule(
    "forfort.editions",
    RULED,
    "What an edition may hold",
    "All players use the same deck: 8 to 32 walls and Armies, with at most 4 Armies. Any wall may "
    "show any symbol on either end, and each back points to one or more locations.",
    refusal="a deck is 8 to 32 walls and Armies, at most 4 of them Armies",
)
def is_deck(deck: Deck) -> bool:
    return (
        SMALLEST_DECK <= len(deck) <= LARGEST_DECK
        and all(card.kind in WALLS or card == ARMY for card in faces(deck))
        and faces(deck).count(ARMY) <= MOST_ARMIES
    )


@rule(
    "forfort.quarter-turns",
    PRINTED,
    "Shuffle with quarter turns",
    "While you shuffle, rotate some cards by quarter turns, so that the arrows on their backs "
    "point different ways. They then stay as they lie.",
)
def turned(arrows: Arrows, quarter_turns: int) -> Arrows:
    return tuple(each for each in LOCATIONS if clockwise(each, -2 * quarter_turns) in arrows)


def against_setup(setup: Setup) -> Objections:
    objections = need(is_player_count, len(setup.shuffles))
    for shuffle in setup.shuffles:
        objections += need(is_deck, shuffle)
    return objections


@rule(
    "forfort.deal",
    PRINTED,
    "Three cards and three camps",
    "Your shuffled deck, face down in the middle of your fort, is your dungeon. Draw three cards "
    "from it, and keep your three helping camps beside it in reserve.",
)
def deal_hand(shuffle: Deck) -> Player:
    return Player(
        hand=in_order(faces(shuffle[:HAND_SIZE])),
        dungeon=shuffle[HAND_SIZE:],
        fort=tuple(() for _ in LOCATIONS),
        discards=(),
        reserve=HELPING_CAMPS,
        armies=(),
    )


def deal(setup: Setup) -> State:
    return State(
        options=setup.options,
        edition=setup.edition,
        players=tuple(deal_hand(shuffle) for shuffle in setup.shuffles),
        phase=Phase.CAMPS,
        turn=0,
        last_turn=False,
        waiting=NO_POWERS,
    )


@rule(
    "forfort.builder-camp",
    PRINTED,
    "Place your builder camp",
    "Before the first turn, each player puts their builder camp on any location of their fort.",
)
def place_builder_camp(state: State, move: Camp) -> State:
    return lay(state, BUILDER_CAMP, move.location)


@rule(
    "forfort.camp-order",
    RULED,
    "Camps go down in seat order",
    "P1 places a builder camp first, then each player clockwise. When all are down, P1 takes the "
    "first turn.",
)
def next_camp(state: State) -> State:
    if state.turn + 1 < len(state.players):
        return evolve(state, turn=state.turn + 1)
    return evolve(state, phase=Phase.TURNS, turn=0)


table_rule(
    "forfort.who-starts",
    PRINTED,
    "Who starts",
    "The player who most recently visited a castle goes first. We call that player P1.",
)
table_rule(
    "forfort.jokers",
    RULED,
    "The jokers are left out",
    "The four joker tokens belong to an extension whose rules are not printed in the rulebook. "
    "They have no part in these rules.",
)
