"""Which rule, had it gone another way, would make the reference give the port's very state.

The move is run again on copies of the game's functions, so the real ones are never altered.
"""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from types import FunctionType, NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from rulespec.contract.game import AnyGame
from rulespec.core.tracing import Call, Function
from rulespec.core.tuples import replaced
from rulespec.porting.conformance.client import Verdict
from rulespec.porting.vectors.traces import deep_trace, rule_functions

How = Literal["changed", "skipped"]
Change = Callable[[Function, dict[str, Any]], Any]

_MOST_SEATS = 6
_MOST_CALLS = 6
"""Of one function, counting from the last. Searches for a power's use make hundreds."""


def reproducing(verdict: Verdict) -> set[tuple[Function, How]]:
    """The rule functions that could alone account for a wrong next state."""
    question, found = verdict.question, verdict.found or {}
    if question.op != "apply" or "state" not in found or "state" not in verdict.vector.expected:
        return set()
    game = question.codec.game
    run = deep_trace(game, question.answer)
    effects = [call for call in run.calls if call.result is run.result["state"]]
    # The copies are of the standard game's modules, which know nothing of house rules.
    if not effects or game.house_rules:
        return set()
    root, copy = effects[0], _copy_of(game)
    trials: dict[Function, list[tuple[Call, Function | None]]] = {}
    for call, caller in _with_callers(root, None):
        trials.setdefault(call.function, []).append((call, caller))
    return {
        (blamed, how)
        for calls in trials.values()
        for call, caller in calls[-_MOST_CALLS:]
        for blamed, how, every, change in _changes(call, caller)
        if copy.run(root, call, every, change) == found["state"]
    }


def _with_callers(call: Call, caller: Function | None) -> Iterator[tuple[Call, Function | None]]:
    """Each call, with the nearest rule function that led to it."""
    yield call, caller
    for inner in call.calls:
        yield from _with_callers(inner, call.function if call.rules else caller)


def _changes(call: Call, caller: Function | None) -> Iterator[tuple[Function, How, bool, Change]]:
    """Who would be at fault, how, whether in every call of the function, and the change itself."""
    result = call.result
    owner = call.function if call.rules else caller
    if owner is None:
        return
    for other in _other_results(_returns(call.function), result):
        for every in (False, True) if isinstance(result, bool) else (False,):
            yield owner, "changed", every, _returning(other)
    before = next((name for name, v in call.arguments.items() if type(v) is type(result)), None)
    if before is None or isinstance(result, int | tuple | None):
        return
    yield owner, "skipped" if call.rules else "changed", False, lambda _, given: given[before]
    for name, value in call.arguments.items():
        if caller is not None and type(value) is int:
            for number in {0, 1, value - 1, value + 1} - {value, -1}:
                yield caller, "changed", False, _passing(name, number)


@cache
def _returns(function: Function) -> Any:
    return get_type_hints(function).get("return")


def _other_results(annotation: Any, result: Any) -> list[Any]:
    """For a truth, a word, a seat or a pair of them, what else it could have been."""
    parts = get_args(annotation)
    if get_origin(annotation) is tuple:
        return [
            replaced(result, index, other)
            for index, part in enumerate(() if ... in parts else parts)
            for other in _other_results(part, result[index])
        ]
    values: list[Any] = []
    for part in parts or (annotation,):
        if part is bool or part is NoneType:
            values += [False, True] if part is bool else [None]
        elif part is int:
            values += range(_MOST_SEATS)
        elif isinstance(part, type) and issubclass(part, Enum):
            values += list(part)
    return [value for value in values if value is not result]


def _returning(result: Any) -> Change:
    return lambda function, given: result


def _passing(name: str, number: int) -> Change:
    return lambda function, given: function(**given | {name: number})


class _Copy:
    """A game's rule modules over again, each function behind a gate."""

    def __init__(self, game: AnyGame) -> None:
        self._trial: tuple[Call, bool, Change] | None = None
        originals = rule_functions(game)
        spaces = {each.__module__: dict(each.__globals__) for each in originals}
        self._gates = {each: self._gate(each, spaces[each.__module__]) for each in originals}
        for space in spaces.values():
            for name, value in space.items():
                if isinstance(value, FunctionType):
                    space[name] = self._gates.get(value, value)

    def run(self, root: Call, call: Call, every: bool, change: Change) -> Any:
        self._trial = call, every, change
        try:
            return self._gates[root.function](**root.arguments)
        except Exception:  # A changed rule need not leave the others able to run.
            return None

    def _gate(self, original: Function, space: dict[str, Any]) -> Function:
        code = original.__code__
        copy = FunctionType(code, space, None, original.__defaults__, original.__closure__)

        def gate(*arguments: Any, **named: Any) -> Any:
            if self._trial is not None and self._trial[0].function is original:
                call, every, change = self._trial
                given = dict(zip(code.co_varnames, arguments)) | named
                if every or given == call.arguments:
                    return change(copy, given)
            return copy(*arguments, **named)

        return gate


_copy_of = cache(_Copy)
