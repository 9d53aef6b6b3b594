"""Before the first round."""

from rulespec.book.examples import SetupRefused, Starts
from rulespec.defifoo.book.examples.writing import example

DECK = "7 straw, 5 wood, 3 stone, 1 fire, 1 lightning"

EXAMPLES = (
    example(
        "six-players",
        "players",
        "Six players is a full table. Each is dealt a hand, and any of them may play first.",
        "",
        Starts({"to-move": "P1 P2 P3 P4 P5 P6"}),
        players=6,
    ),
    example(
        "seven-players",
        "players",
        "Seven people want to play. That is one too many, so there is no deal.",
        "",
        SetupRefused(),
        players=7,
    ),
    example(
        "seven-continents",
        "continents",
        "All seven continents are laid out. With eight spaces each, that makes 56 free spaces.",
        "",
        Starts({"continents": "A B C D E F G", "free spaces": "56"}),
        continents=7,
    ),
    example(
        "two-continents",
        "table-size continents",
        "A small table has room for only A and C. Each keeps its own eight spaces, 16 in all.",
        "",
        Starts({"continents": "A C", "free spaces": "16"}),
        continents="A C",
    ),
    example(
        "eight-continents",
        "table-size",
        "A game on eight continents cannot be set up, since there are only seven.",
        "",
        SetupRefused(),
        continents=8,
    ),
    example(
        "same-cards-for-all",
        "deck",
        "P1 and P2 are dealt different hands, but hand and pile together hold the same 17 cards "
        "for each.",
        "",
        Starts(
            {
                "P1 cards": DECK,
                "P2 cards": DECK,
                "P1 hand": "straw wood stone fire lightning",
                "P2 hand": "straw straw straw wood wood",
            }
        ),
        header="P1: straw wood stone fire lightning; P2: straw wood straw wood straw",
    ),
    example(
        "deck-with-two-fires",
        "deck",
        "P1's cards include a second fire in place of the lightning, so the game cannot start.",
        "",
        SetupRefused(),
        header="P1: fire fire",
    ),
    example(
        "ages-declared",
        "age-order",
        "Before the deal, three players agree that P3 is the youngest, then P1, then P2.",
        "",
        Starts({"youngest first": "P3 P1 P2"}),
        players=3,
        header="youngest-first: P3 P1 P2",
    ),
    example(
        "age-left-out",
        "age-order",
        "Three play, but the order of age names only P2 and P1. P3 needs a place in it too.",
        "",
        SetupRefused(),
        players=3,
        header="youngest-first: P2 P1",
    ),
    example(
        "first-hand",
        "deal",
        "P1's shuffle starts wood, straw, fire, straw, stone. Those five are the hand, and the "
        "other twelve stay in the pile.",
        "",
        Starts({"P1 hand": "straw straw wood stone fire", "P1 pile": "12"}),
        header="P1: wood straw fire straw stone",
    ),
)
