"""The highest or lowest value that a legal game gives a user's measure."""

from contextlib import suppress
from random import Random
from typing import Any

from attrs import evolve

from rulespec.contract.game import AnyGame
from rulespec.core.errors import IllegalMove
from rulespec.core.places import users_line
from rulespec.games import in_force
from rulespec.records import Record, read_kept_record, write_record
from rulespec.search.climbing import Search
from rulespec.search.grading import Grader, Unreadable
from rulespec.search.playing import Budget, Goal
from rulespec.search.shrinking import shrink
from rulespec.symbolic.premises import Vacuous
from rulespec.symbolic.refusals import Refusal
from rulespec.verify.claims.declaring import Claim, Theorem
from rulespec.verify.claims.vetting import place_of
from rulespec.verify.search.goals import FAR, Arguments, Reading
from rulespec.verify.settings import Settings


def settle_by_best_game(
    theorem: Theorem, settings: Settings, earlier: Record | None = None
) -> dict[str, Any]:
    """The fields of the result of a highest or a lowest. A game that was kept ends the search."""
    game, settings = theorem.of, settings.for_claim(theorem)
    target = _Target(game, theorem.claim, theorem.kind == "highest")
    is_as_declared = (settings.players, settings.options) == (theorem.players, theorem.options)
    is_standard = is_as_declared and not game.house_rules and settings.edition_for(game) is None
    found = None
    if earlier:
        found = target.best_in(earlier)
    elif theorem.records and is_standard and not settings.witness:
        with suppress(IllegalMove):
            found = target.best_in(read_kept_record(theorem.records[0], game))
        if found is None:
            return {"status": "failed", "reason": "the kept game no longer shows it"}
    if found is None and earlier:
        return {}
    start = settings.witness and target.offered(evolve(settings.witness, game=game))
    found = found or best_game(game, theorem.claim, target.sign > 0, settings, start=start)
    if found is None:
        return {"reason": f"a game in which it has a value was {settings.not_found}"}
    value, record = found
    shown = {"records": (write_record(record),), "limits": game.notice(record.setup)}
    return {"status": "witnessed", "best": value, **shown}


def best_game(
    game: AnyGame,
    measure: Claim,
    highest: bool,
    settings: Settings,
    *,
    players: int | None = None,
    options: Any = None,
    start: Record | None = None,
) -> tuple[int, Record] | None:
    """The best value found, with a shrunk game that ends on it. None if it never applied.

    The search asks for any value, and then again and again for one better than the last.
    """
    fixed: dict[str, Any] = {
        "players": players or settings.players,
        "options": options or settings.options,
    }
    target = _Target(game, measure, highest)
    goal = Goal(target.distance, cost=target.cost, reads_the_outcome=target.reads_the_outcome)
    budget = Budget(0)
    with in_force(game):
        search = Search(game, goal, budget, edition=settings.edition_for(game), **fixed)
        best, value = start, target.value_of(start) if start else None
        if value is not None:
            target.wanted = value + target.sign
        # One climb cannot be shared between cores, so it takes only about half of the budget.
        for share, is_thrifty in ((0.27, False), (0.54, True)):
            budget.moves, search.is_thrifty = settings.search * share, is_thrifty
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

    def best_in(self, record: Record) -> tuple[int, Record] | None:
        """Its best value in a legal game, and the game up to there."""
        states, moves, reading = list(record.states()), list(record.moves), self._reading
        ends = [len(moves)] if reading.about == ("record",) else range(len(states))
        found = []
        for end in ends:
            first = reading.first(record.setup, moves[:end], states[: end + 1])
            if first and not reading.is_early(states[end]):
                value = self._best(first, reading.further(moves[:end], states[: end + 1], None))
                found += [] if value is None else [(value * self.sign, -end)]
        if not found:
            return None
        value, end = max(found)
        return value * self.sign, Record(record.setup, record.moves[: abs(end)], game=record.game)

    def offered(self, record: Record) -> Record:
        try:
            found = self.best_in(record)
        except IllegalMove as error:
            raise Refusal(f"the record offered is not a legal game: {error}") from None
        if found is None:
            raise Refusal("the record offered is a legal game, but the measure has no value in it")
        return found[1]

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
                some = self._random.sample(tried, min(3, len(tried)))
                graded = dict.fromkeys([*reading.shortlist, *some])
                reach, measure = self._grader.shortfall, reading.claim
                gaps = [reach(measure, self.wanted, self.sign, *first, *x) for x in graded]
                self._is_readable = True
                return (min(gaps, default=FAR) + is_early) or 1
        return short

    def reads_the_outcome(self) -> bool:
        return self._grader.reads_the_outcome

    def cost(self) -> float:
        work, self._reading.work = self._reading.work, 0
        return work + 1.15 * self._grader.cost()
