"""Several games in a row."""

from rulespec.book.examples import InSeries
from rulespec.defifoo.book.examples.writing import example


def taking(first: str, second: str) -> str:
    """A whole game in which P1 and P2 put one house on each of these continents."""
    rounds = max(len(first), len(second))
    moves = [
        f"{seat} straw {theirs[round]}1" if round < len(theirs) else f"{seat} pass"
        for round in range(rounds)
        for seat, theirs in (("P1", first), ("P2", second))
    ]
    return "; ".join([*moves, "..."])


ALL = "A B C D E F G"

EXAMPLES = (
    example(
        "series-won",
        "series",
        "P1 took A, B, C and D in the first game, and takes E, F and G in this one. That makes all "
        "seven, and the series.",
        taking("EFG", "A"),
        InSeries((taking("ABCD", "E"),), {"P1 has won": ALL, "P2 has won": "A E", "winners": "P1"}),
        continents=7,
    ),
    example(
        "series-shared",
        "series-tie",
        "In the first game P1 took A to D, and P2 the rest. This time it is the other way round, "
        "so both complete their seven and they share the series.",
        taking("EFG", "ABCD"),
        InSeries((taking("ABCD", "EFG"),), {"winners": "P1 P2"}),
        continents=7,
    ),
    example(
        "series-on-two-continents",
        "series-on-fewer-continents",
        "The first game of a series is played on C and F alone, and P1 takes both. Only those two "
        "go on P1's list, so the series goes on.",
        taking("CF", ""),
        InSeries((), {"P1 has won": "C F", "winners": "none"}),
        continents="C F",
    ),
    example(
        "game-after-the-series",
        "series-continues",
        "P1 took all seven continents in the first game, which won the series. This second game "
        "cannot be added to it.",
        taking("", "A"),
        InSeries((taking("ABCDEFG", ""),), None),
        continents=7,
    ),
)
