"""Values that depend on the inputs, and the merging of branches into one value.

A value is a Python constant, a term, a Python tuple of values, an `Instance`, a `Seq` (a tuple of
unknown length) or a `Choice` between values of different kinds.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

import attrs

from rulespec.core.frozen import Namespace
from rulespec.core.source import Unsupported as Unsupported
from rulespec.symbolic.integers import choose, less
from rulespec.symbolic.terms import Bool, Int, Term, any_of, both, negate, table

Value = Any
Options = Sequence[tuple[Bool, Value]]
Places = tuple[tuple[Bool, int], ...]
"""The cases of an index."""


class Choice:
    """Guarded alternatives, of which one is the value: enums, optionals and unions alike."""

    def __init__(self, options: Options, merged_from: Options = ()) -> None:
        self.options = options
        self.merged_from = merged_from
        self.bits: dict[int, Bool] = {}
        """For members of an `IntEnum`, those bits of the number that are known as terms."""


class Member(Choice):
    """One of some members of an `IntEnum`. Often it is only compared, and its bits will do."""

    def __init__(
        self, members: Sequence[IntEnum], guard: Callable[[Any], Bool], merged_from: Options = ()
    ) -> None:
        self.members, self.merged_from, self._guard = members, merged_from, guard
        self.bits = {}
        self.guards: dict[IntEnum, Bool] = {}

    def guard_of(self, member: IntEnum) -> Bool:
        if member not in self.guards:
            self.guards[member] = member in self.members and self._guard(member)
        return self.guards[member]

    @cached_property
    def options(self) -> Options:  # type: ignore[override]
        return [(guard, x) for x in self.members if (guard := self.guard_of(x)) is not False]


NOTHING = Choice(())
"""The value of an expression that always raises."""


class Instance:
    """An instance of a frozen attrs class. A field is worked out when it is first read."""

    origin: Any = None
    is_whole = False
    """Whether functions should take it as one value, even those that go by branch."""

    def __init__(self, cls: type, read: Callable[[str], Value], options: Options = ()) -> None:
        self.cls = cls
        self.options = options
        self._read = read
        self._fields: dict[str, Value] = {}

    def field(self, name: str) -> Value:
        if name not in self._fields:
            self._fields[name] = self._read(name)
        return self._fields[name]


class Seq:
    """A tuple of at most `capacity` items. `at(k)` means something only where `k < length`."""

    origin: Any = None

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._items: dict[int, Value] = {}

    @cached_property
    def length(self) -> Int:
        return self._length()

    def at(self, index: int) -> Value:
        if index not in self._items:
            self._items[index] = self._at(index) if index < self.capacity else NOTHING
        return self._items[index]

    def has(self, index: int) -> Bool:
        return index < self.capacity and less(index, self.length)

    @abstractmethod
    def _length(self) -> Int: ...

    @abstractmethod
    def _at(self, index: int) -> Value: ...


class Either(Seq):
    cut_from: Value = None
    """The long tuple of which each option is a slice, if there is one."""

    def __init__(self, options: Options) -> None:
        super().__init__(max(capacity_of(each) for _, each in options))
        self.options = options

    def _length(self) -> Int:
        return choose([(guard, length_of(each)) for guard, each in self.options])

    def _at(self, index: int) -> Value:
        return select([(guard, item_at(each, index)) for guard, each in self.options])


@attrs.frozen(eq=False)
class Change:
    """How a long tuple, such as a board, differs from an earlier one: at one place at most.

    Its count of anything is then the earlier count, plus that of `new` and less that of `old`.
    """

    earlier: tuple[Value, ...]
    when: Bool
    places: Places
    old: Value
    new: Value
    depth: int

    @property
    def happens(self) -> Bool:
        """An index that may be None is at no place, though `when` may be true."""
        return both(self.when, any_of(guard for guard, _ in self.places))


class Text:
    """An unknown string. It can be passed around and nothing else."""


def length_of(items: Value) -> Int:
    return items.length if isinstance(items, Seq) else len(items)


def capacity_of(items: Value) -> int:
    return items.capacity if isinstance(items, Seq) else len(items)


def has_item(items: Value, index: int) -> Bool:
    return items.has(index) if isinstance(items, Seq) else index < len(items)


def item_at(items: Value, index: int) -> Value:
    if isinstance(items, Seq):
        return items.at(index)
    return items[index] if index < len(items) else NOTHING


def options_of(value: Value) -> Options:
    return value.options if isinstance(value, Choice) else ((True, value),)


def record_class(value: Value) -> type | None:
    cls: Any = type(value)
    return value.cls if cls is Instance else _if_attrs(cls)


@cache
def _if_attrs(cls: Any) -> type | None:
    return cls if attrs.has(cls) and not issubclass(cls, Namespace) else None


def field_of(record: Value, name: str) -> Value:
    return record.field(name) if isinstance(record, Instance) else getattr(record, name)


def is_tuple(value: Value) -> bool:
    return type(value) is tuple or isinstance(value, Seq)


def identity(value: Value) -> int:
    """Equal only for values that are surely the same. `True` and `1` are not."""
    known: int | None = _identities.get(id(value))
    if known is None:
        parts: object = id(value)
        if type(value) is tuple:
            parts = tuple(map(identity, value))
        elif isinstance(value, (int, str)):
            parts = type(value), value
        known = _identities[id(value)] = _numbered.setdefault(parts, len(_alive))
        _alive[id(value)] = value  # Or its id could be given to another.
    return known


_identities = table()
_numbered = table()
_alive = table()
_records = table()
_merged = table()
_changes = table()


def new_record(cls: type, fields: dict[str, Value]) -> Value:
    key = cls, tuple(map(identity, fields.values()))
    if key not in _records:
        _records[key] = Instance(cls, fields.__getitem__)
    return _records[key]


def with_branches(record: Instance, options: Options) -> Value:
    """The same record, known to be one of these."""
    key = identity(record), tuple((guard, identity(each)) for guard, each in options)
    if key not in _records:
        _records[key] = Instance(record.cls, record.field, options)
        _records[key].is_whole = True
    return _records[key]


def branch(condition: Bool, then: Value, otherwise: Value) -> Value:
    if then is otherwise:
        return then
    return select(((condition, then), (negate(condition), otherwise)))


def select(options: Iterable[tuple[Bool, Value]]) -> Value:
    """The value whose guard is true. Guards exclude one another; if none is true, any will do."""
    distinct = _distinct(options)
    if len(distinct) <= 1:
        return distinct[0][1] if distinct else NOTHING
    key = tuple((guard, identity(value)) for guard, value in distinct)
    if key not in _merged:
        _merged[key] = _merge_members(distinct) or _merge_kinds(distinct)
    return _merged[key]


def _merge_members(options: Options) -> Member | None:
    if not all(isinstance(value, (Member, IntEnum)) for _, value in options):
        return None
    members = [x for _, v in options for x in (v.members if type(v) is Member else [v])]
    if len(set(map(type, members))) > 1:
        return None

    def guard_of(member: IntEnum) -> Bool:
        return any_of(
            both(guard, each.guard_of(member) if type(each) is Member else each is member)
            for guard, each in options
        )

    return Member(sorted(set(members)), guard_of, options)


def _merge_kinds(distinct: Options) -> Value:
    kinds: dict[Hashable, list[tuple[Bool, Value]]] = {}
    for guard, value in distinct:
        for inner, option in options_of(value):
            if (whole := both(guard, inner)) is not False:
                kinds.setdefault(_kind(option), []).append((whole, option))
    merged = [(any_of(g for g, _ in same), _merge(same)) for same in kinds.values()]
    return merged[0][1] if len(merged) == 1 else Choice(merged, distinct)


def _distinct(options: Iterable[tuple[Bool, Value]]) -> Options:
    groups: dict[Hashable, tuple[list[Bool], Value]] = {}
    for guard, value in options:
        if guard is not False and (value := _given(guard, value)) is not NOTHING:
            groups.setdefault(identity(value), ([], value))[0].append(guard)
    if len(groups) <= 1:
        return [(True, value) for _, value in groups.values()]
    # The commonest value is "otherwise": changing one of 56 stacks leaves 55 as they were.
    common = max(groups.values(), key=lambda group: len(group[0]))
    if len(common[0]) > 2:
        others = [g for guards, _ in groups.values() if guards is not common[0] for g in guards]
        common[0][:] = [negate(any_of(others))]
    return [(any_of(guards), value) for guards, value in groups.values()]


def _given(guard: Bool, value: Value) -> Value:
    """Where the guard is true: a value that was merged under that guard is its option."""
    options: Iterable[tuple[Any, Value]] = ()
    if type(value) in (Choice, Either, Instance):
        options = value.options
    elif type(value) is Member:
        options = (*value.merged_from, *zip(value.guards.values(), value.guards))
    elif type(value) is Term and value.op == "choose":
        options = zip(value.args[::2], value.args[1::2])
    denial = guard.opposite if isinstance(guard, Term) else None
    for inner, each in options:
        # The inner guard is this one, or this one or something else.
        if inner is guard:
            return each
        is_either = denial is not None and type(inner) is Term and inner.op == "not"
        if is_either and inner.args[0].op == "and" and denial in inner.args[0].args:
            return each
    return value


def _kind(value: Value) -> Any:
    if isinstance(value, Term):
        return bool if value.is_bool else int
    if type(value) in (bool, int):
        return type(value)
    return tuple if is_tuple(value) else record_class(value) or ("constant", identity(value))


def _merge(same_kind: Options) -> Value:
    options = _distinct(same_kind)
    first = options[0][1]
    kind = _kind(first)
    if len(options) == 1:
        return first
    if kind is bool:
        return any_of(both(guard, value) for guard, value in options)
    if kind is int:
        return choose(options)
    if kind is not tuple:
        assert isinstance(kind, type)
        return Instance(
            kind, lambda name: select((g, field_of(v, name)) for g, v in options), options
        )
    if all(type(each) is tuple and len(each) == capacity_of(first) for _, each in options):
        return _merge_changes(options) or tuple(
            select((g, each[k]) for g, each in options) for k in range(len(first))
        )
    # Flat, so that reading one of many merged stacks does not first merge every one of them.
    flat = _distinct((both(g, inner), each) for g, v in options for inner, each in branches_of(v))
    return Either(flat) if len(flat) > 1 else flat[0][1] if flat else NOTHING


def change_in(items: Value) -> Change | None:
    return _changes.get(identity(items)) if _changes and type(items) is tuple else None


def changed_at(
    earlier: tuple[Value, ...], when: Bool, places: Places, old: Value, new: Value
) -> tuple[Value, ...]:
    """The tuple with `new` at one of the places, where it had `old`, if `when` is true."""
    items = list(earlier)
    for guard, index in places:
        items[index] = branch(both(when, guard), new, earlier[index])
    result, before = tuple(items), change_in(earlier)
    change = Change(earlier, when, places, old, new, before.depth + 1 if before else 1)
    _changes.setdefault(identity(earlier), None)  # So that none comes to be a change of itself.
    _changes.setdefault(identity(result), change)
    return result


def _merge_changes(options: Options) -> tuple[Value, ...] | None:
    """One change of the merged earlier tuples, if the latest changes are all at one index."""
    changes = [change_in(each) for _, each in options]
    depth = max(each.depth if each else 0 for each in changes)
    latest = [(g, x) for (g, _), x in zip(options, changes) if x and x.depth == depth]
    if not latest or any(each.places != latest[0][1].places for _, each in latest):
        return None
    earlier = select(
        (guard, change.earlier if change and change.depth == depth else each)
        for (guard, each), change in zip(options, changes)
    )
    return changed_at(
        earlier,
        any_of(both(guard, each.when) for guard, each in latest),
        latest[0][1].places,
        select((guard, each.old) for guard, each in latest),
        select((guard, each.new) for guard, each in latest),
    )


def branches_of(items: Value) -> Options:
    return items.options if isinstance(items, Either) else ((True, items),)


def one_of_tuples(options: Options) -> Value:
    """Like `select`, but keeps the options and their guards as they are if their lengths differ."""
    lengths = {len(each) if type(each) is tuple else None for _, each in options}
    return (
        Either(options)
        if len(options) > 1 and (len(lengths) > 1 or None in lengths)
        else select(options)
    )
