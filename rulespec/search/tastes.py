"""Which moves are worth trying first, learnt from their classes and the values of their fields."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from rulespec.contract.parts import Policy
from rulespec.core.bounds import classes_of
from rulespec.search.deals import parts_in

kind_of = lru_cache(maxsize=20_000)(classes_of)


@lru_cache(maxsize=20_000)
def _traits(move: Any) -> tuple[str, ...]:
    parts = (f"{name}={value!r}" for name, value in parts_in(move) if name != "seat")
    return f"{move.seat} {type(move).__name__}", *parts


class Tastes:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._tries, self._gains = Counter[str](), Counter[str]()
        self._rates: dict[str, float] = {}

    def note(self, move: Any, has_gained: bool) -> None:
        for trait in _traits(move):
            self._tries[trait] += 1
            self._gains[trait] += has_gained
            self._rates[trait] = (self._gains[trait] + 0.3) / (self._tries[trait] + 1)

    def some(self, moves: Sequence[Any], most: int) -> list[Any]:
        """Some that look best, one of each class, and others at random."""
        random, rates = self._random, self._rates
        pool = random.sample(moves, min(len(moves), 8 * most))
        pool += {type(move): move for move in moves}.values()

        def promise(move: Any) -> float:
            each = [rates.get(trait, 0.3) for trait in _traits(move)]
            return sum(each) / len(each) * min(each)

        liked = sorted(pool, key=promise, reverse=True)[: (most + 1) // 2]
        kinds = list({type(move): move for move in pool[::-1]}.values())
        return list(dict.fromkeys([*liked, *kinds, *pool]))[:most]

    def sparing(self, card: Any, moves: Sequence[Any]) -> Sequence[Any]:
        """Some of the moves that do not spend this card, if there are any."""
        some = self._random.sample(moves, min(len(moves), 20))
        some += {type(move): move for move in moves}.values()
        spent = f"={card!r}"
        return [x for x in some if not any(t.endswith(spent) for t in _traits(x))] or moves


def most_like(move: Any, moves: Sequence[Any]) -> list[Any]:
    """Those that share the most traits with it."""
    traits = set(_traits(move))
    shared = [len(traits.intersection(_traits(each))) for each in moves]
    most = max(shared)
    return [each for each, count in zip(moves, shared, strict=True) if count == most]


def echoing(move: Any, moves: Sequence[Any], random: Random) -> list[Any]:
    """Those that share its traits, as far as any do, taking the traits in a random order."""
    left = [(each, _traits(each)) for each in moves]
    for trait in random.sample(traits := _traits(move), len(traits)):
        left = [each for each in left if trait in each[1]] or left
    return [each for each, _ in left]


def one_sided() -> Policy[Any, Any]:
    """A policy with a fixed order of liking for the classes of move, such as always to discard."""
    liking: dict[type, float] = {}

    def policy(state: Any, moves: Sequence[Any], random: Random) -> Any:
        kinds = dict.fromkeys(map(type, moves))
        for kind in kinds:
            if kind not in liking:
                liking[kind] = random.random()
        liked = max(kinds, key=liking.__getitem__)
        return random.choice([move for move in moves if type(move) is liked])

    return policy
