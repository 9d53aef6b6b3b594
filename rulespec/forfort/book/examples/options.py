"""For each option, one game that its values make go differently."""

from rulespec.book.examples import Plays, Refused, Variant, contrast
from rulespec.forfort.book.examples.writing import FIRST_ARROWS, example

CONTRASTS = (
    contrast(
        "camp-waiver",
        "P1 has a camp on S, and builds on NW, where no arrow points.",
        {
            "own-location": example(
                "camp-frees-its-location",
                "follow-the-arrows camp-waiver-reach",
                "By default, P1's camp on S frees only S. No arrow points to NW, so P1 cannot "
                "build there.",
                "P1 build angle NW",
                Refused(),
                given={"P1 arrows": "N NE E SE"},
                header=FIRST_ARROWS,
            ),
            "whole-fort": Variant(
                "camp-frees-the-fort",
                "camp-waiver-reach",
                "Under camp-waiver: whole-fort, the camp on S lets P1 build on NW, where no arrow "
                "points.",
                Plays({"P1 NW": "angle"}),
            ),
        },
    ),
    contrast(
        "hit",
        "P1 rams NE, where P2 has a wall on top of a camp.",
        {
            "whole-stack": example(
                "hit-whole-stack",
                "hit",
                "P1 rams NE, where P2 has a wall on top of a camp. By default both are destroyed.",
                "P1 pass; P2 build angle NE; P1 use straight:ram/- ram P2 NE",
                Plays({"P2 NE": "no card", "P2 discards": "angle builder-camp"}),
                camps="S NE",
            ),
            "top-card": Variant(
                "hit-top-card",
                "hit",
                "Under hit: top-card, P1's ram destroys only the wall on NE, and uncovers the "
                "camp.",
                Plays({"P2 NE": "builder-camp", "P2 discards": "angle"}),
            ),
        },
    ),
    contrast(
        "trebuchet-range",
        "P1 aims a trebuchet 3 at P2's camp on N, in the first line.",
        {
            "exact": example(
                "trebuchet-overshoots",
                "trebuchet-range",
                "By default a trebuchet 3 reaches only the third line, so P1 cannot hit the camp "
                "on N.",
                "P1 use straight:-/trebuchet3 trebuchet3 P2 N",
                Refused(),
                camps="S N",
            ),
            "up-to": Variant(
                "trebuchet-aims-nearer",
                "trebuchet-range",
                "Under trebuchet-range: up-to, P1's trebuchet 3 also reaches the first line, and "
                "destroys the camp on N.",
                Plays({"P2 N": "no card"}),
            ),
        },
    ),
    contrast(
        "out-players",
        "P1 is out with 5 points, and P2 ends the last turn with 3.",
        {
            "can-win": example(
                "out-player-wins",
                "out-players",
                "P1 went out first, but has 5 points to P2's 3. By default P1 wins.",
                "P1 build angle NE; ...",
                Plays({"scores": "5 3", "winners": "P1"}),
            ),
            "cannot-win": Variant(
                "out-player-cannot-win",
                "out-players",
                "Under out-players: cannot-win, P1's 5 points do not count. P2 took the last "
                "turn, and wins with 3.",
                Plays({"scores": "5 3", "winners": "P2"}),
            ),
        },
    ),
    contrast(
        "last-turn-draw",
        "P2 takes the last turn with one card left in the dungeon.",
        {
            "drawn": example(
                "last-turn-with-a-draw",
                "last-turn-draw",
                "By default P2 ends the last turn by drawing the dungeon's only card. That costs "
                "its 2 points, and the game is tied at 3.",
                "...",
                Plays({"P2 dungeon": "0", "scores": "3 3", "winners": "P1 P2"}),
                given={"P2 dungeon": "1", "last turn": "yes"},
            ),
            "skipped": Variant(
                "last-turn-without-a-draw",
                "last-turn-draw",
                "Under last-turn-draw: skipped, P2 keeps the dungeon's only card and its 2 "
                "points, and wins by 5 to 3.",
                Plays({"P2 dungeon": "1", "scores": "3 5", "winners": "P2"}),
            ),
        },
    ),
)
