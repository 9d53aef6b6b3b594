"""Placing, forfeiting, the reveal, the draw, and who knows what."""

from rulespec.book.examples import Plays, Refused, Sees
from rulespec.defifoo.book.examples.writing import example, passes

EXAMPLES = (
    example(
        "card-goes-face-down",
        "place",
        "P1 puts wood face down on A1. It has left the hand, but is not yet a house.",
        "P1 wood A1",
        Plays({"P1 played": "A1", "P1 face down": "wood", "P1 holds": "4", "A1": "free"}),
    ),
    example(
        "p3-plays-first",
        "order-of-arrival",
        "P3 is quickest and plays first. Either P1 or P2 may go next.",
        "P3 straw A1",
        Plays({"P3 played": "A1", "to-move": "P1 P2"}),
        players=3,
    ),
    example(
        "second-card-in-a-round",
        "one-card-a-round",
        "P1 has a card down on A1 and cannot add another before the reveal.",
        "P1 straw A1; P1 wood A2",
        Refused(),
    ),
    example(
        "moving-a-placed-card",
        "one-card-a-round placed-card-stays",
        "P1 has put a straw on A1 and would now rather have it on A2. It is too late, even though "
        "P2 is still thinking.",
        "P1 straw A1; P1 straw A2",
        Refused(),
        given={"to-move": "P2"},
    ),
    example(
        "no-such-player",
        "seats",
        "Only P1 and P2 were dealt in, so there is no P3 to play a card.",
        "P3 straw A1",
        Refused(),
    ),
    example(
        "card-not-held",
        "card-from-hand",
        "P1 holds only straw and wood. The stone is still in the pile and cannot be played.",
        "P1 stone A1",
        Refused(),
        given={"P1 hand": "straw straw straw wood wood"},
        header="P1: straw straw straw wood wood",
    ),
    example(
        "continent-left-out",
        "continent-on-table",
        "This game uses continent A alone, so there is no B1 to play on.",
        "P1 straw B1",
        Refused(),
    ),
    example(
        "space-already-taken",
        "first-come",
        "P1's card is already face down on A1. P2 cannot play there this round, even with stone.",
        "P1 straw A1; P2 stone A1",
        Refused(),
    ),
    example(
        "another-space-instead",
        "try-another-space",
        "P1 got to A1 first. P2 still has the stone that was meant for it, and plays it on A2.",
        "P1 straw A1; P2 stone A2",
        Plays({"A1": "P1 straw", "A2": "P2 stone", "P2 aside": "none"}),
        given={"P1 played": "A1"},
    ),
    example(
        "forfeited-card",
        "forfeit",
        "P2 gives up a wood instead of placing a card. At the reveal it is set aside, and P2 draws "
        "like anyone else.",
        "P1 straw A1; P2 forfeit wood",
        Plays({"P2 aside": "wood", "P2 holds": "5", "P2 pile": "11"}),
    ),
    example(
        "forfeit-when-stuck",
        "when-to-forfeit",
        "Under forfeit: only-when-stuck, P1 holds nothing but straw and no space is free. P1 is "
        "stuck, and may forfeit.",
        "P1 wood A1; P2 straw A5; P1 wood A2; P2 straw A6; P1 wood A3; P2 straw A7; "
        "P1 wood A4; P2 straw A8; P1 forfeit straw",
        Plays({"P1 played": "forfeit"}),
        given={"P1 hand": "straw straw straw straw straw", "free spaces": "0"},
        options={"forfeit": "only-when-stuck"},
    ),
    example(
        "last-card-ends-the-round",
        "round-ends reveal",
        "The cards of P1 and P2 have stayed face down, waiting for P3. As P3 plays, the round ends "
        "and all three are turned up.",
        "P1 straw A1; P2 wood A2; P3 stone A3",
        Plays({"A1": "P1 straw", "A2": "P2 wood", "A3": "P3 stone", "round": "2"}),
        given={"free spaces": "8", "round": "1"},
        players=3,
    ),
    example(
        "draw-after-the-reveal",
        "draw",
        "The round ends, and P1 draws the fire from the top of the pile. Both players hold five "
        "cards again.",
        "P1 straw A1; P2 straw A2",
        Plays({"P1 hand": "straw straw wood wood fire", "P1 pile": "11", "P2 holds": "5"}),
        given={"P1 hand": "straw straw wood wood"},
        header="P1: straw straw straw wood wood fire",
    ),
    example(
        "nothing-left-to-draw",
        "empty-pile",
        "The piles ran out in round 12. Nobody draws after round 13, so round 14 starts with four "
        "cards in each hand.",
        passes(12) + "P1 wood A1; P2 wood A2",
        Plays({"round": "14", "P1 holds": "4", "P2 holds": "4"}),
        given={"P1 pile": "0", "P2 pile": "0"},
    ),
    example(
        "last-cards-end-the-game",
        "end",
        "In round 17 both players put down their last card. It is turned up, and the game is over.",
        passes(16) + "P1 stone A1; P2 straw A2",
        Plays({"A1": "P1 stone", "A2": "P2 straw", "to-move": "none", "winners": "P1"}),
        given={"round": "17"},
    ),
    example(
        "move-after-the-end",
        "end",
        "All 17 rounds have been played, so nobody can play again.",
        passes(16) + "P1 stone A1; P2 straw A2; P1 straw A3",
        Refused(),
    ),
    example(
        "what-everyone-sees",
        "public",
        "P2 knows that P1 has played on A2 and holds four cards. The covered straw on A1 and the "
        "two cards set aside are no secret either.",
        "P1 straw A1; P2 forfeit fire; P1 forfeit stone; P2 wood A1; P1 wood A2",
        Sees(
            1,
            {
                "P1 played": "A2",
                "P1 holds": "4",
                "A1": "P2 wood on P1 straw",
                "P1 aside": "stone",
                "P2 aside": "fire",
            },
        ),
    ),
    example(
        "face-down-card-is-secret",
        "secret",
        "P2 sees a card of P1's on A1, but not what it is or what P1 holds. Stone or lightning, it "
        "would look just the same.",
        "P1 stone A1",
        Sees(1, {"P1 played": "A1", "P1 holds": "4"}, same_after="P1 lightning A1"),
    ),
)
