"""One game in the making: moves are played, taken back and judged, and each is paid for."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import define, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.rules import Objections
from rulespec.record import Record

Distance = Callable[[Any, list[Any], list[Any]], float]
"""Given a set-up, the moves so far and their states (one more), how far the last position is from
showing what is sought. It is 0 once it does. The lists change afterwards, so it must not keep them.
"""


class Spent(Exception):
    """The budget has run out."""


class Found(Exception):
    def __init__(self, record: Record) -> None:
        self.record = record


class DeadEnd(Exception):
    """Under a broken rule or a house rule, this game cannot go on."""


@define
class Budget:
    """How many moves may be tried. Other work is charged as the moves that it is worth."""

    moves: float
    spent: float = 0

    def pay(self, moves: float) -> None:
        if self.spent >= self.moves:
            raise Spent
        self.spent += moves


@frozen
class Goal:
    """What is sought."""

    distance: Distance
    estimate: Distance | None = None
    """A quicker distance, for positions a few moves after the last that `distance` was given."""
    is_met: Callable[[Any, list[Any], list[Any]], bool] | None = None
    """Whether `distance` is 0, if that is quicker to say."""
    cost: Callable[[], float] = lambda: 0
    """The work that these have done since it was last asked, in moves."""
    or_raises: bool = False
    """Whether a legal move on which the rules raise an error is sought too."""
    stress: Distance | None = None
    """Makes what this game lacks count for more in games of its table size, and gives its plain
    distance: that with nothing stressed."""
    reads_the_outcome: Callable[[], bool] = lambda: False
    """Whether `distance` has asked for an outcome, and so is likely to need a finished game."""


@define
class Line:
    """A legal game so far."""

    game: AnyGame
    goal: Goal
    budget: Budget
    setup: Any
    moves: list[Any]
    states: list[Any]

    @classmethod
    def dealt(cls, game: AnyGame, goal: Goal, budget: Budget, setup: Any) -> "Line":
        """The set-up must be valid."""
        budget.pay(1)
        return cls(game, goal, budget, setup, [], [game.rules.deal(setup)])

    def cut(self, length: int) -> "Line":
        """A copy of its first moves."""
        moves, states = self.moves[:length], self.states[: length + 1]
        return Line(self.game, self.goal, self.budget, self.setup, moves, states)

    def redealt(self, setup: Any) -> "Line":
        """As many of its moves as are legal from another set-up."""
        line = Line.dealt(self.game, self.goal, self.budget, setup)
        for move in self.moves:
            if not line.allows(move):
                break
            line.play(move)
        return line

    def record(self, *more: Any) -> Record:
        return Record(self.setup, (*self.moves, *more), game=self.game)

    def to_move(self) -> Sequence[int]:
        seats: Sequence[int] = _or_dead_end(self.game.rules.to_move, self.states[-1])
        return seats

    def faults(self, move: Any) -> Objections:
        """The checks that the move fails."""
        return _or_dead_end(self.game.rules.objections, self.states[-1], move) or ()

    def allows(self, move: Any) -> bool:
        return not self.faults(move)

    def legal_moves(self, seat: int) -> Sequence[Any]:
        moves: Sequence[Any] = _or_dead_end(self.game.list_moves, self.states[-1], seat)
        if not moves:
            raise DeadEnd
        self.budget.pay(3 + len(moves) / 40)
        return moves

    def play(self, move: Any) -> None:
        """The move must be legal."""
        self.budget.pay(1)
        try:
            self.states.append(self.game.rules.resolve(self.states[-1], move))
        except Exception:
            if self.goal.or_raises:
                raise Found(self.record(move)) from None
            raise DeadEnd from None
        self.moves.append(move)

    def take_back_to(self, length: int) -> None:
        del self.moves[length:], self.states[length + 1 :]

    def judge(self, roughly: bool = False) -> float:
        """Its distance. Raises `Found` if that is 0."""
        goal = self.goal
        distance = goal.estimate if roughly and goal.estimate else goal.distance
        found = distance(self.setup, self.moves, self.states)
        self.budget.spent += goal.cost() + 0.5
        if found <= 0:
            raise Found(self.record())
        return found

    def glance(self) -> None:
        """Raises `Found` if its distance is 0."""
        if self.goal.is_met is None:
            self.judge()
            return
        is_met = self.goal.is_met(self.setup, self.moves, self.states)
        self.budget.spent += self.goal.cost()
        if is_met:
            raise Found(self.record())


def _or_dead_end(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception:
        raise DeadEnd from None
