"""Changing a tuple without mutating it. The prover reads these like any rule function."""

from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The items with `item` in place of the one at `index`, which counts from 0."""
    assert 0 <= index < len(items)
    return items[:index] + (item,) + items[index + 1 :]


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items less the first that equals `item`, which must be there."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def counted(counts: tuple[int, ...], kind: int, more: int) -> tuple[int, ...]:
    return replaced(counts, kind, counts[kind] + more)
