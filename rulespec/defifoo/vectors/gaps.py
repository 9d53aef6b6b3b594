"""Why cells of Défifoo's coverage table cannot be filled. A test holds each to the vectors."""

from rulespec.contract.porting import Gap
from rulespec.defifoo.model import CARDS

_SETUP = "players:*|table-size:*|deck:*|age-order:*|deal:*|continents:*"
_SCORING = (
    "top-house-counts:*|*-houses:*|youngest-wins-tie:*|empty-continent:*|game-tie:*|"
    "most-continents:*"
)
_CARDS = "straw:*|wood:*|stone:*|fire:*|lightning:*"
_REVEAL = f"{_CARDS}|wasted-card:*|reveal:*|draw:*|empty-pile:*|round-ends: gives True"
_COVERING = {
    "straw": "straw-placement",
    "wood": "wood-placement",
    "stone": "stone-placement",
    "fire": "fire-needs-a-house|stone-does-not-burn",
}
_CHECKS = "|".join([*_COVERING.values(), "burnt-space", "colour-never-matters"])

_SEATS = "seat-* youngest oldest"
_TURNED_UP = "covers-own burns-stack strikes-* two-lightnings several-wasted all-forfeit"
_TIES = "three-tied tie-without-youngest wood-decides stone-against-wood leaders-without-youngest"
_ON_A_SPACE = "move-Place on-* first-space last-space last-continent"


def _judged(rules: str) -> str:
    """What these rules say of the move that is tried, as against what they say looking ahead."""
    verdicts = ("passes*", "refuses*", "allows*", "objects*")
    return "|".join(f"{rule}: {verdict}" for rule in rules.split("|") for verdict in verdicts)


def _other_cards(card: object) -> str:
    return " ".join(f"plays-{each}" for each in CARDS if str(each) != str(card))


_OTHER_CARD = "The outcome is about another card than the one that is played."
_OPTION = "The option's value switches this outcome off."

GAPS = (
    Gap("series*", "*", "A series has no position for a context to hold in."),
    Gap("*: refuses*|*: objects*", f"last-move {_TURNED_UP}", "A refused move turns nothing up."),
    Gap(
        "*",
        _TIES,
        "Ties are only broken when a finished game is scored.",
        but=f"{_SCORING}|end: gives False",
    ),
    Gap(
        "*",
        "game-over",
        "Once the game is over it is only looked at and scored, and moves are refused for that.",
        but=f"{_SCORING}|end: gives False|end: refuses|public:*|secret:*|"
        "order-of-arrival: gives 0*",
    ),
    Gap(
        f"{_SCORING}|end: refuses",
        "first-turn last-draw last-round last-of-round after-forfeit",
        "It only happens after the last round.",
    ),
    Gap(_SCORING, _SEATS, "The score is asked for no seat."),
    Gap(
        _SETUP,
        f"{_SEATS} last-draw empty-piles last-round last-of-round after-forfeit "
        "full-continent burnt-space",
        "At the deal nothing has been played, and no one seat is asked.",
    ),
    Gap(_REVEAL, "first-of-round", "A round is only turned up by its last card."),
    Gap(
        "round-ends: gives False",
        f"last-of-round last-move {_TURNED_UP}",
        "The round goes on, so nothing is turned up.",
    ),
    Gap(f"{_CARDS}|wasted-card:*|place:*", "all-forfeit", "No card is placed in such a round."),
    Gap(
        "draw: by `return player`|empty-pile: gives False",
        "first-turn last-draw",
        "The piles still have cards.",
    ),
    Gap(
        "draw: by `return evolve*|empty-pile: gives True",
        "empty-piles last-round last-move",
        "The piles are empty by then.",
    ),
    Gap(
        "*top is [swf]*|burnt-space:*|fire:*|lightning: *set_aside: [23]*",
        "first-turn",
        "The board is empty in the first round.",
    ),
    Gap(
        _judged(f"{_CHECKS}|continent-on-table|first-come|misplaced-card"),
        "move-Forfeit all-forfeit",
        "A forfeit names no space.",
    ),
    Gap(
        "card-from-hand: gives*|continent-on-table: gives*|first-come: gives*|"
        "misplaced-card: would*",
        f"{_ON_A_SPACE} forfeit=any-time default-options",
        "It only looks ahead, to judge a forfeit under forfeit: only-when-stuck.",
    ),
    *(
        Gap(
            f"*: passes, card is {card}|*: refuses, card is {card}", _other_cards(card), _OTHER_CARD
        )
        for card in CARDS
    ),
    *(Gap(_judged(rules), _other_cards(card), _OTHER_CARD) for card, rules in _COVERING.items()),
    Gap("*: passes, top is None|*: refuses, top is None", "on-*", "The space is free."),
    Gap(
        "*: passes, card is fire|*: passes, card is lightning|fire-needs-a-house: passes*|"
        "stone-does-not-burn: passes*|card-from-hand: refuses*",
        "twin-in-hand",
        "The hand cannot hold that card twice.",
    ),
    Gap(
        f"{_judged(_CHECKS)}|*-placement: lets*|burnt-space: lets*|fire-needs-a-house: lets*|"
        "stone-does-not-burn: lets*|misplaced-card: objects*|misplaced-card: would object*",
        "misplaced-card=wasted several-wasted",
        _OPTION,
    ),
    Gap(
        "wasted-card:*|misplaced-card: allows; the option matters",
        "misplaced-card=refused default-options",
        _OPTION,
    ),
    Gap(
        "*-placement: gives False*|burnt-space: gives False*|"
        "fire-needs-a-house: gives False*|stone-does-not-burn: gives False*|"
        "colour-never-matters: would object",
        "default-options",
        _OPTION,
    ),
    Gap("when-to-forfeit: refuses*", "forfeit=any-time default-options", _OPTION),
    Gap("when-to-forfeit: passes; the option matters", "forfeit=only-when-stuck", _OPTION),
    Gap("empty-continent: *youngest_first*", "empty-continent=nobody default-options", _OPTION),
    Gap("empty-continent: gives None*", "empty-continent=youngest", _OPTION),
    Gap(
        "game-tie: *`return tied`*|most-continents: gives 2 or more*", "game-tie=youngest", _OPTION
    ),
    Gap(
        "game-tie: *`return tuple*|most-continents: gives 1 item, by `return break*",
        "game-tie=shared default-options",
        _OPTION,
    ),
)
