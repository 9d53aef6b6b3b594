"""The branch distance of a function: how near its own comparisons came to giving another answer.

It runs rewritten copies of the function, and of the helpers and rules that it calls. The copies
only guide a search. Whether a game shows something is for the real function to say.
"""

import builtins
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import EnumType
from functools import cache
from types import FunctionType, MethodType
from typing import Any

import attrs

from rulespec.contract.game import AnyGame, Game
from rulespec.core.bounds import Shape, TupleShape, per_seat_field, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.core.source import Unsupported, definition
from rulespec.search import nearness
from rulespec.search.nearness import BUILT_INS, UNKNOWN, gap_of, negated
from rulespec.search.rewriting import rewritten
from rulespec.symbolic.premises import assume

_WORK_A_MOVE = 45
"""How many comparisons and calls take about as long as a move."""
_CALL = 8
"""The work of calling a copy, and of merging what its branches give."""
_SLOWER = 25
"""How many times slower a copy is than its function."""
_COSTLY = 2_500
"""The work in one run past which finer guidance is not worth its time."""
_MOST_WORK = 500_000
"""In one run of a function. A branch that is never really taken may be endless."""
_PURE = {"builtins", "math", "operator", "_operator", "itertools", "collections", "attr", "attrs"}
_IMPURE = {
    *(builtins.open, builtins.exec, builtins.eval, builtins.input, builtins.breakpoint),
    *(builtins.setattr, builtins.delattr, builtins.__import__),
}
_GAME_COSTS = {"legal_moves": 5, "apply": 1, "view": 1}
"""In moves."""


class Unreadable(BaseException):
    """The function cannot be graded. It is not an `Exception`, which the copies would swallow."""


