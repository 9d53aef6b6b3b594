"""Compiling `objections` into nested loops over a move's fields.

Each test is made in the outermost loop that knows all it needs, and for all of a field's values at
once, as a mask. Forms of move that begin with the same tests share them.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from math import prod
from operator import itemgetter
from typing import Any
from warnings import warn

from rulespec.listing.conditions import conjuncts, split, test_that
from rulespec.listing.forms import MOST_MOVES, Form, values_of
from rulespec.listing.masks import FEW, Index, Masks, Memo, Subsets, among
from rulespec.listing.terms import (
    ANY,
    EQUAL,
    FALSE,
    IF,
    IN,
    IS,
    ITEM,
    NONE,
    NOT,
    TRUE,
    Reader,
    Term,
    term,
    variable,
)

Step = tuple[str, Any]

STATE, SEAT = variable("state"), variable("seat")
_MOVES = """
def moves(state, seat):
  runs = []  # Each is a key to sort by, and moves that have that key.
  {}_ = -1
{}
  runs.sort(key=first)
  moves = []
  for _, run in runs:
    moves += run
  return moves
"""


class Loops:
    """One game's loops for one size of table. `source` is their code, for the curious.

    Unless `is_quick`, they make the tests in the rules' own order and use no index. So they raise
    only where the rules do, and keep no answer from one listing to the next.
    """

    def __init__(
        self,
        objections: Callable[[Any, Any], Any],
        forms: list[Form],
        order: Callable[[Any], tuple[Any, ...]] | None,
        seats: int,
        is_quick: bool,
    ) -> None:
        self.order, self.seats, self.is_quick = order, seats, is_quick
        self.reader, self.numbers = Reader(), count()
        self.indexes: dict[str, str] = {}
        """By the code of an expression, the name of the function that fills its index."""
        self.values: dict[str, tuple[Any, ...]] = {"nothing": (None,)}
        self.reader.scope.update(among=among, first=itemgetter(0))
        plans = [list(self._plan(objections, *each)) for each in enumerate(forms)]
        body = "\n".join(_indented(self._steps(plans, 0, "", "")))
        unset = "".join(f"untried_{each} = " for each in self.indexes.values())
        self.source = _MOVES.format(unset, body)
        exec(compile(self.source, "<listing>", "exec"), self.reader.scope)
        self.moves: Callable[[Any, int], list[Any]] = self.reader.scope["moves"]

    def _plan(self, objections: Any, number: int, form: Form) -> Iterator[Step]:
        """The tests that need no field, then each field in turn with the tests that it allows."""
        reader, fields = self.reader, [values_of(each, self.seats) for each in form.choices()]
        # A field is named by its values, so that a call is read once for all the forms.
        names = [
            f"v{reader.constant(values).code}_{sum(each is values for each in fields[:depth])}"
            for depth, values in enumerate(fields)
        ]
        self.values |= dict(zip(names, fields))
        move = form.make(SEAT, map(variable, names), reader.record)
        found = reader.call(reader.constant(objections), [STATE, move], {})
        legal = test_that(found, False, reader.scope)
        size = prod(map(len, fields))
        if size > MOST_MOVES and split(legal, {names[-1]}, self.is_quick)[0] is TRUE:
            warn(
                f"listing must try all {size:,} values of {form.cls.__name__} in each position, "
                "which is very slow: see 'How listing is made fast' in the documentation",
                RuntimeWarning,
                stacklevel=1,
            )
        for depth, name in enumerate(names or ["nothing"]):
            now, legal = split(legal, set(names[depth:]), self.is_quick)
            yield from (("keep" if depth else "if", test) for test in conjuncts(now))
            if depth:
                yield "for", None
            yield "field", variable(name)
        yield from (("keep", test) for test in conjuncts(legal))
        yield "row", reader.constant(Memo(partial(self._row, number, form, fields)))

    def _row(self, number: int, form: Form, fields: list[Any], key: tuple[int, ...]) -> Any:
        """The moves that differ only in their last field, and the key that they share.

        If they share none, each is a run of its own.
        """
        seat, chosen = key[0], [values[at] for values, at in zip(fields, key[1:])]
        moves = [form.make(seat, iter([*chosen, last])) for last in (fields or [(None,)])[-1]]
        keys = [(*(self.order(move) if self.order else ()), number) for move in moves]
        if keys.count(keys[0]) == len(keys):
            return keys[0], Subsets(moves)
        return None, Subsets(zip(keys, zip(moves)))

    def _steps(self, plans: list[list[Step]], depth: int, field: str, live: str) -> Iterator[str]:
        """The code of plans, inside `depth` loops. `live` names the mask of values still in."""
        groups: dict[tuple[str, str], list[list[Step]]] = {}
        for plan in plans:
            groups.setdefault((plan[0][0], plan[0][1] and plan[0][1].code), []).append(plan)
        for (kind, code), group in groups.items():
            rest = [plan[1:] for plan in group]
            if kind == "if":
                yield f"if {code}:"
                yield from _indented(self._steps(rest, depth, field, live))
            elif kind == "field":
                yield from self._steps(rest, depth, code, hex((1 << len(self.values[code])) - 1))
            elif kind == "keep":
                kept = f"m{next(self.numbers)}"
                yield from self._keep(field, group[0][0][1], live, kept)
                yield f"if {kept}:"
                yield from _indented(self._steps(rest, depth, field, kept))
            elif kind == "for":
                listed = self.reader.constant(Subsets(enumerate(self.values[field]))).code
                yield f"for i{depth}, {field} in {listed}[{live}]:"
                yield from _indented(self._steps(rest, depth + 1, "", ""))
            else:
                outer = "".join(f"i{each}, " for each in range(depth))
                yield f"key, row = {code}[seat, {outer}]"
                yield f"if key: runs.append((key, row[{live}]))"
                yield f"else: runs += row[{live}]"

    def _keep(self, field: str, test: Term, live: str, kept: str) -> Iterator[str]:
        """Code that sets `kept` to those of the `live` values that pass, and tries no others."""
        keep, is_fixed = partial(self._keep, field), test.uses == {field}
        yes, no = f"m{next(self.numbers)}", f"m{next(self.numbers)}"
        if field not in test.uses:
            yield f"{kept} = {live} if {test.code} else 0"
        elif test.form == NOT and not is_fixed:
            yield from keep(test.parts[0], live, yes)
            yield f"{kept} = {live} ^ {yes}"
        elif test.form == IF and field not in test.parts[0].uses:
            for head, branch in zip((f"if {test.parts[0].code}:", "else:"), test.parts[1:]):
                yield head
                yield from _indented(keep(branch, live, kept))
        elif test.form == IF and not is_fixed:
            branches = {x: part for x, part in zip((yes, no), test.parts[1:]) if part is not FALSE}
            yield from keep(test.parts[0], live, yes)
            if no in branches:
                yield f"{no} = {live} ^ {yes}"
            for part, branch in branches.items():
                if branch is not TRUE:
                    yield f"if {part}:"
                    yield from _indented(keep(branch, part, part))
            yield f"{kept} = {' | '.join(branches)}"
        elif test.form == ANY and field not in test.parts[1].uses:
            item, items, found = test.parts
            yield f"{no} = {live}"
            yield f"for {item.code} in {items.code}:"
            yield from _indented(keep(test_that(found, True, self.reader.scope), no, yes))
            yield from _indented([f"if {yes} and not ({no} := {no} ^ {yes}): break"])
            yield f"{kept} = {live} ^ {no}"
        elif self.is_quick and (lines := self._looked_up(test, field, live, kept)):
            yield from lines
        else:
            bits = Subsets((1 << number, each) for number, each in enumerate(self.values[field]))
            yield f"found = {live}"
            yield f"for bit, {field} in {self.reader.constant(bits).code}[found]:"
            yield f"  if not {test.code}: found ^= bit"
            yield f"{kept} = found"

    def _looked_up(self, test: Term, field: str, live: str, kept: str) -> list[str] | None:
        """Code that finds the values that pass in an index, if one can be made."""
        constant, values = self.reader.constant, self.values[field]
        result, wanted, form = _comparison(test, field)
        if result.uses == {field}:
            masks: Masks = {}
            table = constant(Memo(partial(among, masks)) if form == IN else masks).code
            found = f"{table}[{wanted.code}]" if form == IN else f"{table}.get({wanted.code}, 0)"
            try:
                for number, each in enumerate(map(self._function(field, result.code), values)):
                    masks[each] = masks.get(each, 0) | 1 << number
                found = found if wanted.uses else hex(eval(found, self.reader.scope))
            except Exception:  # The rules may never ask about the value at fault.
                return None
            return [f"{kept} = {live} & {found}"]
        picked: dict[str, Term] = {}
        rest = _with_item(result, field, picked)
        is_index = len(values) > FEW and values == tuple(range(len(values)))
        if not is_index or len(picked) != 1 or rest.uses != {"item"}:
            return None
        index = Index(len(values), self._function("item", rest.code))
        name = self.indexes.setdefault(result.code, constant(index.fill).code)
        (items,), look_up = picked.values(), "among({}, {})" if form == IN else "{}.get({}, 0)"
        return [
            f"if {live} & untried_{name}:" if items.uses <= {"state", "seat"} else "if True:",
            f"  untried_{name}, by_{name}, _ = {name}({live}, {items.code})",
            f"{kept} = {live} & {look_up.format(f'by_{name}', wanted.code)}",
        ]

    def _function(self, parameter: str, code: str) -> Any:
        return eval(f"lambda {parameter}: {code}", self.reader.scope)


def _comparison(test: Term, field: str) -> tuple[Term, Term, str]:
    """The test as a part that uses the field, being `EQUAL` to or `IN` a part that does not."""
    if test.form in (EQUAL, IN, IS):
        left, right = test.parts
        if test.form == EQUAL and field not in left.uses:
            left, right = right, left
        if field not in right.uses and (test.form != IS or right is NONE):
            return left, right, test.form
    return term(NOT, test), FALSE, EQUAL


def _with_item(made: Term, field: str, picked: dict[str, Term]) -> Term:
    """The term with `item` for each part like `state.board[field]`. `picked` gets `state.board`."""
    if made.form == ITEM and made.parts[1].code == field and field not in made.parts[0].uses:
        picked[made.parts[0].code] = made.parts[0]
        return variable("item")
    parts = [_with_item(part, field, picked) for part in made.parts]
    return term(made.form, *parts) if parts else made


def _indented(lines: Iterator[str] | list[str]) -> Iterator[str]:
    return ("  " + line for line in lines)
