"""What became of one traced call of a rule's function, in a few words.

The words are made from the call and the function's source, so no game describes its own outcomes.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, get_type_hints

import attrs

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import TupleShape, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.core.options import option_values
from rulespec.core.rules import Objections, rules_of
from rulespec.core.source import Unsupported, definition
from rulespec.core.tracing import Call, Function

_FEW_WORDS, _MANY = 6, 3
"""An enumeration of more members, such as a board's places, is not told apart. Nor are numbers
from `_MANY` up."""
_LONGEST_CODE = 44


class RuleOutcome(NamedTuple):
    """One way in which a function can turn out. A call may have several."""

    rules: tuple[str, ...]
    """The ids of the rules that are declared on the function, the main one first."""
    words: str

    def __str__(self) -> str:
        return f"{self.rules[0]}: {self.words}"


class _Source(NamedTuple):
    rules: tuple[str, ...]
    is_check: bool
    objects: bool
    returns: dict[int, str]
    """By line, the words for each `return`, if there are several."""
    assigned: tuple[str, ...]
    sized: frozenset[str]
    """The parameters that hold a tuple which may be short or long."""
    loops: bool
    option: str | None


def outcomes_of(game: AnyGame, call: Call, is_judging: bool) -> Iterator[RuleOutcome]:
    """While a move or a set-up is being judged, a check passes or refuses."""
    source = _source(call.function)
    main = ", ".join(_main(game, call, source, is_judging)) or "runs"
    yield RuleOutcome(source.rules, main)
    for detail in _details(game, call, source):
        yield RuleOutcome(source.rules, f"{main}; {detail}")


def is_judgement(outcome: RuleOutcome) -> bool:
    return outcome.words.startswith(("passes", "refuses", "allows", "objects"))


def lines_of(function: Function, outcome: RuleOutcome) -> set[int]:
    """The lines of the `return` that an outcome names, if it names one."""
    parts = f"{outcome.words.partition('; ')[0]}, "
    return {line for line, words in _source(function).returns.items() if f"{words}, " in parts}


def _main(game: AnyGame, call: Call, source: _Source, is_judging: bool) -> Iterator[str]:
    result, first = call.result, next(iter(call.arguments.values()), None)
    branch = source.returns.get(call.frame.f_lineno) if call.frame else None
    if source.objects:
        # It only gathers checks, and their outcomes have the detail.
        verb = "object" if result else "allow"
        yield f"{verb}s" if is_judging else f"would {verb}"
        return
    if source.is_check and is_judging:
        yield "passes" if result else "refuses"
    elif _is_step(call):
        if result == first and branch is None:
            yield "changes nothing"
    elif type(result) is tuple and result.count(None) > 0 and len(result) <= _MANY:
        yield f"gives ({', '.join('None' if each is None else '…' for each in result)})"
    elif type(result) is tuple:
        yield f"gives {_amount(len(result), 2)} item{'s' * (len(result) != 1)}"
    elif (word := _word(result)) is not None:
        yield f"gives {word}"
    if branch:
        yield branch
    for name, value in call.arguments.items():
        if type(value) is not int and (word := _word(value)) is not None:
            yield f"{name} is {word}"


def _details(game: AnyGame, call: Call, source: _Source) -> Iterator[str]:
    """Each is an outcome of its own, since their combinations would be too many."""
    for name in sorted(source.sized):
        if isinstance(value := call.arguments[name], tuple) and value:
            yield f"{name} has {_amount(len(value), 2)}"
    local = call.frame.f_locals if call.frame and source.assigned else {}
    for name in source.assigned:
        if local.get(name) not in (None, call.result) and (word := _word(local[name])):
            yield f"{name} is {word}"
    if attrs.has(type(call.result)) and not _is_step(call):
        values = attrs.asdict(call.result, recurse=False)
        if all(type(value) is int for value in values.values()):
            yield from (f"{name} is {_amount(value, 1)}" for name, value in values.items())
    if source.loops and _is_step(call):
        steps = Counter(inner.function.__name__ for inner in call.calls if _is_step(inner))
        yield from (f"calls of {name}: {_amount(count)}" for name, count in steps.items())
    if source.option and _option_matters(game, call, source.option):
        yield "the option matters"


def _is_step(call: Call) -> bool:
    """Whether it gives back what it was given, such as a position, changed or not."""
    kind = type(call.result)
    return attrs.has(kind) and type(next(iter(call.arguments.values()), None)) is kind


def _word(value: Any) -> str | None:
    if isinstance(value, Enum):
        return str(value) if len(type(value)) <= _FEW_WORDS else None
    if type(value) is int:
        return _amount(value)
    return str(value) if value is None or type(value) is bool else None


def _amount(number: int, many: int = _MANY) -> str:
    return "less than 0" if number < 0 else f"{many} or more" if number >= many else str(number)


def _option_matters(game: AnyGame, call: Call, option: str) -> bool:
    """Whether the function answers otherwise under another value of its option."""

    def under(value: Any, choice: str) -> Any:
        change = {option.replace("-", "_"): choice}
        if isinstance(value, game.options_type):
            return attrs.evolve(value, **change)  # type: ignore[misc]
        if isinstance(value, game.state_type | game.setup_type):
            return game.with_options(value, attrs.evolve(game.options_of(value), **change))
        return value

    for choice in option_values(game.options_type).get(option, ()):
        arguments = {name: under(value, choice) for name, value in call.arguments.items()}
        try:
            if call.function(**arguments) != under(call.result, choice):
                return True
        except Exception:  # An author's function need not expect a position of the other value.
            return True
    return False


@cache
def _source(function: Function) -> _Source:
    rules = rules_of(function)
    nodes: list[ast.AST] = []
    hints: dict[str, Any] = {}
    # With no source or no annotations, a function's outcomes are only coarser.
    with suppress(Unsupported):
        nodes = list(ast.walk(definition(function)))  # type: ignore[arg-type]
    with suppress(NameError):
        hints = get_type_hints(function, include_extras=True)
    gives = hints.pop("return", None)
    targets = (each for node in nodes if isinstance(node, ast.Assign) for each in node.targets)
    names = (each.id for each in targets if isinstance(each, ast.Name) and each.id not in hints)
    returns = _return_words(nodes)
    return _Source(
        rules=tuple(rule.id for rule in rules),
        is_check=any(rule.refusal for rule in rules),
        objects=gives == Objections,
        returns={
            line: words
            for node, words in returns.items()
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
        },
        assigned=tuple(dict.fromkeys(names)),
        sized=frozenset(name for name, hint in hints.items() if _may_be_short(hint)),
        loops=any(isinstance(node, ast.For) for node in nodes),
        option=next((rule.option for rule in rules if rule.option), None),
    )


def _may_be_short(hint: Any) -> bool:
    with suppress(InvalidInput):
        shape = shape_of(hint)
        return isinstance(shape, TupleShape) and (shape.length.low or 0) < 2
    return False


def _return_words(nodes: list[ast.AST]) -> dict[ast.Return, str]:
    """Words that tell a function's `return`s apart, less those that the result already tells."""
    returns = sorted((x for x in nodes if isinstance(x, ast.Return)), key=lambda x: x.lineno)
    codes = [_code(node.value) for node in returns]
    return {
        node: f"by `return {code}`"
        + (f" no. {codes[: n + 1].count(code)}" * (codes.count(code) > 1))
        for n, (node, code) in enumerate(zip(returns, codes))
        if len(returns) > 1
        and not (isinstance(node.value, ast.Constant) and codes.count(code) == 1)
    }


def _code(value: ast.expr | None) -> str:
    if isinstance(value, ast.Call) and not value.keywords:
        return f"{ast.unparse(value.func)}(…)"
    code = "" if value is None else ast.unparse(value)
    return code if len(code) <= _LONGEST_CODE else f"{code[:_LONGEST_CODE]}…"
