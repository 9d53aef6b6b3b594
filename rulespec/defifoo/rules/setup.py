"""Before the first round."""

from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule, table_rule
from rulespec.defifoo.model import (
    CARDS,
    FEWEST_PLAYERS,
    HAND_SIZE,
    MOST_PLAYERS,
    SPACES,
    AgeOrder,
    Card,
    Player,
    Setup,
    Shuffle,
    State,
    Table,
)

DECK = (Card.STRAW,) * 7 + (Card.WOOD,) * 5 + (Card.STONE,) * 3 + (Card.FIRE,) + (Card.LIGHTNING,)


@rule(
    "defifoo.players",
    INFERRED,
    "Two to six players",
    "The game is for 2 to 6 players. The rulebook gives no number; this one is from the game's "
    "entry at escaleajeux.fr/jeu/def_o.",
    refusal="the game is for 2 to 6 players",
)
def is_player_count(players: int) -> bool:
    return FEWEST_PLAYERS <= players <= MOST_PLAYERS


@rule(
    "defifoo.table-size",
    INFERRED,
    "One to seven continents",
    "The rulebook allows fewer than seven continents and names no minimum, so a game may use any "
    "of them, from one to all seven. Each has eight spaces of its own, so two of them never share "
    "a space, however close they lie.",
    refusal="the table takes 1 to 7 different continents",
)
def is_table(continents: Table) -> bool:
    return len(continents) >= 1 and all(
        continents[index - 1] < continents[index] for index in range(1, len(continents))
    )


@rule(
    "defifoo.deck",
    PRINTED,
    "Seventeen cards each",
    "Every player has the same 17 cards in their own colour: 7 straw houses, 5 wood houses, "
    "3 stone houses, 1 fire and 1 lightning.",
    refusal="a deck is 7 straw, 5 wood, 3 stone, 1 fire and 1 lightning",
)
def is_deck(shuffle: Shuffle) -> bool:
    return all(shuffle.count(card) == DECK.count(card) for card in CARDS)


@rule(
    "defifoo.age-order",
    RULED,
    "Ages are declared first",
    "Before the deal the players agree on their order from youngest to oldest. No two may share "
    "a place in it, not even twins.",
    refusal="the order of age must name every player once",
)
def is_age_order(youngest_first: AgeOrder, players: int) -> bool:
    return len(youngest_first) == players and all(seat in youngest_first for seat in range(players))


def against_setup(setup: Setup) -> Objections:
    objections = need(is_player_count, len(setup.shuffles))
    objections += need(is_table, setup.continents)
    objections += need(is_age_order, setup.youngest_first, len(setup.shuffles))
    for shuffle in setup.shuffles:
        objections += need(is_deck, shuffle)
    return objections


@rule(
    "defifoo.deal",
    PRINTED,
    "A hand of five",
    "Shuffle your cards into a face-down pile and take the top five as your hand.",
)
def deal_hand(shuffle: Shuffle) -> Player:
    return Player(
        hand=tuple(sorted(shuffle[:HAND_SIZE])),
        pile=shuffle[HAND_SIZE:],
        face_down=None,
        aside=tuple(0 for _ in CARDS),
    )


@rule(
    "defifoo.continents",
    PRINTED,
    "Continents and their spaces",
    "Lay out the seven continents, or fewer if the table is small. Each is ringed by eight "
    "spaces, all free at the start.",
)
def deal(setup: Setup) -> State:
    return State(
        options=setup.options,
        continents=setup.continents,
        youngest_first=setup.youngest_first,
        round=1,
        players=tuple(deal_hand(shuffle) for shuffle in setup.shuffles),
        board=tuple(() for _ in SPACES),
    )


table_rule(
    "defifoo.timer",
    PRINTED,
    "Who turns the timer",
    "A sand timer limits each round. The youngest player starts it in the first round, and "
    "it changes hands every round.",
)
table_rule(
    "defifoo.timer-passes",
    RULED,
    "The timer passes clockwise",
    "After each round the timer goes to the next player clockwise.",
)
table_rule(
    "defifoo.timer-length",
    INFERRED,
    "Thirty seconds a round",
    "The timer runs for 30 seconds, according to the game's entry at escaleajeux.fr/jeu/def_o.",
)
