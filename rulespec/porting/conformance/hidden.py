"""The parts of a position that bear on a failure, but that its text does not show.

No game says what its board leaves out, so each part is varied in turn. It is hidden if the text
stays the same, and it bears on the failure if the port got it wrong, or if the answer changes where
the port went wrong.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import evolve

from rulespec.core.bounds import IntShape, OneOf, RecordShape, Shape, TupleShape, shape_of
from rulespec.core.tuples import replaced
from rulespec.porting.codec.conventions import table_keys
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.codec.json_values import brief
from rulespec.porting.conformance.blame.evidence import Mistake, overlap, single_step
from rulespec.porting.protocol.compare import Disagreement

_SHORT = 8
"""How many values are tried for a part, or how many items of a list at its front."""

Put = Callable[[Any], Any]
"""Gives the whole position, with another value in place of one part."""


def hidden_facts(mistake: Mistake) -> Iterator[str]:
    """A line for each such part, with its path and its value as they are in JSON."""
    codec, state = mistake.question.codec, mistake.question.given.get("state")
    if state is None:
        return
    step, text = single_step(mistake), codec.game.describe(state)

    def is_hidden(other: Any) -> bool:
        return codec.game.describe(other) == text

    def matters(other: Any) -> bool:
        return _alike(step.wrong, step.if_asked(step.question.but(state=other)))

    differing = {"state" + "".join(each.path) for each in step.wrong.differences}
    shown: list[str] = []
    for path, shape, value, put in _parts(codec, shape_of(type(state)), state, "state", _itself):
        others = [put(other) for other in _others(shape, value) if other != value]
        hidden = (
            [] if path.startswith(tuple(shown)) else [x for x in others if _tried(is_hidden, x)]
        )
        # A port may wrongly look under the top of a stack, which is like having another card on
        # top. In a long pile some card would always make that difference.
        is_short = isinstance(value, tuple) and len(value) <= _SHORT
        tried = (_tried(matters, x) for x in (others if is_short else hidden))
        if hidden and (path in differing or any(tried)):
            shown += [f"{path}.", f"{path}["]
            yield f"{path}: {brief(codec.write_part(shape, value), 300)}"


def _tried(test: Callable[[Any], bool], state: Any) -> bool:
    try:
        return test(state)
    except Exception:  # A game's functions need not cope with an impossible position.
        return False


def _alike(wrong: Disagreement, other: Disagreement | None) -> bool:
    """Whether another answer departs from the right one where the port's does."""
    if other is None or not wrong.differences:
        return other is not None and (other.kind == "differs") == (wrong.kind == "differs")
    return any(overlap(a.path, b.path) for a in wrong.differences for b in other.differences)


def _others(shape: Shape, value: Any) -> list[Any]:
    if isinstance(shape, TupleShape):
        turned = [value[n:] + value[:n] for n in range(1, min(len(value), _SHORT))]
        return [*turned, value[:-1] + value[:1]] if shape.keys is None else []
    if isinstance(shape, IntShape):
        return [number for number in (value - 1, value + 1) if number in shape.bounds]
    return list(shape.values[:_SHORT]) if isinstance(shape, OneOf) else []


def _parts(
    codec: Codec, shape: Shape, value: Any, path: str, put: Put
) -> Iterator[tuple[str, Shape, Any, Put]]:
    """Every part, outermost first. A pile is one part, and so is an edition."""
    yield path, shape, value, put
    if isinstance(shape, RecordShape):
        if shape.cls is not codec.game.edition_type and shape.cls not in codec.porting.spellings:
            for key, name in codec.keys(shape).items():
                inner = partial(_put_field, put, value, name)
                field = shape.fields[name]
                yield from _parts(codec, field, getattr(value, name), f"{path}.{key}", inner)
    elif isinstance(shape, TupleShape) and 0 not in shape.length:
        for index, place in enumerate(table_keys(shape) or range(len(value))):
            inner = partial(_put_item, put, value, index)
            yield from _parts(codec, shape.item, value[index], f"{path}[{place}]", inner)


def _itself(state: Any) -> Any:
    return state


def _put_field(put: Put, record: Any, name: str, value: Any) -> Any:
    return put(evolve(record, **{name.lstrip("_"): value}))


def _put_item(put: Put, items: tuple[Any, ...], index: int, value: Any) -> Any:
    return put(replaced(items, index, value))
