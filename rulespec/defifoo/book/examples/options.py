"""For each option, one game that its values make go differently."""

from rulespec.book.examples import Plays, Refused, Variant, contrast
from rulespec.defifoo.book.examples.writing import example

CONTRASTS = (
    contrast(
        "misplaced-card",
        "P2 plays straw on P1's stone house.",
        {
            "refused": example(
                "misplaced-card-refused",
                "straw-placement misplaced-card",
                "By default, P2's straw is refused on P1's stone. P2 keeps the card and plays "
                "again.",
                "P1 stone A1; P2 wood A2; P1 wood A3; P2 straw A1",
                Refused(),
            ),
            "wasted": Variant(
                "misplaced-card-wasted",
                "wasted-card misplaced-card",
                "Under misplaced-card: wasted, P2 may put straw on P1's stone. At the reveal the "
                "straw is set aside, and the stone stands.",
                Plays({"A1": "P1 stone", "P2 aside": "straw"}),
            ),
        },
    ),
    contrast(
        "forfeit",
        "P1 forfeits a straw while every space is free.",
        {
            "any-time": example(
                "forfeit-any-time",
                "when-to-forfeit forfeit",
                "By default, P1 may forfeit a straw even though there is room for it.",
                "P1 forfeit straw",
                Plays({"P1 played": "forfeit", "P1 holds": "4"}),
            ),
            "only-when-stuck": Variant(
                "forfeit-while-able",
                "when-to-forfeit",
                "Under forfeit: only-when-stuck, P1 may not forfeit, since there is room for the "
                "straw.",
                Refused(),
            ),
        },
    ),
    contrast(
        "empty-continent",
        "The game ends with no house around B. P2 is the younger.",
        {
            "nobody": example(
                "empty-continent-nobody",
                "empty-continent",
                "No house stands around B at the end. By default nobody takes it.",
                "P1 straw A1; ...",
                Plays({"B goes to": "nobody", "scores": "1 0", "winners": "P1"}),
                continents=2,
                header="youngest-first: P2 P1",
            ),
            "youngest": Variant(
                "empty-continent-youngest",
                "empty-continent",
                "Under empty-continent: youngest, the empty B goes to P2, who is the younger.",
                Plays({"B goes to": "P2", "scores": "1 1", "winners": "P1 P2"}),
            ),
        },
    ),
    contrast(
        "game-tie",
        "The game ends with one continent each. P2 is the younger.",
        {
            "shared": example(
                "game-tie-shared",
                "game-tie",
                "P1 takes A and P2 takes B. By default they share the win.",
                "P1 straw A1; P2 straw B1; ...",
                Plays({"scores": "1 1", "winners": "P1 P2"}),
                continents=2,
                header="youngest-first: P2 P1",
            ),
            "youngest": Variant(
                "game-tie-youngest",
                "game-tie",
                "Under game-tie: youngest, one continent each is a win for P2, who is the younger.",
                Plays({"scores": "1 1", "winners": "P2"}),
            ),
        },
    ),
)
