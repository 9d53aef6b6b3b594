"""Where two values of a model differ, ignoring order where the rules give it no meaning."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from rulespec.core.bounds import RecordShape, Shape, TupleShape, UnionShape, has_shape, shape_of
from rulespec.porting.codec.conventions import table_keys, variants
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.codec.json_values import brief

Steps = tuple[str, ...]
"""Steps as they are written: `.players`, `[0]`, `.hand`."""


@frozen
class Difference:
    """`owners` are the records of the expected value that lead to it, outermost first."""

    path: Steps
    shape: Shape
    expected: Any
    found: Any
    owners: tuple[Any, ...]

    def parts(self, codec: Codec, root: str) -> dict[str, Any]:
        expected, found = (codec.write_part(self.shape, v) for v in (self.expected, self.found))
        return {"path": root + "".join(self.path), "expected": expected, "found": found}

    def line(self, codec: Codec, root: str) -> str:
        path, expected, found = self.parts(codec, root).values()
        if type(expected) is type(found) is list and max(len(expected), len(found)) > 6:
            return f"{path}: {_between_lists(expected, found)}"
        return f"{path}: expected {brief(expected, 200)}, found {brief(found, 200)}"


def differences(codec: Codec, annotation: Any, expected: Any, found: Any) -> list[Difference]:
    """Between two values of one type, either of which may be None instead."""
    shape = shape_of(annotation | None if expected is None or found is None else annotation)
    return list(_walk(codec, expected, found, shape, (), ()))


def _walk(
    codec: Codec, expected: Any, found: Any, shape: Shape, path: Steps, owners: tuple[Any, ...]
) -> Iterator[Difference]:
    if expected is found or expected == found:
        return
    if isinstance(shape, UnionShape) and expected is not None and found is not None:
        for tag, option in variants(shape).items():
            if has_shape(expected, option) and has_shape(found, option):
                path, shape = (*path, f".{tag}") if len(variants(shape)) > 1 else path, option
                break
    if isinstance(shape, RecordShape) and shape.cls not in codec.porting.spellings:
        for key, name in codec.keys(shape).items():
            one, other = getattr(expected, name), getattr(found, name)
            if not (codec.is_loose(shape.cls, name) and Counter(one) == Counter(other)):
                field, inner = shape.fields[name], (*owners, expected)
                yield from _walk(codec, one, other, field, (*path, f".{key}"), inner)
    elif isinstance(shape, TupleShape) and _item_by_item(codec, shape, expected, found):
        for place, one, other in zip(table_keys(shape) or range(len(expected)), expected, found):
            yield from _walk(codec, one, other, shape.item, (*path, f"[{place}]"), owners)
    else:
        yield Difference(path, shape, expected, found, owners)


def _item_by_item(codec: Codec, shape: TupleShape, expected: Any, found: Any) -> bool:
    """Tables and lists of players are compared entry by entry; a pile of cards reads best whole."""
    if shape.keys is not None:
        return True
    records = isinstance(shape.item, RecordShape) and shape.item.cls not in codec.porting.spellings
    pile = shape.length.low == 0 and shape.length.high is not None
    return records and len(expected) == len(found) and not pile


def _between_lists(expected: list[Any], found: list[Any]) -> str:
    """For lists too long to compare by eye."""
    wanted, held = (Counter(brief(item, 100) for item in each) for each in (expected, found))
    faults = [
        f"{', '.join(list(odd.elements())[:5])}{', ...' * (odd.total() > 5)} {how}"
        for odd, how in ((wanted - held, "missing"), (held - wanted, "too many"))
        if odd
    ]
    if not faults:
        index = next(n for n, pair in enumerate(zip(expected, found)) if pair[0] != pair[1])
        return f"the right items in another order, from item {index} on"
    return f"expected {len(expected)} items, found {len(found)}: {'; '.join(faults)}"
