"""Finding what a formula says alike of many items of a row, and saying it of another item."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from rulespec.symbolic import integers as n
from rulespec.symbolic.rows import PICKED, ROWS, Picked, Variables
from rulespec.symbolic.smtlib import subterms
from rulespec.symbolic.terms import (
    Bool,
    Term,
    all_of,
    implies,
    make,
    negate,
    parts_of,
    same_truth,
    table,
)

FEWEST_ITEMS = 6
SPECIMEN = "any"
"""The index of an item that is in no row."""

Item = tuple[str, str]
"""A row's name and an index."""

_items = table()
_said = table()


def items_in(term: Term) -> tuple[Item, ...]:
    """Up to two of the items that it reads at a known index."""
    if term not in _items:
        if term.op == "variable":
            name = term.args[0]
            indices = re.finditer(rf"\[(\d+|{SPECIMEN})\]", name)
            found = [(name[: x.start()], x[1]) for x in indices if name[: x.start()] in ROWS][:1]
        else:
            found = [] if term in PICKED else [x for y in parts_of(term) for x in items_in(y)]
        _items[term] = tuple(dict.fromkeys(found))[:2]
    items: tuple[Item, ...] = _items[term]
    return items


def shares_in(whole: Term) -> dict[Item, Term]:
    """What each item adds to a sum or to a conjunction, where many add the same."""
    if whole.op not in ("sum", "and") or len(whole.args) < FEWEST_ITEMS:
        return {}
    parts = defaultdict(list)
    for arg, part in zip(whole.args[whole.op == "sum" :], parts_of(whole)):
        if len(items := items_in(part)) == 1:
            parts[items[0]].append(arg)
    if len(parts) < FEWEST_ITEMS:
        return {}
    joined: Callable[[Any], Any] = n.combine if whole.op == "sum" else all_of
    shares = {item: x for item in parts if isinstance(x := joined(parts[item]), Term)}
    times = Counter(map(said_of, shares.values()))
    return {item: x for item, x in shares.items() if times[said_of(x)] >= FEWEST_ITEMS}


def said_of(term: Any, picked: Picked | None = None) -> Any:
    """A term about one item, said of the specimen or of a picked item instead."""
    if not isinstance(term, Term) or not items_in(term):
        return term
    if (term, picked) not in _said:
        _said[term, picked] = (_variable_of if term.op == "variable" else _made_of)(term, picked)
    return _said[term, picked]


def _variable_of(variable: Term, picked: Picked | None) -> Any:
    ((row, index),), (name, *_) = items_in(variable), variable.args
    name = (picked.name if picked else f"{row}[{SPECIMEN}]") + name.removeprefix(f"{row}[{index}]")
    made_of = picked or Variables()
    return made_of.bit(name) if variable.is_bool else made_of.number(name, *variable.args[1:])


def _made_of(term: Term, picked: Picked | None) -> Any:
    """Nothing is worked out by cases, since an index that is out of range has none."""
    if term.op == "sum":
        parts = ((factor, said_of(part, picked)) for factor, part in term.args[1:])
        return n.combine([(1, term.args[0]), *parts])
    args = tuple(said_of(each, picked) for each in term.args)
    match term.op:
        case "and":
            return all_of(args)
        case "not":
            return negate(*args)
        case "same":
            return same_truth(*args)
    return make(term.op, args, None if term.is_bool else (term.low, term.high))


def of_picked_items(question: Bool) -> Bool:
    """That what is true of every item is true of those picked. It is so for any values."""
    terms = subterms(question, True)
    picks = dict.fromkeys(PICKED[each].item for each in terms if each in PICKED)
    known = []
    for whole in (each for each in terms if picks and each.is_bool):
        shares = shares_in(whole)
        for picked in picks if shares else ():
            own = [shares.get((picked.row, str(k))) for k in range(picked.length)]
            if None not in own and len(set(map(said_of, own))) == 1:
                known.append(implies(whole, said_of(own[0], picked)))
    return all_of(known)
