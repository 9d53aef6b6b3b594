"""Compiling `objections` into nested loops over a move's fields.

Each test is made in the outermost loop that knows all it needs, and for all of a field's values at
once, as a mask. Forms of move that begin with the same tests share them.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from math import prod
from operator import itemgetter
from typing import Any
from warnings import warn

from rulespec.listing.conditions import conjuncts, split, test_that
from rulespec.listing.forms import MOST_MOVES, Form, values_of
from rulespec.listing.masks import FEW, Index, Memo, Subsets, among
from rulespec.listing.terms import (
    ANY,
    EQUAL,
    FALSE,
    IF,
    IN,
    IS,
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
{}
  runs.sort(key=first)
  moves = []
  for _, run in runs:
    moves += run
  return moves
"""
_INDEX = """
def index(values, masks, {inputs}):
    for bit, v in values:
        result = {result}
        masks[result] = masks[result] | bit if result in masks else bit
    return masks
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
        self.indexes: dict[tuple[str, int], Index] = {}
        self.reader.scope.update(among=among, first=itemgetter(0), NOTHING=Index.NOTHING_KNOWN)
        plans = [list(self._plan(objections, *each)) for each in enumerate(forms)]
        self.source = _MOVES.format("\n".join(_indented(self._steps(plans, 0, (), ""))))
        self.moves: Callable[[Any, int], list[Any]] = self._compile(self.source, "moves")

    def _compile(self, source: str, name: str) -> Any:
        made: dict[str, Any] = {}
        exec(compile(source, "<listing>", "exec"), self.reader.scope, made)
        return made[name]

    def _plan(self, objections: Any, number: int, form: Form) -> Iterator[Step]:
        """The tests that need no field, then each field in turn with the tests that it allows."""
        reader, fields = self.reader, [values_of(each, self.seats) for each in form.choices()]
        names = [f"v{depth}" for depth in range(len(fields))]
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
        for depth, values in enumerate(fields or [(None,)]):
            now, legal = split(legal, set(names[depth:]), self.is_quick)
            yield from (("keep" if depth else "if", test) for test in conjuncts(now))
            if depth:
                yield "for", None
            yield "values", reader.constant(values)
        yield from (("keep", test) for test in conjuncts(legal))
        yield "list", reader.constant(Memo(lambda key: self._row(number, form, fields, key), 4096))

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

    def _steps(self, plans: list[list[Step]], depth: int, values: Any, live: str) -> Iterator[str]:
        """The code of plans, inside `depth` loops. `live` names the mask of values still in."""
        groups: dict[tuple[str, str], list[list[Step]]] = {}
        for plan in plans:
            groups.setdefault((plan[0][0], plan[0][1] and plan[0][1].code), []).append(plan)
        for (kind, code), group in groups.items():
            rest = [plan[1:] for plan in group]
            if kind == "if":
                yield f"if {code}:"
                yield from _indented(self._steps(rest, depth, values, live))
            elif kind == "values":
                every = (1 << len(self.reader.scope[code])) - 1
                yield from self._steps(rest, depth, self.reader.scope[code], hex(every))
            elif kind == "keep":
                kept = f"m{next(self.numbers)}"
                yield from self._keep(group[0][0][1], f"v{depth}", values, live, kept)
                yield f"if {kept}:"
                yield from _indented(self._steps(rest, depth, values, kept))
            elif kind == "for":
                listed = self.reader.constant(Subsets(enumerate(values))).code
                yield f"for i{depth}, v{depth} in {listed}[{live}]:"
                yield from _indented(self._steps(rest, depth + 1, (), ""))
            else:
                outer = "".join(f"i{each}, " for each in range(depth))
                yield f"key, row = {code}[seat, {outer}]"
                yield f"runs += ((key, row[{live}]),) if key else row[{live}]"

    def _keep(self, test: Term, field: str, values: Any, live: str, kept: str) -> Iterator[str]:
        """Code that sets `kept` to those of the `live` values that pass, and tries no others."""

        def keep(part: Term, live: str, kept: str) -> Iterator[str]:
            return self._keep(part, field, values, live, kept)

        yes, no = f"m{next(self.numbers)}", f"m{next(self.numbers)}"
        is_fixed = test.uses == {field}
        is_few = len(values) <= FEW and test.uses - {"seat"} == {"state", field}
        if field not in test.uses:
            yield f"{kept} = {live} if {test.code} else 0"
        elif test.form == NOT and not is_fixed:
            yield from keep(test.parts[0], live, yes)
            yield f"{kept} = {live} ^ {yes}"
        elif test.form == IF and field not in test.parts[0].uses:
            for head, branch in zip((f"if {test.parts[0].code}:", "else:"), test.parts[1:]):
                yield head
                yield from _indented(keep(branch, live, kept))
        elif test.form == IF and not (is_fixed or is_few):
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
            yield from _indented([f"{no} ^= {yes}", f"if not {no}: break"])
            yield f"{kept} = {live} ^ {no}"
        else:
            yield from self._indexed(test, field, values, live, kept)

    def _look_up(self, test: Term, field: str) -> tuple[Term, str]:
        """What to index the values by, and how to find those that pass in its `masks`."""
        if test.form in (EQUAL, IN, IS):
            left, right = test.parts
            if test.form == EQUAL and field not in left.uses:
                left, right = right, left
            if test.form == IN and field not in right.uses:
                return left, f"among(masks, {right.code})"
            if right is NONE or (test.form == EQUAL and field not in right.uses):
                return left, f"masks.get({right.code}, 0)"
        return term(NOT, test), "masks.get(False, 0)"

    def _indexed(self, test: Term, field: str, values: Any, live: str, kept: str) -> Iterator[str]:
        """A test that is not taken apart: by an index where that pays, else value by value."""
        result, look_up = self._look_up(test, field)
        paths = dict.fromkeys(_paths(result, result.uses - {field}))
        inputs = {path: f"x{number}" for number, path in enumerate(paths)}
        body = _code(result, inputs | {field: "v"})
        bits = Subsets((1 << number, each) for number, each in enumerate(values))
        if "state" in inputs or (inputs and len(values) <= FEW) or not self.is_quick:
            yield f"found = {live}"
            yield f"for bit, {field} in {self.reader.constant(bits).code}[found]:"
            yield f"  if not {test.code}: found ^= bit"
            yield f"{kept} = found"
            return
        if (body, id(values)) not in self.indexes:
            source = _INDEX.format(inputs=", ".join(inputs.values()), result=body)
            self.indexes[body, id(values)] = Index(bits, self._compile(source, "index"))
        index = self.indexes[body, id(values)]
        if not inputs:
            with suppress(Exception):  # If so, the rules may never ask about the value at fault.
                masks = self.reader.constant(index.fill((), (1 << len(values)) - 1))
                found = look_up.replace("masks", masks.code, 1)
                if test.uses == {field}:
                    found = hex(eval(found, self.reader.scope))
                yield f"{kept} = {live} & {found}"
                return
        known, fill = self.reader.constant(index.known), self.reader.constant(index.fill)
        key = ", ".join(f"id({each})" for each in inputs)
        yield f"untried, masks, _ = {known.code}.get(key := ({key}), NOTHING)"
        yield f"if {live} & untried: masks = {fill.code}(key, {live}, {', '.join(inputs)})"
        yield f"{kept} = {live} & {look_up}"


def _indented(lines: Iterator[str] | list[str]) -> Iterator[str]:
    return ("  " + line for line in lines)


def _code(made: Term, names: dict[str, str]) -> str:
    """Its code, with some parts of it replaced by names."""
    return names.get(made.code) or made.form.format(*(_code(part, names) for part in made.parts))


def _paths(made: Term, variables: frozenset[str]) -> Iterator[str]:
    """What it reads of these variables."""
    if made.uses and made.uses <= variables and _is_path(made):
        yield made.code
    else:
        for part in made.parts:
            yield from _paths(part, variables)


def _is_path(made: Term) -> bool:
    """Whether it only picks something out, as `state.players[seat].hand` does."""
    return not made.parts or (made.form[:3] in ("{}.", "{}[") and all(map(_is_path, made.parts)))
