"""What is known exactly of a small game: the chance of each deal, and how every game ends."""

from collections import defaultdict
from contextlib import suppress
from math import prod
from random import Random
from typing import Any, NoReturn

from attrs import frozen

from rulespec.authoring.dealing import drawn_setup
from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput

MOST_DEALS = 10_000
MOST_WALKED = 50_000
"""The moves that are played in trying to reach every position."""


class _TooManyError(BaseException):
    """Not an `Exception`, which an author's shuffle might swallow."""


class _Scripted(Random):
    """Makes the given choices and then always the first, noting how many there were each time."""

    def __init__(self, script: list[int]) -> None:
        super().__init__(0)
        self._script, self.ranges = script, list[int]()

    def _randbelow(self, count: int) -> int:
        # `shuffle`, `sample`, `choice` and `randint` all draw through this.
        self.ranges.append(count)
        if prod(self.ranges) > MOST_DEALS:
            raise _TooManyError
        if len(self._script) < len(self.ranges):
            self._script.append(0)
        return self._script[len(self.ranges) - 1]

    def random(self, *bits: int) -> NoReturn:
        raise _TooManyError

    getrandbits = random


def every_deal(game: AnyGame, players: int, choices: dict[str, Any]) -> dict[Any, float] | None:
    """Each set-up's chance, by running the deal on every draw. None if there are too many."""
    if not game.is_dealt_from_types:
        return None
    chances: dict[Any, float] = defaultdict(float)
    script: list[int] = []
    while True:
        random = _Scripted(script)
        try:
            with suppress(InvalidInput):  # The real deal would draw again.
                setup = drawn_setup(game, random, 1, players, dict(choices))
                chances[setup] += 1 / prod(random.ranges)
        except _TooManyError:
            return None
        while script and script[-1] + 1 == random.ranges[len(script) - 1]:
            script.pop()
        if not script:
            total = sum(chances.values())
            return {setup: chance / total for setup, chance in chances.items()}
        script[-1] += 1


@frozen
class Endings:
    longest: int
    scores: frozenset[tuple[int, ...]]


def every_ending(game: AnyGame, deals: dict[Any, float]) -> Endings | None:
    """None if the game is too large to walk through, or may go on for ever."""
    states, scores = {game.start(setup) for setup in deals}, set()
    length, left = -1, MOST_WALKED
    while states:
        following = set()
        for state in states:
            if (result := game.outcome(state)) is not None:
                scores.add(tuple(result.scores))
            for move in (x for seat in game.to_move(state) for x in game.list_moves(state, seat)):
                if (left := left - 1) < 0:
                    return None
                following.add(game.rules.resolve(state, move))
        states, length = following, length + 1
    return Endings(length, frozenset(scores))
