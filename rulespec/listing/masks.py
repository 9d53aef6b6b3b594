"""What the compiled loops call. A set of one field's values is a mask: bit `n` for value `n`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from operator import is_not
from typing import Any

Masks = dict[Any, int]
"""For each result of an expression, the field's values that give it."""

FEW = 9
"""So few values are quicker to try than to index."""
MOST_KEPT = 4096

_BITS = bytes.maketrans(b"01", b"\0\1")


class Memo(dict[Any, Any]):
    """The results of a function, up to a limit."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __missing__(self, key: Any) -> Any:
        if len(self) >= MOST_KEPT:
            self.clear()
        result = self[key] = self.function(key)
        return result


class Subsets(dict[int, Iterable[Any]]):
    """By mask, some of the items. Short answers are kept, up to a limit."""

    __slots__ = ("all",)

    def __init__(self, items: Iterable[Any]) -> None:
        self.all = tuple(items)

    def __missing__(self, mask: int) -> Iterable[Any]:
        items = self.all
        if len(items) > FEW and mask.bit_count() * 32 > len(items):
            return compress(items, bin(mask)[:1:-1].encode().translate(_BITS))
        if len(self) >= MOST_KEPT:
            self.clear()
        found = self[mask] = tuple([items[number] for number in _numbers(mask)])
        return found


def _numbers(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def among(masks: Masks, items: Any) -> int:
    """The values whose result is `in` the items."""
    if type(items) is not tuple:
        raise TypeError("`in` may mean anything for another class")
    mask = 0
    for item in items:
        mask |= masks.get(item, 0)
    return mask


class Index:
    """The `Masks` of an expression in `items[value]`, worked out anew only where items change."""

    def __init__(self, size: int, expression: Callable[[Any], Any]) -> None:
        self.bits, self.expression = [1 << number for number in range(size)], expression
        self.latest: tuple[int, Masks, Any] = -1, {}, ()
        """The values not yet tried, the masks of the others, and the items."""

    def fill(self, wanted: int, items: Any) -> tuple[int, Masks, Any]:
        untried, masks, known = latest = self.latest
        if items is known and not wanted & untried:
            return latest
        if type(items) is not tuple:
            raise TypeError("another class may change in place")
        is_like = len(items) == len(known)
        untried |= sum(compress(self.bits, map(is_not, items, known))) if is_like else -1
        masks = {result: kept for result, mask in masks.items() if (kept := mask & ~untried)}
        for number in _numbers(wanted & untried):
            result = self.expression(items[number])
            masks[result] = masks.get(result, 0) | self.bits[number]
        latest = self.latest = untried & ~wanted, masks, items
        return latest
