"""The rulebook's examples. Each is played when the page is built, and must go as it says."""

from rulespec.authoring.book import Plays, Refused, Sees, SetupRefused, Starts, example

EXAMPLES = (
    example(
        "kuhn",
        "two-kings",
        "deck",
        "There is only one king to deal.",
        "cards: king king",
        SetupRefused(),
    ),
    example(
        "kuhn",
        "deal",
        "deal",
        "P1 is dealt the queen and P2 the jack, so the king stays face down.",
        "cards: queen jack",
        Starts({"cards": "queen jack", "to-move": "P1"}),
    ),
    example(
        "kuhn",
        "out-of-turn",
        "turns",
        "P2 may not bet before P1 has acted.",
        "cards: queen king; P2 bet",
        Refused(),
    ),
    example(
        "kuhn",
        "bet-after-a-pass",
        "pass-or-bet betting-ends",
        "P1 passes and P2 bets. That bet is not yet answered, so P1 acts again.",
        "cards: queen king; P1 pass; P2 bet",
        Plays({"actions": "pass bet", "to-move": "P1"}),
    ),
    example(
        "kuhn",
        "bluff",
        "fold",
        "P1 bets with the jack, and P2 folds the better card.",
        "cards: jack queen; P1 bet; P2 pass",
        Plays({"winners": "P1", "scores": "1 -1"}),
    ),
    example(
        "kuhn",
        "called-bluff",
        "showdown score",
        "P2 calls with the queen, which beats the jack and gains two chips.",
        "cards: jack queen; P1 bet; P2 bet",
        Plays({"winners": "P2", "scores": "-2 2"}),
    ),
    example(
        "kuhn",
        "king-or-bluff",
        "secrets",
        "P2 holds the queen, and cannot tell whether P1 has bet with the king or with the jack.",
        "cards: king queen; P1 bet",
        Sees(1, {"card": "queen", "rivals-card": "none"}, same_after="cards: jack queen; P1 bet"),
    ),
)