class Grader:
    RAISED = 5 * UNKNOWN
    """The distance of a function that raises an error."""

    def __init__(self, game: AnyGame) -> None:
        seats = per_seat_field(game.state_type)
        shape = getattr(shape_of(game.state_type), "fields", {}).get(seats)
        self._player = getattr(shape and shape.item, "cls", None)
        self._work = self._limit = self._charged = 0.0
        self._unmet = 0.0
        self.weights: dict[str, float] = {}
        """What the gap of each condition in a claim is multiplied by. It adds those it meets."""
        self.reads_the_outcome = False
        self._claims: set[Any] = set()
        self._outcome = game.rules.outcome
        self._uses: defaultdict[Any, list[float]] = defaultdict(list)
        """By function, the work of each of its calls in this run."""
        self._callees: dict[Any, Any] = {**BUILT_INS, assume: self._assume, len: self._length}

    def run(self, function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
        """The gaps of the premises that failed, and the result as it would be, or `FAILED`."""
        began = self._work
        self._unmet, self._limit = 0, began + _MOST_WORK
        self._uses.clear()
        try:
            result = self.callee(function)(*arguments)
        except Exception:
            result = nearness.FAILED
        if self._work - began > _COSTLY:
            self._economise()
        return self._unmet, result

    def _economise(self) -> None:
        """From now on, run as it is the costliest of the functions that were called many times."""
        many = {each: uses for each, uses in self._uses.items() if len(uses) >= 5}
        function = max(many, key=lambda each: sum(many[each]), default=None)
        if function and sum(many[function]) > _COSTLY / 2:
            work = sum(many[function]) / len(many[function])
            self._callees[function] = self._paid(function, work / _SLOWER)

    def _paid(self, function: Callable[..., Any], work: float) -> Callable[..., Any]:
        def paid(*arguments: Any, **keywords: Any) -> Any:
            self.pay(work)
            return function(*arguments, **keywords)

        return paid

    def distance(self, function: Callable[..., Any], wanted: bool, *arguments: Any) -> float:
        """How far the function is from meeting its premises and giving `wanted`."""
        self._claims.add(function)
        unmet, result = self.run(function, *arguments)
        if result is nearness.FAILED:
            return unmet + self.RAISED
        return unmet + (0 if bool(result) is wanted else gap_of(result))

    def shortfall(
        self, function: Callable[..., Any], wanted: int | None, sign: int, *arguments: Any
    ) -> float:
        """How far it is from giving a number that is `wanted` or beyond, the way `sign` points."""
        unmet, result = self.run(function, *arguments)
        if type(result) is nearness.Nothing:
            unmet, result = unmet + gap_of(result), nearness.as_it_would_be(result)
        if not isinstance(result, int):
            return unmet + self.RAISED
        if wanted is None:
            return unmet
        is_short = nearness.less(result, wanted) if sign > 0 else nearness.less(wanted, result)
        return unmet + (gap_of(is_short) if is_short else 0)

    def cost(self) -> float:
        """The work done since this was last asked, in moves."""
        new, self._charged = self._work - self._charged, self._work
        return new / _WORK_A_MOVE

    # What follows is called by the copies.

    def pay(self, work: float) -> None:
        self._work += work
        if self._work > self._limit:
            raise Unreadable

    def weighed(self, condition: str, value: Any) -> Any:
        if type(value) is not bool and type(value) is not nearness.Truth:
            return value
        if (weight := self.weights.setdefault(condition, 1)) == 1:
            return value
        return (nearness.TRUE if value else nearness.FALSE)[weight * gap_of(value)]

    def each(self, items: Iterable[Any], work: int) -> Iterable[Any]:
        if not isinstance(items, tuple | list | range):
            items = tuple(itertools.islice(items, _MOST_WORK))
        self.pay(len(items) * work)
        return items

    def callee(self, function: Any) -> Any:
        kind = type(function)
        if kind is not FunctionType and kind is not MethodType:
            owner = getattr(function, "__self__", builtins)
            if type(owner) in _VALUES:  # A new object each time, so not worth remembering.
                return function
        elif kind is FunctionType and function.__code__.co_filename == _FILE:
            return function
        try:
            return self._callees[function]
        except KeyError:
            found = self._for(function)
            if len(self._callees) < 10_000 and (kind is not MethodType or found is not function):
                self._callees[function] = found
            return found

    def _length(self, items: Any) -> Any:
        """No move changes how many play, so a game of another size is far from the goal."""
        is_table = type(items) is tuple and items and type(items[0]) is self._player
        return nearness.rigid(len(items)) if is_table else nearness.length(items)

    def _assume(self, premise: object) -> None:
        if not premise:
            self._unmet += gap_of(premise)

    def _for(self, function: Any) -> Any:
        self.reads_the_outcome |= function is self._outcome
        if isinstance(function, MethodType):
            if isinstance(function.__self__, Game):
                return self._of_game(function.__self__, function)
            inner = self.callee(function.__func__)
            return function if inner is function.__func__ else MethodType(inner, function.__self__)
        function = getattr(function, "__wrapped__", function) if _is_cached(function) else function
        package, _, inside = (getattr(function, "__module__", None) or "builtins").partition(".")
        if isinstance(function, EnumType) or (isinstance(function, type) and attrs.has(function)):
            return function
        if (package in _PURE and function not in _IMPURE) or package == "functools":
            return function
        is_ours = package == "rulespec"
        if is_ours and inside.partition(".")[0] in ("core", "records", "search", "symbolic"):
            return function
        try:
            return self._remembering(function, self._copy(function))
        except (Unsupported, SyntaxError):
            if is_ours:
                return function
            raise Unreadable from None

    def _copy(self, function: Any) -> Any:
        if not isinstance(function, FunctionType):
            raise Unsupported("not a function")
        scope: dict[str, Any] = {}
        free = function.__code__.co_freevars
        exec(_compiled(definition(function), free, function in self._claims), scope)
        make = FunctionType(scope["make"].__code__, function.__globals__)
        copy = make(nearness, self, *(each.cell_contents for each in function.__closure__ or ()))
        copy.__defaults__, copy.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
        return copy

    def _remembering(self, function: Any, copy: Callable[..., Any]) -> Callable[..., Any]:
        """Most of a position is the very same objects as in the last, and so gives the same."""
        known: dict[tuple[int, ...], tuple[Any, Any]] = {}
        # What a claim gives turns on the weights too.
        credit, depth = 0 if function in self._claims else 200, 0

        def call(*arguments: Any, **keywords: Any) -> Any:
            nonlocal credit, depth
            is_worth_it = credit > 0 and not keywords
            if is_worth_it and (found := known.get(tuple(map(id, arguments)))):
                credit += 3
                self._work += 1
                return found[0]
            unmet, began = self._unmet, self._work
            if depth > 3:  # A copy would go on past the last case of its recursion.
                raise Unreadable
            depth += 1
            self._work += _CALL
            try:
                result = copy(*arguments, **keywords)
            finally:
                depth -= 1
            self._uses[function].append(self._work - began)
            if not is_worth_it:
                return result
            credit -= 1
            is_plain = unmet == self._unmet and not isinstance(result, Iterator | list | dict | set)
            if is_plain and all(_is_built_by_play(each.__class__) for each in arguments):
                if len(known) > 2_000:
                    known.clear()
                # The arguments are kept, so that their ids stay theirs.
                known[tuple(map(id, arguments))] = result, arguments
            return result

        return call

    def _of_game(self, game: Any, method: Any) -> Any:
        name, rules = method.__name__, game.rules
        if name in ("outcome", "to_move"):
            return self.callee(getattr(rules, name))
        if name == "is_legal":
            return lambda state, move: negated(rules.objections(state, move))
        return self._paid(method, _GAME_COSTS.get(name, 0.2) * _WORK_A_MOVE)


_FILE = "<graded>"
_VALUES = {tuple, list, str, dict, set, frozenset, nearness.KeptTuple, nearness.KeptList}


@cache
def _is_built_by_play(kind: Any) -> bool:
    """Equal cards or moves may or may not be one object, as earlier work has left the caches.

    Remembering them by identity would make the cost of a search, and so its course, vary.
    """
    if attrs.has(kind):
        return any(isinstance(each, TupleShape) for each in _fields(kind))
    return kind in (tuple, int, bool, type(None)) or isinstance(kind, EnumType)


def _fields(kind: type) -> Iterable[Shape]:
    try:
        return getattr(shape_of(kind), "fields", {}).values()
    except (InvalidInput, NameError):
        return ()


def _is_cached(function: Any) -> bool:
    return hasattr(function, "cache_info")


@cache
def _compiled(node: Any, free: tuple[str, ...], is_claim: bool) -> Any:
    return compile(rewritten(node, free, is_claim), _FILE, "exec", dont_inherit=True)
