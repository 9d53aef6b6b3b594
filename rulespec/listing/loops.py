"""Compiling `objections` into nested loops over a move's fields.

Each test is made in the outermost loop that knows all it needs, but never before a test that
comes earlier in the rules. It is made for all of a field's values at once, as a mask. Forms of
move that begin with the same tests share them.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from math import prod
from operator import itemgetter
from typing import Any
from warnings import warn

from rulespec.core.validation import vouch_for
from rulespec.listing.forms import MOST_MOVES, Form, values_of
from rulespec.listing.masks import Index, Memo, Subsets, among
from rulespec.listing.terms import (
    AND,
    ANY,
    EQUAL,
    FALSE,
    IF,
    IN,
    IS,
    NONE,
    NOT,
    OR,
    SUM,
    TRUE,
    Reader,
    Term,
    is_display,
    is_tuple,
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

    Unless `is_quick`, they use no index, and so keep no answer from one listing to the next.
    """

    def __init__(
        self,
        objections: Callable[[Any, Any], Any],
        forms: list[Form],
        order: Callable[[Any], tuple[Any, ...]] | None,
        move_type: Any,
        seats: int,
        is_quick: bool,
    ) -> None:
        self.order, self.move_type, self.seats, self.is_quick = order, move_type, seats, is_quick
        self.reader, self.numbers = Reader(), count()
        self.indexes: dict[tuple[str, int], Index] = {}
        self.shared: dict[tuple[str, int], int] = {}
        self.reader.scope.update(among=among, first=itemgetter(0), NOTHING=Index.NOTHING_KNOWN)
        plans = [list(self._plan(objections, *each)) for each in enumerate(forms)]
        body = list(self._steps(plans, 0, (), ""))
        start = [f"untried{each}, passed{each} = -1, 0" for each in self.shared.values()]
        self.source = _MOVES.format("\n".join(_indented([*start, *body])))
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
        legal = _truth(found, False, reader.scope)
        if (size := prod(map(len, fields))) > MOST_MOVES and _split(legal, {names[-1]})[0] is TRUE:
            warn(
                f"listing must try all {size:,} values of {form.cls.__name__} in each position, "
                "which is very slow: see 'How listing is made fast' in the documentation",
                RuntimeWarning,
                stacklevel=1,
            )
        for depth, values in enumerate(fields or [(None,)]):
            now, legal = _split(legal, set(names[depth:]))
            yield from (("keep" if depth else "if", test) for test in _conjuncts(now))
            if depth:
                yield "for", None
            yield "values", reader.constant(values)
        yield from (("keep", test) for test in _conjuncts(legal))
        yield "list", reader.constant(Memo(lambda key: self._row(number, form, fields, key), 4096))

    def _row(self, number: int, form: Form, fields: list[Any], key: tuple[int, ...]) -> Any:
        """The moves that differ only in their last field, and the key that they share.

        If they share none, each is a run of its own.
        """
        seat, chosen = key[0], [values[at] for values, at in zip(fields, key[1:])]
        moves = [form.make(seat, iter([*chosen, last])) for last in (fields or [(None,)])[-1]]
        for move in moves:
            vouch_for(move, self.move_type)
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
        if field == "v0" or test.uses - {"seat"} != {"state", field}:
            yield from self._mask(test, field, values, live, kept)
            return
        # It ignores the outer loops, so no value need be tried twice in one listing.
        name = _code(test, {field: "v"}), id(values)
        number, new = self.shared.setdefault(name, len(self.shared)), f"m{next(self.numbers)}"
        yield f"if {new} := {live} & untried{number}:"
        yield f"  untried{number} ^= {new}"
        yield from _indented(self._mask(test, field, values, new, new))
        yield f"  passed{number} |= {new}"
        yield f"{kept} = {live} & passed{number}"

    def _mask(self, test: Term, field: str, values: Any, live: str, kept: str) -> Iterator[str]:
        def keep(part: Term, live: str, kept: str) -> Iterator[str]:
            return self._keep(part, field, values, live, kept)

        yes, no = f"m{next(self.numbers)}", f"m{next(self.numbers)}"
        if field not in test.uses:
            yield f"{kept} = {live} if {test.code} else 0"
        elif test.form == NOT and test.uses != {field}:
            yield from self._mask(test.parts[0], field, values, live, yes)
            yield f"{kept} = {live} ^ {yes}"
        elif test.form == IF and field not in test.parts[0].uses:
            for head, branch in zip((f"if {test.parts[0].code}:", "else:"), test.parts[1:]):
                yield head
                yield from _indented(keep(branch, live, kept))
        elif test.form == IF and test.uses != {field}:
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
            yield from _indented(keep(_truth(found, True, self.reader.scope), no, yes))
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
        """A test that cannot be taken apart. Its results last as long as what it reads does."""
        result, look_up = self._look_up(test, field)
        paths = dict.fromkeys(_paths(result, result.uses - {field}))
        inputs = {path: f"x{number}" for number, path in enumerate(paths)}
        body = _code(result, inputs | {field: "v"})
        bits = Subsets((1 << number, each) for number, each in enumerate(values))
        if "state" in inputs or not self.is_quick:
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


def _truth(made: Term, wanted: bool, scope: dict[str, Any]) -> Term:
    """A test that the term is true, or that it is false, joined only by `_either`."""

    def truth(part: Term, wanted: bool = wanted) -> Term:
        return _truth(part, wanted, scope)

    if made.form == NOT:
        return truth(made.parts[0], not wanted)
    if made.form == IF:
        condition, yes, no = made.parts
        known = TRUE if yes.code == condition.code else yes
        return _branch(condition, truth(known), truth(no), scope)
    if made.form == AND:
        return _branch(made.parts[0], truth(made.parts[1]), truth(FALSE), scope)
    if made.form == OR or (made.form == SUM and is_tuple(made, scope)):
        return _branch(made.parts[0], truth(TRUE), truth(made.parts[1]), scope)
    if type(scope.get(made.code, made)) in (bool, tuple, type(None)):
        return TRUE if bool(scope[made.code]) == wanted else FALSE
    if is_display(made):
        return TRUE if wanted else FALSE
    return made if wanted else term(NOT, made)


def _branch(condition: Term, yes: Term, no: Term, scope: dict[str, Any]) -> Term:
    if yes is FALSE:
        return _either(_truth(condition, False, scope), no, yes)
    return _either(_truth(condition, True, scope), yes, no)


def _either(condition: Term, yes: Term, no: Term) -> Term:
    """`yes if condition else no`. With `no` false, it is `condition and yes`."""
    if condition is TRUE or yes is no:
        return yes
    if condition is FALSE:
        return no
    return condition if (yes, no) == (TRUE, FALSE) else term(IF, condition, yes, no)


def _conjuncts(test: Term) -> list[Term]:
    if test.form == IF and test.parts[2] is FALSE:
        return _conjuncts(test.parts[0]) + _conjuncts(test.parts[1])
    return [] if test is TRUE else [test]


def _split(test: Term, unknown: set[str]) -> tuple[Term, Term]:
    """The test as `now and later`, where `now` uses none of the unknown fields."""
    if not test.uses & unknown:
        return test, TRUE
    if test.form == IF:
        condition, yes, no = test.parts
        if not condition.uses & unknown:
            (yes, yes_later), (no, no_later) = _split(yes, unknown), _split(no, unknown)
            later = yes_later if no is FALSE else _either(condition, yes_later, no_later)
            return _either(condition, yes, no), later
        if no is FALSE:
            now, later = _split(condition, unknown)
            return now, _either(later, yes, FALSE)
    return TRUE, test
