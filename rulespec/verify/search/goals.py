"""A claim as the goal of a search: whether a game shows it, and how near a game comes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from random import Random
from typing import Any

from attrs import field, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import Shape, shape_of
from rulespec.records import Record
from rulespec.search.grading import Grader, Unreadable
from rulespec.search.playing import Goal
from rulespec.symbolic.premises import Vacuous
from rulespec.verify.claims.declaring import Claim, Ghost, Theorem, classes_of_move, subject
from rulespec.verify.search.arguments import AtHand, is_listed, parts_of
from rulespec.verify.search.auditing import at_hand, breach, further_shapes, proved
from rulespec.verify.search.playing import is_shown

Arguments = tuple[Any, ...]

FAR = 100.0
"""The distance of a position that a claim says nothing about."""
_MOST_TRIED = 128
"""How many combinations of further arguments a claim is run on at one position."""
_MOST_GRADED = 12
_SHORTLIST = 3
"""How many of them are graded, and how many of the nearest are followed to the next moves."""
_LIGHTEST, _HEAVIEST = 0.3, 6
"""The limits of a condition's weight."""


@frozen
class _Played(Record):
    """A record whose positions are known already."""

    known: Sequence[Any] = field(kw_only=True, eq=False, repr=False)

    def states(self) -> Iterator[Any]:
        return iter(self.known)


