"""The highest or lowest value that a legal game gives a user's measure."""

from contextlib import suppress
from random import Random
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.core.places import users_line
from rulespec.games import in_force
from rulespec.records import Record
from rulespec.search.climbing import Search
from rulespec.search.grading import Grader, Unreadable
from rulespec.search.playing import Budget, Goal
from rulespec.search.shrinking import shrink
from rulespec.symbolic.premises import Vacuous
from rulespec.symbolic.refusals import Refusal
from rulespec.verify.claims.declaring import Claim
from rulespec.verify.claims.vetting import place_of
from rulespec.verify.search.goals import FAR, Arguments, Reading
from rulespec.verify.settings import Settings


def best_game(
    game: AnyGame,
    measure: Claim,
    highest: bool,
    settings: Settings,
    *,
    players: int | None = None,
    options: Any = None,
) -> tuple[int, Record] | None:
    """The best value found, with a shrunk game that ends on it. None if it never applied.

    The search asks for any value, and then again and again for one better than the last.
    """
    fixed: dict[str, Any] = {
        "players": players or settings.players,
        "options": options or settings.options,
    }
    target = _Target(game, measure, highest)
    goal, budget = Goal(target.distance, cost=target.cost), Budget(settings.search * 0.9)
    with in_force(game):
        search = Search(game, goal, budget, edition=settings.edition_for(game), **fixed)
        best = None
        while found := search.run([best] if best else []):
            best, value = found, target.value_of(found)
            assert value is not None
            target.wanted = value + target.sign
        if best is None or target.wanted is None:
            return None
        target.wanted -= target.sign
        best = shrink(best, goal, min(settings.search * 0.1, 80_000), **fixed)
        value = target.value_of(best)
    assert value is not None
    return value, best


class _Target:
    """A game in which the measure is `wanted` or better. At first any value will do."""

    def __init__(self, game: AnyGame, measure: Claim, highest: bool) -> None:
        self.wanted: int | None = None
        self.sign = 1 if highest else -1
        self._reading, self._grader, self._random = Reading(game, measure), Grader(game), Random(0)
        self._is_readable = True
        if not self._reading.about or self._reading.about == ("records",):
            subjects = "'state', 'before, move, after' or 'record'"
            raise Refusal(f"{place_of(measure)}: a measure must take {subjects} first")

    def value_of(self, record: Record) -> int | None:
        """By the user's own function, at the end of the record as the real code replays it."""
        reading, moves, states = self._reading, list(record.moves), list(record.states())
        is_whole = reading.about == ("record",)
        first = (record,) if is_whole else reading.first(record.setup, moves, states)
        assert first
        return self._best(first, [*reading.further(moves, states, None), *reading.shortlist])

    def _best(self, first: Arguments, tried: list[Arguments]) -> int | None:
        values = [(self._value(*first, *rest), rest) for rest in tried]
        found = [(value * self.sign, rest) for value, rest in values if value is not None]
        if not found:
            return None
        value, rest = max(found, key=lambda each: each[0])
        self._reading.shortlist = [rest]
        return value * self.sign

    def _value(self, *arguments: Any) -> int | None:
        measure = self._reading.claim
        try:
            value = measure(*arguments)
        except Vacuous:
            return None
        except Exception as error:
            where, what = users_line(error) or place_of(measure), type(error).__name__
            raise Refusal(f"{where}: on a legal game it raises {what}: {error}") from None
        if value is not None and (not isinstance(value, int) or isinstance(value, bool)):
            wrong = f"a measure returns a whole number or None, not {value!r}"
            raise Refusal(f"{place_of(measure)}: {wrong}")
        return None if value is None else int(value)

    def distance(self, setup: Any, moves: list[Any], states: list[Any]) -> float:
        reading = self._reading
        if (first := reading.first(setup, moves, states)) is None:
            return FAR
        tried, is_early = reading.further(moves, states, self._random), reading.is_early(states[-1])
        value = None if is_early else self._best(first, tried)
        reading.work += 0.3 * len(tried)
        short = FAR
        if value is not None:
            short = 0 if self.wanted is None else (self.wanted - value) * self.sign
        if short <= 0:
            return 0
        if self._is_readable:
            self._is_readable = False
            with suppress(Unreadable):
                graded = [*reading.shortlist, *self._random.sample(tried, min(3, len(tried)))]
                reach, measure = self._grader.shortfall, reading.claim
                gaps = [reach(measure, self.wanted, self.sign, *first, *x) for x in {*graded}]
                self._is_readable = True
                return (min(gaps, default=FAR) + is_early) or 1
        return short

    def cost(self) -> float:
        work, self._reading.work = self._reading.work, 0
        return work + 1.15 * self._grader.cost()
