"""A term as an SMT-LIB script that asks whether it can be true."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from rulespec.symbolic.integers import definition
from rulespec.symbolic.terms import Bool, Int, Term, table


class _Line(NamedTuple):
    """A term's declaration, at depth 0, or its binding. A negation has neither: it is inlined."""

    parts: tuple[Term, ...]
    depth: int
    text: str
    known: tuple[str, ...]


# Problems share most of their terms, so each is spelt once: with summaries, and without.
_lines = {True: table(), False: table()}


def subterms(root: Bool, summarised: bool = False) -> list[Term]:
    """Every term under the root, but for negations."""
    return list(_lines_under(root, summarised, {}))


def _lines_under(root: Bool, summarised: bool, instead: Mapping[Term, Int]) -> dict[Term, _Line]:
    if not isinstance(root, Term):
        return {}
    lines = _lines[summarised]
    waiting = [_unnegated(root)]
    found = {waiting[0]: _line(waiting[0], summarised)}
    for term in waiting:
        if term in instead:
            found[term] = _replaced(term, instead[term], summarised)
        for part in found[term][0]:
            if part not in found:
                found[part] = lines[part]
                waiting.append(part)
    return found


def _replaced(term: Term, by: Int, summarised: bool) -> _Line:
    """`by` is a sum of variables and of the term's own parts, or is one of those."""
    depth = _line(term, summarised).depth
    if not isinstance(by, Term):
        return _Line((), depth, f"(t{term.number} {_name(by)})", ())
    line = _line(by, summarised)
    if by.op != "sum":
        return _Line((by,), depth, f"(t{term.number} {_name(by)})", ())
    return _Line(line.parts, depth, f"(t{term.number} {_expression(by)})", line.known)


def _unnegated(term: Term) -> Term:
    inner: Term = term.args[0] if term.op == "not" else term
    return inner


def _line(term: Term, summarised: bool) -> _Line:
    lines = _lines[summarised]
    if term not in lines:
        if term.op == "variable" or (summarised and term.op == "summary"):
            lines[term] = _Line((), 0, "\n".join(_declaration(term)), ())
        else:
            parts = _parts(term)
            depth = max([(lines.get(x) or _line(x, summarised))[1] for x in parts], default=0)
            # Said outright, the bounds of a summand spare the solver trying each of its options.
            summands = parts if term.op == "sum" else ()
            known = [each for x in summands if x.op == "choose" for each in _bounds(x)]
            text = f"(t{term.number} {_expression(term)})"
            lines[term] = _Line(parts, depth + 1, text, tuple(known))
    line: _Line = lines[term]
    return line


def _parts(term: Term) -> tuple[Term, ...]:
    if term.op == "sum":
        return tuple([part for _, part in term.args[1:]])
    parts = (definition(term),) if term.op == "summary" else term.args
    return tuple([x.args[0] if x.op == "not" else x for x in parts if type(x) is Term])


def script(root: Bool, summarised: bool = False, instead: Mapping[Term, Int] = {}) -> str:
    """With `summarised`, long counts are bounded unknowns: `unsat` still carries over.

    `instead` spells some sums with fewer summands.
    """
    layers: defaultdict[int, list[str]] = defaultdict(list)
    known: list[str] = []
    for _, depth, text, bounds in _lines_under(root, summarised, instead).values():
        layers[depth].append(text)
        known += bounds
    declarations = layers.pop(0, [])
    bindings = [f"(let ({' '.join(layers[depth])})" for depth in sorted(layers)]
    last = f"(and true {' '.join(dict.fromkeys(known))} {_name(root)})" + ")" * (len(layers) + 1)
    return "\n".join(
        ["(set-logic QF_LIA)", *declarations, "(assert", *bindings, last, "(check-sat)", ""]
    )


def symbol_of(variable: str) -> str:
    """The dollar keeps a user's name apart from the script's own and from SMT-LIB's."""
    return f"${quote(variable, safe=' #:?[]')}"


def variable_named(symbol: str) -> str | None:
    return unquote(symbol[1:]) if symbol.startswith("$") else None


def _declaration(term: Term) -> list[str]:
    if term.is_bool:
        return [f"(declare-const {_name(term)} Bool)"]
    return [f"(declare-const {_name(term)} Int)", *(f"(assert {each})" for each in _bounds(term))]


def _bounds(term: Term) -> list[str]:
    ends = ((">=", term.low), ("<=", term.high))
    return [f"({op} {_name(term)} {_name(end)})" for op, end in ends if abs(end) != inf]


_symbols = table()


def _name(value: Any) -> str:
    if type(value) is Term:
        if value.op == "not":
            return f"(not {_name(value.args[0])})"
        if value.op != "variable":
            return f"t{value.number}"
        if value not in _symbols:
            _symbols[value] = f"|{symbol_of(value.args[0])}|"
        name: str = _symbols[value]
        return name
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if value >= 0 else f"(- {-value})"


def _expression(term: Term) -> str:
    if term.op == "sum":
        parts = (_name(t) if f == 1 else f"(* {_name(f)} {_name(t)})" for f, t in term.args[1:])
        return f"(+ {_name(term.args[0])} {' '.join(parts)})"
    if term.op == "summary":
        return _name(definition(term))
    args = [*map(_name, term.args)]
    if term.op == "choose":
        pairs = zip(args[:-2:2], args[1:-2:2])
        return "".join(f"(ite {g} {v} " for g, v in pairs) + args[-1] + ")" * (len(args) // 2 - 1)
    if term.op == "at-most-zero":
        return f"(<= {args[0]} 0)"
    return f"({term.op} {' '.join(args)})"
