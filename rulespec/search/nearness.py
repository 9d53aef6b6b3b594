"""Values that know how near they came to being otherwise, and the operations on them.

A gap is how far a value is from changing: 1 for a plain truth, the shortfall for a comparison of
numbers, the sum for several things that must all change, and the least where any one will do.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import attrs

UNKNOWN = 4.0
"""The gap of what could not be worked out, since it raised an error."""
NEVER = 1000.0
"""The gap of a constant."""
FAILED: Any = type("Failed", (), {})()
"""Stands for the value of what raised an error."""
_MOST_STEPS = 8

Others = tuple[tuple[float, Any], ...]
"""The values that a branch not taken would have given, each after its gap."""


class Number(int):
    """`ups` and `downs` are the costs of steps of one that are within reach. Others cost 1."""

    ups: Sequence[float] = ()
    downs: Sequence[float] = ()
    others: Others = ()
    rivals: tuple[int, Sequence[Any]] | None = None
    """Of a highest (1) or a lowest (-1): that sign, and the numbers that it was chosen over."""

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        ups, downs = (*self.ups, *_ups(other)), (*self.downs, *_downs(other))
        return _number(int(self) + int(other), ups, downs)

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        times = min(abs(other), _MOST_STEPS)
        ups, downs = (self.ups, self.downs) if other > 0 else (self.downs, self.ups)
        return _number(int(self) * int(other), (*ups,) * times, (*downs,) * times)

    def __neg__(self) -> Any:
        return _number(-int(self), self.downs, self.ups)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__


class Truth(Number):
    gap: float


class Nothing:
    """`None`, where a branch not taken would have given a value. It lends that one's attributes.

    So in `result is not None and max(result.scores) >= 23`, the scores count before the game ends.
    """

    __slots__ = ("_gap", "_value")

    def __init__(self, gap: float, value: Any) -> None:
        self._gap, self._value = gap, value

    def __bool__(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return other is None or type(other) is Nothing

    def __hash__(self) -> int:
        return hash(None)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._value, name)


class _Filtered:
    """What a comprehension kept. `tried` has every item's condition and value."""

    tried: Sequence[tuple[Any, Any]]


class KeptList(_Filtered, list[Any]):
    pass


class KeptTuple(_Filtered, tuple[Any, ...]):
    pass


def _number(value: int, ups: Sequence[float], downs: Sequence[float]) -> Number:
    made = Number(value)
    made.ups, made.downs = ups, downs
    return made


@cache
def rigid(value: int) -> Number:
    """A number that is hard to change."""
    steps = (3 * UNKNOWN,) * _MOST_STEPS
    return _number(value, steps, steps)


def _step(gap: float) -> float:
    """Always less than 1, and never so much less that a near miss is as good as a hit."""
    return 1 - 0.5 / (1 + gap)


def _ups(number: Any) -> Sequence[float]:
    return getattr(number, "ups", ())


def _downs(number: Any) -> Sequence[float]:
    return getattr(number, "downs", ())


class _Truths(dict[float, Any]):
    """By gap. They are shared, since making one is slow."""

    def __init__(self, value: bool) -> None:
        self._value = value

    def __missing__(self, gap: float) -> Any:
        if len(self) > 10_000:
            self.clear()
        made = self[gap] = Truth(self._value)
        made.gap = gap
        setattr(made, "downs" if self._value else "ups", (_step(gap),))
        return made


TRUE, FALSE = _Truths(True), _Truths(False)


def gap_of(value: Any) -> float:
    """How far it is from counting the other way in an `if`."""
    kind = type(value)
    if kind is Truth:
        return value.gap  # type: ignore[no-any-return]
    if kind is bool:
        return 1
    if kind is tuple or kind is list:
        return len(value) or 1
    if kind is Nothing:
        return value._gap  # type: ignore[no-any-return]
    if kind is int or kind is Number:
        return gap_of(equal(value, 0))
    if kind is KeptTuple or kind is KeptList:
        return gap_of(any_of(condition for condition, _ in value.tried))
    return UNKNOWN if value is FAILED else 1


def negated(value: Any) -> Any:
    if type(value) is bool:
        return not value
    return (FALSE if value else TRUE)[gap_of(value)]


def truth(value: Any) -> Any:
    if type(value) is bool or type(value) is Truth:
        return value
    return (TRUE if value else FALSE)[gap_of(value)]


