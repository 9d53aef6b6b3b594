"""Who wins a continent, and the game. Once the houses stand, everyone forfeits to the end."""

from rulespec.book.examples import Plays
from rulespec.defifoo.book.examples.writing import example

EXAMPLES = (
    example(
        "covered-and-burnt-houses",
        "top-house-counts",
        "P1 built on A1 and A2, but the first is covered and the second burnt. Only P2's wood on "
        "A1 counts, so P2 takes the continent by one house to none.",
        "P1 straw A1; P2 pass; P1 straw A2; P2 wood A1; P1 pass; P2 fire A2; ...",
        Plays({"A houses": "0 1", "A goes to": "P2"}),
    ),
    example(
        "two-straws-beat-a-stone",
        "most-houses",
        "P2 has two straw houses and P1 one of stone. Two is more than one, so P2 takes A.",
        "P1 stone A1; P2 straw A2; P2 straw A3; ...",
        Plays({"A houses": "1 2", "A goes to": "P2"}),
    ),
    example(
        "stone-breaks-a-tie",
        "stronger-houses",
        "Each has two houses: two of wood for P1, a stone and a straw for P2. Stone is compared "
        "first, so P2 takes A.",
        "P1 wood A1; P2 stone A3; P1 wood A2; P2 straw A4; ...",
        Plays({"A houses": "2 2", "A goes to": "P2"}),
    ),
    example(
        "wood-breaks-a-tie",
        "stronger-houses",
        "Each has two houses, one of them stone. P2's other is wood and P1's only straw, so P2 "
        "takes A.",
        "P1 stone A1; P2 stone A3; P1 straw A2; P2 wood A4; ...",
        Plays({"A houses": "2 2", "A goes to": "P2"}),
    ),
    example(
        "age-breaks-a-tie",
        "youngest-wins-tie",
        "Each has one wood house. P2 is the younger, and takes A.",
        "P1 wood A1; P2 wood A2; ...",
        Plays({"A houses": "1 1", "A goes to": "P2"}),
        header="youngest-first: P2 P1",
    ),
    example(
        "youngest-is-not-tied",
        "youngest-of-the-tied",
        "P1 and P2 are tied with one wood house each. P3 is the youngest but has no house here, so "
        "A goes to P2, the younger of those two.",
        "P1 wood A1; P2 wood A2; ...",
        Plays({"A houses": "1 1 0", "A goes to": "P2"}),
        players=3,
        header="youngest-first: P3 P2 P1",
    ),
    example(
        "two-continents-to-one",
        "most-continents",
        "P1 has three houses, all around A. P2 has just one on B and one on C, and wins by two "
        "continents to one.",
        "P1 stone A1; P2 straw B1; P1 stone A2; P2 straw C1; P1 stone A3; ...",
        Plays({"scores": "1 2", "winners": "P2"}),
        continents=3,
    ),
)
