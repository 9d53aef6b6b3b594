"""What the compiled loops call. A set of one field's values is a mask: bit `n` for value `n`."""

from collections.abc import Callable, Iterable
from itertools import compress
from typing import Any

Masks = dict[Any, int]
"""For each result of an expression, the field's values that give it."""

FEW = 9
"""So few values have few enough subsets to keep, and are quicker to try than to index."""

_BITS = bytes.maketrans(b"01", b"\0\1")


class Memo(dict[Any, Any]):
    """The results of a function, up to a limit."""

    def __init__(self, function: Callable[[Any], Any], limit: int) -> None:
        self.function, self.limit = function, limit

    def __missing__(self, key: Any) -> Any:
        if len(self) >= self.limit:
            self.clear()
        result = self[key] = self.function(key)
        return result


class Subsets(dict[int, Iterable[Any]]):
    """By mask, some of the items. Only a short list of items has so few subsets as to keep them."""

    def __init__(self, items: Iterable[Any]) -> None:
        self.items_in_order = tuple(items)

    def __missing__(self, mask: int) -> Iterable[Any]:
        items = self.items_in_order
        if len(items) <= FEW:
            kept = self[mask] = tuple(x for number, x in enumerate(items) if mask >> number & 1)
            return kept
        if mask.bit_count() * 8 > len(items):
            return compress(items, bin(mask)[:1:-1].encode().translate(_BITS))
        found = []
        while mask:
            found.append(items[(mask & -mask).bit_length() - 1])
            mask &= mask - 1
        return found


def among(masks: Masks, items: Any) -> int:
    """The values whose result is `in` the items."""
    if type(items) is not tuple:
        raise TypeError("`in` may mean anything for another class")
    mask = 0
    for item in items:
        mask |= masks.get(item, 0)
    return mask


class Index:
    """An expression's `Masks`, kept for as long as its other inputs are the very same objects."""

    NOTHING_KNOWN: tuple[int, Masks, Any] = -1, {}, ()

    def __init__(self, values: Subsets, expression: Callable[..., Masks]) -> None:
        self.values, self.expression = values, expression
        self.known: dict[Any, tuple[int, Masks, Any]] = {}
        """By the inputs' ids: the values not yet tried, the masks, and the inputs themselves,
        since holding them keeps their ids from being used again."""

    def fill(self, key: Any, wanted: int, *inputs: Any) -> Masks:
        untried, masks, _ = self.known.get(key, self.NOTHING_KNOWN)
        masks = self.expression(self.values[wanted & untried], masks.copy(), *inputs)
        if len(self.known) >= 8:
            self.known.clear()
        self.known[key] = untried & ~wanted, masks, inputs
        return masks