def attempt(later: Callable[[], Any]) -> Any:
    try:
        return later()
    except Exception:
        return FAILED


def conjunction(first: Any, later: Callable[[], Any]) -> Any:
    """`first and later()`, though the second is worked out in any case."""
    if first:
        second = later()
        if second and type(second) in _TRUTHS:
            return TRUE[min(gap_of(first), gap_of(second))]
        return second
    if type(first) not in _TRUTHS:
        return first
    try:
        second = later()
        return first if second else FALSE[gap_of(first) + gap_of(second)]
    except Exception:
        return FALSE[gap_of(first) + UNKNOWN]


def disjunction(first: Any, later: Callable[[], Any]) -> Any:
    if not first:
        second = later()
        if not second and type(second) in _TRUTHS:
            return FALSE[min(gap_of(first), gap_of(second))]
        return second
    if type(first) not in _TRUTHS:
        return first
    try:
        second = later()
        return TRUE[gap_of(first) + gap_of(second)] if second else first
    except Exception:
        return TRUE[gap_of(first) + UNKNOWN]


_TRUTHS = bool, Truth


def _quantified(items: Iterable[Any], decisive: bool) -> Any:
    """`any` if one true item decides it, `all` if one false item does."""
    total, least = 0.0, None
    if isinstance(items, _Filtered):
        items = (
            conjunction(truth(kept), lambda: _unless_failed(item))  # noqa: B023
            if decisive
            else disjunction(negated(kept), lambda: _unless_failed(item))  # noqa: B023
            for kept, item in items.tried
        )
    try:
        for item in items:
            gap = gap_of(item)
            if bool(item) is decisive:
                total += gap
            elif least is None or gap < least:
                least = gap
    except Exception:
        if not total:
            raise
    if total:
        return (TRUE if decisive else FALSE)[total]
    return (FALSE if decisive else TRUE)[2 * UNKNOWN if least is None else least]


def _unless_failed(value: Any) -> Any:
    if value is FAILED:
        raise ValueError
    return value


def any_of(items: Iterable[Any]) -> Any:
    return _quantified(items, True)


def all_of(items: Iterable[Any]) -> Any:
    return _quantified(items, False)


def total(items: Iterable[Any], start: Any = 0) -> Any:
    if not isinstance(start, int):
        return sum(items, start)
    if isinstance(items, _Filtered):
        items = [chosen(kept, item, 0) for kept, item in items.tried]
    value: Any = int(start)
    ups: list[float] = []
    downs: list[float] = []
    for item in items:
        if type(item) is bool:
            item = (TRUE if item else FALSE)[1]
        if isinstance(item, Number):
            ups += item.ups
            downs += item.downs
            item = int(item)
        value += item
    return _number(value, ups, downs) if type(value) is int else value


def length(items: Any) -> Any:
    if isinstance(items, _Filtered):
        return total(truth(kept) for kept, _ in items.tried)
    return len(items)


def _extreme(pick: Callable[..., Any], sign: int) -> Callable[..., Any]:
    def extreme(*arguments: Any, **keywords: Any) -> Any:
        if "key" in keywords:
            return pick(*arguments, **keywords)
        items = list(arguments[0] if len(arguments) == 1 else arguments)
        best = pick(items, **keywords)
        if type(best) not in _NUMBERS or len(items) < 2:
            return best
        # It moves on with any one item that is level with it, and back only with them all.
        level = [each for each in items if each == best]
        onward = min((sorted(_ups(x) if sign > 0 else _downs(x)) for x in level), key=_by_ease)
        short = [abs(int(each) - int(best)) for each in items]
        back = [sum(each <= n for each in short) for n in range(2 * _MOST_STEPS)]
        made = _number(int(best), *((onward, back) if sign > 0 else (back, onward)))
        items.remove(best)
        made.rivals = sign, items
        return made

    return extreme


def _lead(number: Any, extreme: Any, signs: Sequence[int] = (1, -1)) -> float | None:
    """In `score == max(scores)`, the score is one of them: how far it is from being overtaken."""
    if type(number) is Number and type(extreme) is Number and extreme.rivals and not number.rivals:
        sign, rivals = extreme.rivals
        if sign in signs:
            return gap_of(less(number, max(rivals)) if sign > 0 else less(min(rivals), number))
    return None


