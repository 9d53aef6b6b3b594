"""A term as an SMT-LIB script that asks whether it can be true."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from math import inf
from typing import Any
from urllib.parse import quote, unquote

from rulespec.symbolic.integers import definition
from rulespec.symbolic.rows import same_items
from rulespec.symbolic.terms import Bool, Int, Term, table

_Line = tuple[list[Term], int, str, str]
"""A term's parts, its depth, its binding or at depth 0 its constraint, and its declaration.

A negation has no line: it is spelt where it is used.
"""

# Problems share most of their terms, so each is spelt once: with summaries, and without.
_lines = {True: table(), False: table()}


def subterms(root: Bool, summarised: bool = False) -> list[Term]:
    """Every term under the root, but for negations."""
    return list(_lines_under(root, summarised, {}, {}))


def _lines_under(
    root: Bool, summarised: bool, instead: Mapping[Term, Int], found: dict[Term, _Line]
) -> dict[Term, _Line]:
    waiting = [each for each in _unnegated([root]) if each not in found]
    lines = _lines[summarised]
    found.update((each, _line(each, summarised)) for each in waiting)
    for term in waiting:
        if term in instead:
            found[term] = _replaced(term, instead[term], summarised)
        for part in found[term][0]:
            if part not in found:
                found[part] = lines[part]
                waiting.append(part)
    return found


def _replaced(term: Term, by: Int, summarised: bool) -> _Line:
    """`by` is a variable, one of the term's own parts, or a sum of those."""
    parts, text = _unnegated([by]), _name(by)
    for each in parts:
        _line(each, summarised)
        if each.op == "sum":
            parts, text = _parts(each), _expression(each)
    return parts, _line(term, summarised)[1], f"({_name(term)} {text})", ""


def _line(term: Term, summarised: bool) -> _Line:
    lines = _lines[summarised]
    line: _Line | None = lines.get(term)
    if line is not None:
        return line
    name = _name(term)
    if term.op == "variable":
        symbol = f"|{symbol_of(term.args[0])}|"
        line = [], 1, f"({name} {symbol})", _declaration(term, symbol)
    elif term.op == "summary" and summarised:
        line = [], 0, "", _declaration(term, name)
    else:
        parts = _parts(term)
        depth = max([1, *[(lines.get(each) or _line(each, summarised))[1] for each in parts]])
        if term.op == "choose":
            line = parts, 0, _pinned(term), _declaration(term, name)
        else:
            line = parts, depth + 1, f"({name} {_expression(term)})", ""
    lines[term] = line
    return line


def _parts(term: Term) -> list[Term]:
    if term.op == "sum":
        return [part for _, part in term.args[1:]]
    return _unnegated([definition(term)] if term.op == "summary" else term.args)


def _unnegated(values: Any) -> list[Term]:
    return [x.args[0] if x.op == "not" else x for x in values if type(x) is Term]


def script(root: Bool, summarised: bool = False, instead: Mapping[Term, Int] = {}) -> str:
    """With `summarised`, long counts are bounded unknowns: `unsat` still carries over.

    `instead` spells some sums with fewer summands, and some conjunctions as variables.
    """
    lines = _lines_under(root, summarised, instead, {})
    hint = same_items(lines)
    layers: defaultdict[int, list[str]] = defaultdict(list)
    for line in _lines_under(hint, summarised, instead, lines).values():
        layers[line[1]].append(line[2])
    declarations = [line[3] for line in lines.values() if line[3]]
    last = " ".join(["(and", *layers.pop(0, []), _name(root), _name(hint)])
    bindings = [f"(let ({' '.join(layers[depth])})" for depth in sorted(layers)]
    last += ")" * (len(bindings) + 2)
    return "\n".join(
        ["(set-logic QF_LIA)", *declarations, "(assert", *bindings, last, "(check-sat)", ""]
    )


def symbol_of(variable: str) -> str:
    """The dollar keeps a user's name apart from the script's own and from SMT-LIB's."""
    return f"${quote(variable, safe=' #:?[]')}"


def variable_named(symbol: str) -> str | None:
    return unquote(symbol[1:]) if symbol.startswith("$") else None


def _declaration(term: Term, name: str) -> str:
    if term.is_bool:
        return f"(declare-const {name} Bool)"
    ends = ((">=", term.low), ("<=", term.high))
    bounds = (f"(assert ({op} {name} {_name(end)}))" for op, end in ends if abs(end) != inf)
    return " ".join([f"(declare-const {name} Int)", *bounds])


def _pinned(choice: Term) -> str:
    """A choice is an unknown between bounds. z3 is slower with an `ite`, which is an equation."""
    name = _name(choice)

    def equals(value: Int) -> str:
        at_most = f"(<= {name} {_name(value)})"
        if isinstance(value, Term):
            return f"(and {at_most} (>= {name} {_name(value)}))"
        at_least = f"(not (<= {name} {_name(value - 1)}))"
        if value in (choice.low, choice.high):
            return at_most if value == choice.low else at_least
        return f"(and {at_most} {at_least})"

    *options, (_, default) = zip(choice.args[::2], choice.args[1::2])
    tests = "".join(f"(ite {_name(guard)} {equals(value)} " for guard, value in options)
    return tests + equals(default) + ")" * len(options)


def _name(value: Any) -> str:
    if type(value) is Term:
        return f"(not {_name(value.args[0])})" if value.op == "not" else f"t{value.number}"
    return str(value).lower() if isinstance(value, bool) else numeral(value)


def numeral(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def _expression(term: Term) -> str:
    if term.op == "sum":
        parts = (_name(t) if f == 1 else f"(* {_name(f)} {_name(t)})" for f, t in term.args[1:])
        return f"(+ {_name(term.args[0])} {' '.join(parts)})"
    if term.op == "summary":
        return _name(definition(term))
    args = " ".join(map(_name, term.args))
    if term.op == "at-most-zero":
        return f"(<= {args} 0)"
    return f"({'=' if term.op == 'same' else term.op} {args})"
