"""Any value of a game's types as words, and back.

A number is its digits, a seat is `P1` or the like, and a member of an enumeration is its name.
A tuple is its items in square brackets, and a class is its fields in square brackets, after its
name if it is one of a union. The outermost brackets are left out.
"""

import re
from collections import deque
from enum import Enum, Flag
from functools import cache
from typing import Any

from rulespec.core.bounds import (
    IntShape,
    OneOf,
    RecordShape,
    SeatNumber,
    Shape,
    TupleShape,
    UnionShape,
)
from rulespec.core.errors import InvalidInput
from rulespec.core.words import (
    MOST_DIGITS,
    Word,
    folded,
    quoted,
    read_seat,
    read_word,
    seat_name,
    split_words,
)

_NUMBER = re.compile(rf"-?[0-9]{{1,{MOST_DIGITS}}}")


def dashed(name: str) -> str:
    """`TakeAll` and `take_all` are both `take-all`."""
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", name).lower().replace("_", "-")


def word_for(value: Any) -> str:
    """One word for a value that has no parts."""
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if isinstance(value, Flag):
        return "+".join(dashed(each.name or "") for each in value) or "none"
    if isinstance(value, Enum) and not isinstance(value, Word):
        return dashed(value.name)
    return "-".join(str(value).split())


def spell(value: Any, shape: Shape, bare: bool = False) -> str:
    """The value's words. `bare` leaves out the outermost brackets."""
    if isinstance(shape, UnionShape):
        option = next((each for each in shape.options if _is_spelled_as(value, each)), None)
        if option is None:
            return repr(value)
        if isinstance(option, RecordShape):
            return f"{dashed(option.cls.__name__)} {spell(value, option)}".removesuffix(" []")
        return spell(value, option)
    if isinstance(shape, RecordShape):
        parts = [spell(getattr(value, name), each) for name, each in shape.fields.items()]
    elif isinstance(shape, TupleShape):
        parts = [spell(item, shape.item) for item in value]
    else:
        return seat_name(value) if _is_seat(shape) else word_for(value)
    return " ".join(parts) if bare else f"[{' '.join(parts)}]"


def _is_seat(shape: Shape) -> bool:
    return isinstance(shape, IntShape) and isinstance(shape.bounds, SeatNumber)


def _is_spelled_as(value: Any, shape: Shape) -> bool:
    if isinstance(shape, OneOf):
        return any(type(value) is type(each) and value == each for each in shape.values)
    if isinstance(shape, RecordShape):
        return type(value) is shape.cls
    return type(value) is {IntShape: int, TupleShape: tuple}.get(type(shape), str)


def words_of(text: str) -> deque[str]:
    return deque(split_words(text.replace("[", " [ ").replace("]", " ] ")))


def read_bare(words: deque[str], shape: Shape, what: str) -> Any:
    """The value that all of these words spell, with no outermost brackets."""
    if isinstance(shape, RecordShape | TupleShape):
        words = deque(["[", *words, "]"])
    value = _read(words, shape, what)
    if words:
        raise InvalidInput(f"{what} has more than it should, or a stray bracket")
    return value


def _read(words: deque[str], shape: Shape, what: str) -> Any:
    if not words or words[0] == "]":
        raise InvalidInput(f"{what} is missing")
    match shape:
        case OneOf():
            known = spelled_values(shape)
            listed = f" ({', '.join(map(word_for, shape.values))})" if len(known) <= 12 else ""
            return read_word(words.popleft(), known, f"a value of {what}{listed}")
        case IntShape(SeatNumber(low, high)):
            if (seat := read_seat(words.popleft())) not in shape.bounds:
                seats = f"{seat_name(low or 0)} to {'any' if high is None else seat_name(high)}"
                raise InvalidInput(f"{what} must be {seats}, not {seat_name(seat)}")
            return seat
        case IntShape():
            word = words.popleft()
            if not _NUMBER.fullmatch(word):
                raise InvalidInput(f"{what} must be a whole number, not {quoted(word)}")
            if int(word) not in shape.bounds:
                raise InvalidInput(f"{what} must be {shape.bounds}, not {word}")
            return int(word)
        case RecordShape():
            _bracket(words, "[", what)
            fields = {name: _read(words, x, dashed(name)) for name, x in shape.fields.items()}
            _bracket(words, "]", what)
            return shape.cls(**fields)
        case TupleShape():
            _bracket(words, "[", what)
            items = []
            while words and words[0] != "]":
                items.append(_read(words, shape.item, what))
            _bracket(words, "]", what)
            if len(items) not in shape.length:
                raise InvalidInput(f"{what} must hold {shape.length} items, not {len(items)}")
            return tuple(items)
        case UnionShape():
            return _read_option(words, shape, what)
    raise InvalidInput(f"{what} is free text, which the derived notation cannot read")


def _read_option(words: deque[str], shape: UnionShape, what: str) -> Any:
    first = folded(words[0])
    for option in shape.options:
        if isinstance(option, RecordShape) and first == dashed(option.cls.__name__):
            words.popleft()
            return _read(words, option, first) if option.fields else option.cls()
        if (
            (isinstance(option, OneOf) and first in spelled_values(option))
            or (isinstance(option, IntShape) and _NUMBER.fullmatch(first.removeprefix("p")))
            or (isinstance(option, TupleShape) and first == "[")
        ):
            return _read(words, option, what)
    raise InvalidInput(f"{quoted(words[0])} is not a value of {what}")


def _bracket(words: deque[str], bracket: str, what: str) -> None:
    if not words or words[0] != bracket:
        found = f", not {quoted(words[0])}" if words else ""
        place = "begin with '['" if bracket == "[" else "end here"
        raise InvalidInput(f"{what} should {place}{found}")
    words.popleft()


@cache
def spelled_values(shape: OneOf) -> dict[str, Any]:
    return {folded(word_for(value)): value for value in shape.values}


def first_words(shape: Shape) -> list[str]:
    """The words that a value can begin with, with `0` for any number. No two may be alike."""
    match shape:
        case OneOf():
            return [folded(word_for(value)) for value in shape.values]
        case RecordShape():
            return [dashed(shape.cls.__name__)]
        case UnionShape():
            return [word for option in shape.options for word in first_words(option)]
    return ["0" if isinstance(shape, IntShape) else "["]