def _by_ease(steps: Sequence[float]) -> float:
    return steps[0] if steps else 1


_NUMBERS = int, Number
highest, lowest = _extreme(max, 1), _extreme(min, -1)


def kept(tried: Iterable[tuple[Any, Any]], kind: Any = KeptList) -> Any:
    tried = list(tried)
    made = kind([_unless_failed(item) for condition, item in tried if condition])
    made.tried = tried
    return made


def as_tuple(items: Iterable[Any] = ()) -> Any:
    return kept(items.tried, KeptTuple) if isinstance(items, _Filtered) else tuple(items)


def as_list(items: Iterable[Any] = ()) -> Any:
    return kept(items.tried) if isinstance(items, _Filtered) else list(items)


def _rise(low: Any, high: Any, steps: Any) -> float:
    """The cost of closing the difference between two numbers by so many steps."""
    if type(low) is int and type(high) is int:
        return steps  # type: ignore[no-any-return]
    costs = sorted((*_ups(low), *_downs(high)))[:steps]
    return round(sum(costs) + steps - len(costs), 6)  # type: ignore[no-any-return]


def less(low: Any, high: Any) -> Any:
    if isinstance(low, int) and isinstance(high, int):
        by = int(high) - int(low)
        if not by and (lead := _lead(low, high, (1,)) or _lead(high, low, (-1,))):
            return FALSE[lead]
        return TRUE[_rise(low, high, by)] if by > 0 else FALSE[_rise(high, low, 1 - by)]
    if type(low) is Nothing or type(high) is Nothing:
        return less(as_it_would_be(low), as_it_would_be(high))
    if isinstance(low, float | int) and isinstance(high, float | int):
        apart = abs(float(high) - float(low))
        return TRUE[apart] if low < high else FALSE[apart + 0.01]
    return low < high


def as_it_would_be(value: Any) -> Any:
    return value._value if type(value) is Nothing else value


def at_most(low: Any, high: Any) -> Any:
    if isinstance(low, int | float | Nothing):
        return negated(less(high, low))
    return low <= high


def equal(one: Any, other: Any) -> Any:
    if type(one) not in _GRADED and type(other) not in _GRADED and not _is_record(type(one)):
        return one == other
    if one == other:
        lead = _lead(one, other) or _lead(other, one)
        return TRUE[lead or _loosened(one) or _loosened(other) or 1]
    return FALSE[_apart(one, other)]


_GRADED = {int, Number, Truth, Nothing, tuple, list, KeptTuple, KeptList}
_RECORDS: dict[type, tuple[str, ...]] = {}


def _is_record(kind: type) -> tuple[str, ...]:
    """Its fields, if it is an attrs class."""
    if kind not in _RECORDS:
        _RECORDS[kind] = tuple(each.name for each in attrs.fields(kind)) if attrs.has(kind) else ()
    return _RECORDS[kind]


def _loosened(value: Any) -> float | None:
    """How far it is from being anything else, if it knows."""
    if type(value) is Truth or type(value) is Nothing:
        return gap_of(value)
    if type(value) is Number:
        return min((*value.ups, *value.downs), default=1)
    if isinstance(value, _Filtered):
        return min((gap_of(condition) for condition, _ in value.tried), default=1)
    return None


def _apart(one: Any, other: Any) -> float:
    """How far two unequal values are from being equal."""
    for this, that in ((one, other), (other, one)):
        kind = type(this)
        if kind is Nothing:
            if this._value is FAILED:
                return gap_of(this) + UNKNOWN
            return gap_of(this) + (0 if this._value == that else _apart(this._value, that))
        if kind is Truth and type(that) in _TRUTHS:
            return min(gap_of(this), gap_of(that) if type(that) is Truth else NEVER)
        if kind is Number and (gaps := [gap for gap, value in this.others if value == that]):
            return float(min(gaps))
        if isinstance(this, _Filtered) and isinstance(that, tuple | list):
            wrong = (kept for kept, item in this.tried if bool(kept) != (item in that))
            return sum(map(gap_of, wrong)) or 1
    if type(one) in _NUMBERS and type(other) in _NUMBERS:
        low, high = (one, other) if one < other else (other, one)
        return _rise(low, high, int(high) - int(low))
    if isinstance(one, tuple | list) and isinstance(other, tuple | list):
        pairs, extra = list(zip(one, other)), abs(len(one) - len(other))
        return extra + sum(_squeezed(_apart(*x)) for x in pairs if x[0] != x[1]) or 1
    if type(one) is type(other) and (names := _is_record(type(one))):
        pairs = [(getattr(one, name), getattr(other, name)) for name in names]
        return _squeezed(sum(_apart(*x) for x in pairs if x[0] != x[1]) or 1)
    return 1


