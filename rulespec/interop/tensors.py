"""A view as a flat row of numbers, laid out from its type."""

from array import array
from collections.abc import Callable, Mapping
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    PerSeat,
    RecordShape,
    Shape,
    TupleShape,
    UnionShape,
    has_shape,
    shape_of,
)
from rulespec.core.errors import InvalidInput

MOST_FLAGS = 16
"""A number with more values than this is written as itself."""
LONGEST_SPELT_OUT = 8
"""A tuple of choices that may be longer than this is written in short."""
LONGEST_TENSOR = 1_000_000
LARGEST = 2**24
"""The bound of a number that has none. A 32-bit float holds every whole number up to it."""

Write = Callable[[Any, "array[float]"], None]
"""Puts a value in its places in a tensor, which starts as zeros."""


class Layout:
    """Gives each part of a view's type its places, in the order of the fields."""

    def __init__(self, game: AnyGame, players: int, components: Mapping[type, OneOf]) -> None:
        self._game, self._players, self._components = game, players, components
        self.labels: list[str] = []
        self.lows: list[int] = []
        self.highs: list[int] = []
        self._write = self._part(shape_of(game.view_type), "")

    def tensor(self, view: Any) -> "array[float]":
        tensor = array("f", bytes(4 * len(self.labels)))
        self._write(view, tensor)
        return tensor

    def _place(self, label: str, bounds: Between | None = None) -> int:
        """The index of a new flag or, with bounds, of a new number."""
        if len(self.labels) == LONGEST_TENSOR:
            raise InvalidInput(f"a view's tensor would have more than {LONGEST_TENSOR:,} numbers")
        if bounds is None:
            bounds = Between(0, 1)
        elif self._game.house_rules:  # They may overstep any bound.
            bounds = Between()
        self.labels.append(label.removeprefix("."))
        # What is absent is 0.
        self.lows.append(-LARGEST if bounds.low is None else min(bounds.low, 0))
        self.highs.append(LARGEST if bounds.high is None else max(bounds.high, 1))
        return len(self.labels) - 1

    def _choices(self, shape: Shape) -> tuple[Any, ...] | None:
        """The values of a type that is written as a flag for each."""
        match shape:
            case OneOf(values):
                return values
            case RecordShape(cls) if cls in self._components:
                return self._components[cls].values
            case IntShape(Between(int(low), int(high))) if high - low < MOST_FLAGS:
                return tuple(range(low, high + 1))
        return None

    def _part(self, shape: Shape, path: str) -> Write:
        if (choices := self._choices(shape)) is not None:
            return self._flags(choices, path)
        match shape:
            case IntShape(bounds):
                at = self._place(path, bounds)
                return lambda value, tensor: tensor.__setitem__(at, value)
            case RecordShape(cls) if cls is self._game.edition_type:
                return lambda value, tensor: None  # It is the same in every view.
            case RecordShape(_, fields):
                return self._record(fields, path)
            case UnionShape(options):
                return self._union(options, path)
            case TupleShape() if shape.length.high is not None:
                return self._tuple(shape, path)
        raise InvalidInput(
            f"a view has no tensor, since {self._game.view_type.__name__}{path} has no bounds: "
            "give a tuple Between(low, high), and make text a Literal or an enumeration"
        )

    def _flags(self, choices: tuple[Any, ...], path: str) -> Write:
        # With their types, since 1, True and an enumeration's member can be equal.
        places = {(type(each), each): self._place(f"{path}={each}") for each in choices}

        def write(value: Any, tensor: "array[float]") -> None:
            # Only house rules can bring a value that has no flag.
            if (at := places.get((type(value), value))) is not None:
                tensor[at] = 1

        return write

    def _record(self, fields: Mapping[str, Shape], path: str) -> Write:
        parts = [(name, self._part(each, f"{path}.{name}")) for name, each in fields.items()]

        def write(value: Any, tensor: "array[float]") -> None:
            for name, part in parts:
                part(getattr(value, name), tensor)

        return write

    def _union(self, options: tuple[Shape, ...], path: str) -> Write:
        parts = []
        # `None` goes last however it was written, since Python takes both for one type.
        for each in sorted(options, key=lambda each: has_shape(None, each)):
            at, name = None, path
            if self._choices(each) is None:
                kind = each.cls.__name__ if isinstance(each, RecordShape) else type(each).__name__
                at = self._place(name := f"{path}:{kind.removesuffix('Shape')}")
            parts.append((each, at, self._part(each, name)))

        def write(value: Any, tensor: "array[float]") -> None:
            at, part = next((at, part) for each, at, part in parts if has_shape(value, each))
            if at is not None:
                tensor[at] = 1
            part(value, tensor)

        return write

    def _tuple(self, shape: TupleShape, path: str) -> Write:
        is_per_seat = type(shape.length) is PerSeat
        most = self._players if is_per_seat else shape.length.high or 0
        is_fixed = is_per_seat or shape.length.low == most
        length = None if is_fixed else self._place(f"len({path.lstrip('.')})", shape.length)
        choices = self._choices(shape.item)
        is_long = choices is not None and not is_fixed and most > LONGEST_SPELT_OUT
        keys = list(shape.keys or range(1 if is_long else most))
        items = [self._part(shape.item, f"{path}[{key}]") for key in keys]
        in_short = self._in_short(choices, most, path) if choices and is_long else None

        def write(value: Any, tensor: "array[float]") -> None:
            if length is not None:
                tensor[length] = len(value)
            for each, item in zip(value, items):
                item(each, tensor)
            if in_short:
                in_short(value, tensor)

        return write

    def _in_short(self, choices: tuple[Any, ...], most: int, path: str) -> Write:
        """How many there are of each choice, then each item as its choice's place, from 1."""
        ranks = {(type(each), each): rank for rank, each in enumerate(choices)}
        counts = [self._place(f"{path}.count({each})", Between(0, most)) for each in choices]
        items = [self._place(f"{path}[{n}]", Between(0, len(choices))) for n in range(most)]

        def write(value: Any, tensor: "array[float]") -> None:
            for index, each in enumerate(value):
                if (rank := ranks.get((type(each), each))) is not None:
                    tensor[counts[rank]] += 1
                    if index < most:
                        tensor[items[index]] = rank + 1

        return write
