"""A term as an SMT-LIB script that asks whether it can be true."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any
from urllib.parse import quote, unquote

from rulespec.symbolic.integers import definition
from rulespec.symbolic.terms import Bool, Term


def subterms(root: Bool, summarised: bool = False) -> list[Term]:
    """Every term under the root, each after its own parts."""
    found: dict[Term, None] = {}

    def visit(term: Term) -> None:
        for part in _parts(term, summarised):
            if part not in found:
                visit(part)
        found[term] = None

    if isinstance(root, Term):
        visit(root)
    return list(found)


def _parts(term: Term, summarised: bool) -> Sequence[Term]:
    if term.op in ("and", "not"):
        return term.args
    if term.op == "sum":
        return [part for _, part in term.args[1:]]
    parts = term.args if term.op != "summary" else () if summarised else (definition(term),)
    return [part for part in parts if isinstance(part, Term)]


def script(root: Bool, summarised: bool = False) -> str:
    """With `summarised`, long counts are bounded unknowns: `unsat` still carries over."""
    lines = ["(set-logic QF_LIA)"]
    names: dict[Term, str] = {}
    depths: dict[Term, int] = {}
    layers: list[list[str]] = []
    for term in subterms(root, summarised):
        if term.op == "variable" or (summarised and term.op == "summary"):
            names[term] = _symbol(term.args[0]) if term.op == "variable" else f"count{term.number}"
            depths[term] = 0
            lines += _declaration(term, names[term])
        else:
            depths[term] = 1 + max(map(depths.__getitem__, _parts(term, summarised)), default=0)
            if depths[term] > len(layers):
                layers.append([])
            layers[depths[term] - 1].append(f"(t{term.number} {_expression(term, names)})")
            names[term] = f"t{term.number}"
    lines += ["(assert", *(f"(let ({' '.join(layer)})" for layer in layers)]
    # Said outright, the bounds of a summand spare the solver trying each of its options.
    summands = (part for term in names if term.op == "sum" for _, part in term.args[1:])
    known = [
        b
        for each in dict.fromkeys(summands)
        if each.op == "choose"
        for b in _bounds(each, names[each])
    ]
    lines += [
        f"(and true {' '.join(known)} {_name(root, names)})" + ")" * (len(layers) + 1),
        "(check-sat)",
        "",
    ]
    return "\n".join(lines)


def _symbol(variable: str) -> str:
    """The dollar keeps a user's name apart from the script's own and from SMT-LIB's."""
    return f"|${quote(variable, safe=' #:?[]')}|"


def variable_named(symbol: str) -> str | None:
    return unquote(symbol[1:]) if symbol.startswith("$") else None


def _declaration(term: Term, name: str) -> list[str]:
    if term.is_bool:
        return [f"(declare-const {name} Bool)"]
    return [f"(declare-const {name} Int)", *(f"(assert {each})" for each in _bounds(term, name))]


def _bounds(term: Term, name: str) -> list[str]:
    ends = ((">=", term.low), ("<=", term.high))
    return [f"({op} {name} {_name(end, {})})" for op, end in ends if abs(end) != inf]


def _name(value: Any, names: dict[Term, str]) -> str:
    if isinstance(value, Term):
        return names[value]
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if value >= 0 else f"(- {-value})"


def _expression(term: Term, names: dict[Term, str]) -> str:
    if term.op == "sum":
        parts = (names[t] if f == 1 else f"(* {_name(f, {})} {names[t]})" for f, t in term.args[1:])
        return f"(+ {_name(term.args[0], {})} {' '.join(parts)})"
    if term.op == "and":
        return f"(and {' '.join(map(names.__getitem__, term.args))})"
    if term.op == "summary":
        return _name(definition(term), names)
    args = [_name(each, names) for each in term.args]
    if term.op == "choose":
        pairs = zip(args[:-2:2], args[1:-2:2])
        return "".join(f"(ite {g} {v} " for g, v in pairs) + args[-1] + ")" * (len(args) // 2 - 1)
    if term.op == "at-most-zero":
        return f"(<= {args[0]} 0)"
    return f"({term.op} {' '.join(args)})"