class Reading:
    """What one function is given at the last position of a game."""

    def __init__(
        self, game: AnyGame, claim: Claim, rest: Arguments = (), ghost: Ghost | None = None
    ) -> None:
        self.game, self.claim, self.ghost = game, claim, ghost
        self.about = subject(claim)
        self.makes_up = True
        """Whether it tries illegal moves, and values that the position does not hold."""
        self.shortlist: list[Arguments] = []
        self.has_a_leader = False
        """Whether the first of them is well ahead of all other values, and so mostly enough."""
        self._classes = classes_of_move(claim) if "move" in self.about else ()
        shapes = () if rest else further_shapes(claim)
        self._history: Shape | None = shapes[0] if ghost else None
        self._shapes = shapes[1:] if ghost else shapes
        self._listed: list[Arguments] | None = None
        if all(map(is_listed, self._shapes)) or not any(map(parts_of, self._shapes)):
            pools = [AtHand().values(each) for each in self._shapes]
            if prod(map(len, pools)) <= 100 * _MOST_TRIED:
                self._listed = [rest] if rest else list(product(*pools))
        of_moves = parts_of(shape_of(game.move_type)) - parts_of(shape_of(game.state_type))
        self.takes_a_move = self.about == ("state",) and any(
            parts_of(each) & of_moves for each in self._shapes
        )
        self._pasts: dict[Arguments, list[tuple[Any, Any]]] = {}
        self.work = 0.0
        """In moves, since it was last set to 0."""

    def first(self, setup: Any, moves: list[Any], states: list[Any]) -> Arguments | None:
        """The arguments that its subject names, or None if it says nothing of this position."""
        if self.about == ("state",):
            return (states[-1],)
        if self.about == ("record",):
            return (_Played(setup, tuple(moves), game=self.game, known=tuple(states)),)
        if moves and isinstance(moves[-1], self._classes):
            return states[-2], moves[-1], states[-1]
        return None

    def is_early(self, state: Any) -> bool:
        """A claim about a record is about a whole game, though part of one can come near."""
        return self.about == ("record",) and bool(self.game.rules.to_move(state))

    def further(
        self, moves: list[Any], states: list[Any], random: Random | None
    ) -> list[Arguments]:
        """Values for the other parameters: a sample of them, or with no `random` all at hand."""
        if self._listed is not None:
            is_all = random is None or len(self._listed) <= _MOST_TRIED
            return (
                self._listed if is_all or not random else random.sample(self._listed, _MOST_TRIED)
            )
        state, more = states[-1], list[Any]()
        if self.takes_a_move:
            with suppress(Exception):  # Under a broken rule.
                more = list(self.game.legal_moves(state))
                if self.makes_up and not random:
                    more += self.game.notation.expressible_moves(state)
            more = random.sample(more, min(len(more), 24)) if random else more
        latest = (states[-2], moves[-1], state) if moves else (state, None, None)
        values = (
            at_hand(*latest, *more) if "move" in self.about else at_hand(state, None, None, *more)
        )
        self.work += 25
        if random is None:
            return list(values.every(self._shapes))
        return list(values.some(self._shapes, _MOST_TRIED // 4, 8 * self.makes_up, random))

    def with_history(self, rest: Arguments, moves: list[Any], states: list[Any]) -> Arguments:
        """With the ghost's value in front, if there is one. Raises if the ghost does."""
        if self.ghost is None or self._history is None:
            return rest
        if len(self._pasts) > _MOST_TRIED:
            self._pasts.clear()
        past = self._pasts.setdefault(rest, [])
        while past and (len(past) > len(states) or past[-1][0] is not states[len(past) - 1]):
            past.pop()
        for index in range(len(past), len(states)):
            history = past[-1][1] if past else AtHand(states[0]).made_up(self._history, Random(0))
            # Where a ghost's premise fails the claim must hold of any history, so of this one.
            with suppress(Vacuous):
                if index:
                    step = states[index - 1], moves[index - 1], states[index]
                    history = self.ghost.update(history, *step, *rest)
                else:
                    history = self.ghost.start(states[0], *rest)
            past.append((states[index], history))
            self.work += 0.3
        return past[-1][1], *rest


class Sought:
    """A game that answers a question, is a witness, or breaks a claim or a belief."""

    def __init__(self, theorem: Theorem, rest: Arguments = ()) -> None:
        self.theorem, game = theorem, theorem.of
        self._wanted = theorem.kind in ("question", "witness")
        self.readings = [
            Reading(game, claim, rest, theorem.ghost if claim is theorem.claim else None)
            for claim in (theorem.claim, *theorem.also)
            if subject(claim)
        ]
        # A game that breaks one of the game's own theorems must also fail `replay --check`.
        for each in (
            self.readings if theorem.expected == "proved" and theorem in proved(game) else ()
        ):
            each.makes_up = False
        self._grader, self._random = Grader(game), Random(0)
        self._unreadable: set[Reading] = set()
        self._hits: dict[Reading, Arguments] = {}
        self._work, self._per_run = 0.0, 1.0
        self._weights: defaultdict[int, dict[str, float]] = defaultdict(dict)
        """By table size."""
        self.goal = Goal(
            distance=self._distance,
            estimate=self._estimate,
            is_met=self._is_met,
            cost=self._cost,
            or_raises=theorem.rechecks,
            stress=self._stress,
            reads_the_outcome=lambda: self._grader.reads_the_outcome,
        )

    def shown_by(self, record: Record) -> tuple[Claim, Arguments] | None:
        """The function and further arguments that show it at the end of a replayed record."""
        return self.shown_at(record.setup, list(record.moves), list(record.states()))

    def shown_at(
        self, setup: Any, moves: list[Any], states: list[Any]
    ) -> tuple[Claim, Arguments] | None:
        for reading in self.readings:
            first = reading.first(setup, moves, states)
            if first is None or reading.is_early(states[-1]):
                continue
            if reading.about == ("record",):
                first = (Record(setup, tuple(moves), game=reading.game),)
            hit = [self._hits[reading]] if reading in self._hits else []
            for rest in (*reading.further(moves, states, None), *hit):
                if self._shows(reading, first, rest, moves, states):
                    return reading.claim, rest
        return None

    def _shows(self, reading: Reading, first: Arguments, rest: Arguments, *game: list[Any]) -> bool:
        """What the user's own function says."""
        try:
            arguments = *first, *reading.with_history(rest, *game)
        except Exception:  # As for the prover, a claim whose ghost raises is false.
            return True
        if self.theorem.expected == "proved":
            return breach(self.theorem, reading.claim, arguments) is not None
        return is_shown(self.theorem, *arguments)

    def _distance(self, setup: Any, moves: list[Any], states: list[Any]) -> float:
        return min((self._near(x, setup, moves, states, False) for x in self.readings), default=FAR)

    def _estimate(self, setup: Any, moves: list[Any], states: list[Any]) -> float:
        return min((self._near(x, setup, moves, states, True) for x in self.readings), default=FAR)

    def _stress(self, setup: Any, moves: list[Any], states: list[Any]) -> float:
        """A condition is lacking if the distance grows with its weight."""
        distance = self._distance(setup, moves, states)
        weights, changed = self._weights[self.theorem.of.player_count(setup)], {}
        for condition, weight in list(weights.items()):
            weights[condition] = weight * 1.01
            is_lacking = self._estimate(setup, moves, states) > distance
            weights[condition] = weight
            moved = weight * (2.5 if is_lacking else 0.7)
            changed[condition] = min(max(moved, _LIGHTEST), _HEAVIEST)
        weights.clear()
        plain = self._distance(setup, moves, states)
        weights.update(changed)
        return plain

    def _near(
        self, reading: Reading, setup: Any, moves: list[Any], states: list[Any], is_rough: bool
    ) -> float:
        if (first := reading.first(setup, moves, states)) is None:
            return FAR
        self._grader.weights = self._weights[self.theorem.of.player_count(setup)]
        random, is_early = self._random, reading.is_early(states[-1])
        tried = reading.further(moves, states, random)
        graded = tried
        if len(tried) > _SHORTLIST:
            fresh = random.sample(tried, min(len(tried), 1 if is_rough else _MOST_GRADED))
            graded = list(dict.fromkeys([*reading.shortlist, *fresh]))
            if is_rough and reading.has_a_leader and random.random() < 0.9:
                graded = reading.shortlist[:1]
        gaps = [self._gap(reading, first, rest, moves, states) for rest in graded]
        if not is_rough:
            order = sorted(range(len(gaps)), key=gaps.__getitem__)
            reading.shortlist = [graded[index] for index in order[:_SHORTLIST]]
            is_whole = 1 < len(tried) <= _MOST_GRADED
            reading.has_a_leader = is_whole and gaps[order[0]] + 1 <= gaps[order[1]]
        nearest = min(gaps, default=FAR)
        if is_early:
            return nearest + 1
        is_ruled_out = is_rough and graded is tried and reading not in self._unreadable
        if is_ruled_out and 0 < nearest < Grader.RAISED:
            return nearest
        tried = [*tried, *(rest for rest, gap in zip(graded, gaps) if not gap)]
        return 0 if self._any_shows(reading, first, tried, moves, states) else nearest or 1

    def _is_met(self, setup: Any, moves: list[Any], states: list[Any]) -> bool:
        for reading in self.readings:
            if not reading.is_early(states[-1]) and (first := reading.first(setup, moves, states)):
                tried = reading.further(moves, states, self._random)
                if self._any_shows(reading, first, tried, moves, states):
                    return True
        return False

    def _any_shows(
        self, reading: Reading, first: Arguments, tried: list[Arguments], *game: list[Any]
    ) -> bool:
        self._work += len(tried) * self._per_run
        for rest in tried:
            if self._shows(reading, first, rest, *game):
                self._hits[reading] = rest
                return True
        return False

    def _gap(self, reading: Reading, first: Arguments, rest: Arguments, *game: list[Any]) -> float:
        if reading in self._unreadable:
            return 1
        try:
            arguments = *first, *reading.with_history(rest, *game)
            gap = self._grader.distance(reading.claim, self._wanted, *arguments)
        except Unreadable:
            self._unreadable.add(reading)
            self._per_run = 1
            return 1
        except (Exception, SystemExit):  # The claim itself is then run, and says where.
            return 0
        work = self._grader.cost()
        self._work += work
        self._per_run = 0.05 + work / 8
        return gap

    def _cost(self) -> float:
        work, self._work = self._work + sum(each.work for each in self.readings), 0
        for each in self.readings:
            each.work = 0
        return work