def _squeezed(gap: float) -> float:
    return round(gap / (gap + 1), 6)


def identical(one: Any, other: Any) -> Any:
    if type(one) is Nothing and other is None:
        return TRUE[one._gap]
    if type(one) is Truth and type(other) is bool:
        return one if other else negated(one)
    if other is None and type(one) is Number:
        return FALSE[_apart(one, None)]
    return one is other


def contained(item: Any, items: Any) -> Any:
    if isinstance(items, _Filtered):
        return any_of(kept for kept, each in items.tried if each == item)
    if type(item) is Nothing:
        if None in items:
            return TRUE[item._gap]
        is_near = item._value is not FAILED and item._value in items
        return FALSE[item._gap + (not is_near)]
    if type(items) is tuple and (count := items.count(item)) > 1:
        return TRUE[count]
    return item in items


def chosen(condition: Any, if_true: Any, if_false: Any) -> Any:
    """The value that the condition picks, knowing how near the other came."""
    taken, other = (if_true, if_false) if condition else (if_false, if_true)
    return _merged(taken, other, gap_of(condition))


def _merged(taken: Any, other: Any, gap: float) -> Any:
    kind = type(taken)
    if kind is bool or kind is Truth:
        is_opposite = other is not FAILED and bool(other) != bool(taken)
        by_other = gap if is_opposite else gap + gap_of(other)
        return (TRUE if taken else FALSE)[min(gap_of(taken), by_other)]
    if taken is None or kind is Nothing:
        # Were it large, the mere approach of a game's end would hide every other gain and loss.
        gap = 0.5 + _squeezed(gap)
        if type(other) is Nothing:
            gap, other = gap + other._gap, other._value
        if other is None or (kind is Nothing and taken._gap <= gap):
            return taken
        return Nothing(gap, other)
    if kind is int or kind is Number:
        return _merged_number(taken, other, gap)
    if kind is type(other) and taken is not other and (names := _is_record(kind)):
        # Only truths are merged inside a record. Its numbers are as near as they already say.
        pairs = {name: (getattr(taken, name), getattr(other, name)) for name in names}
        truths = {n: _merged(*x, gap) for n, x in pairs.items() if type(x[0]) in _TRUTHS}
        return attrs.evolve(taken, **truths) if truths else taken
    return taken


def _merged_number(taken: Any, other: Any, gap: float) -> Any:
    made = _number(taken, _ups(taken), _downs(taken))
    further = getattr(other, "others", ()) if type(other) is Number else ()
    if type(other) is Nothing:
        other, further = None, ((other._gap, other._value),)
    own = taken.others if type(taken) is Number else ()
    made.others = (*own, (gap, other), *((gap + more, value) for more, value in further))
    if isinstance(other, int) and (by := int(other) - int(taken)):
        steps = (_step(gap),) * min(abs(by), _MOST_STEPS)
        if by > 0:
            made.ups = (*made.ups, *steps)
        else:
            made.downs = (*made.downs, *steps)
    return made


def either(condition: Any, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Any:
    if condition:
        return _merged(if_true(), attempt(if_false), gap_of(condition))
    return _merged(if_false(), attempt(if_true), gap_of(condition))


def returned(exits: Sequence[tuple[Any, Any]], last: Any) -> Any:
    """What a function gives, from each early return's condition and value and its last value."""
    for condition, value in reversed(exits):
        last = chosen(condition, value, last)
    return _unless_failed(last)


BUILT_INS: dict[Any, Any] = {
    any: any_of,
    all: all_of,
    sum: total,
    max: highest,
    min: lowest,
    bool: lambda value=False: truth(value),
    int: lambda *given: given[0] if given and isinstance(given[0], Number) else int(*given),
    abs: lambda value: -value if value < 0 else value,
    tuple: as_tuple,
    list: as_list,
    next: lambda items, *default: next(iter(items), *default),
    print: lambda *given, **keywords: None,
}
"""What a graded function calls in their place."""
