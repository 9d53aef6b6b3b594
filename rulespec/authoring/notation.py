"""The notation that a game gets from its types: moves, a record's header and a text board."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import attrs

from rulespec.authoring.spelling import dashed, read_bare, spell, words_of
from rulespec.contract.game import AnyGame
from rulespec.contract.parts import AnyOutcome
from rulespec.core.bounds import RecordShape, Shape, UnionShape, expect, fits, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.core.options import changed_options
from rulespec.core.words import did_you_mean, folded, quoted, read_seat, read_word, seat_name
from rulespec.listing.forms import every_move
from rulespec.notation.header import Header, at_line, is_seat


def kinds_of_move(move_type: Any) -> list[RecordShape]:
    shape = shape_of(move_type)
    options = shape.options if isinstance(shape, UnionShape) else (shape,)
    return [each for each in options if isinstance(each, RecordShape)]


def has_own_spelling(kind: RecordShape) -> bool:
    return vars(kind.cls).get("__str__", kind.cls.__str__) not in (object.__str__, write_move)


def write_move(move: Any) -> str:
    """The seat, the name of the move's class, then its other fields: `P1 take 2`."""
    fields = _fields(type(move))
    words = (spell(getattr(move, name), fields[name]) for name in fields if name != "seat")
    return " ".join([seat_name(move.seat), dashed(type(move).__name__), *words])


def read_move(game: AnyGame, text: str) -> Any:
    expect(text, str, "a move's text")
    kinds = {dashed(kind.cls.__name__): kind for kind in kinds_of_move(game.move_type)}
    if any(map(has_own_spelling, kinds.values())):
        return _look_up_move(game, text)
    words = words_of(text)
    if len(words) < 2:
        forms = (
            " ".join(["P1", name, *(each.upper() for each in kind.fields if each != "seat")])
            for name, kind in kinds.items()
        )
        raise InvalidInput(f"{quoted(text)} is not a move: write {' or '.join(map(repr, forms))}")
    seat = read_seat(words.popleft())
    kind = read_word(words.popleft(), kinds, f"a kind of move ({', '.join(kinds)})")
    rest = {name: shape for name, shape in kind.fields.items() if name != "seat"}
    move = kind.cls(seat=seat, **read_bare(words, RecordShape(dict, rest), "the move"))
    if seat not in getattr(kind.fields["seat"], "bounds", [seat]):
        raise InvalidInput(f"{game.title} has no seat {seat_name(seat)}")
    return move


def _look_up_move(game: AnyGame, text: str) -> Any:
    """A move that spells itself is found among the spellings of all moves."""
    known, typed = _spellings(game), _plain(text)
    if typed not in known:
        raise InvalidInput(f"{quoted(text)} is not a move{did_you_mean(typed, known)}")
    return known[typed]


@cache
def _spellings(game: AnyGame) -> dict[str, Any]:
    known: dict[str, Any] = {}
    for move in _moves_of_seats(game, game.players[-1] + 1):
        if (other := known.setdefault(_plain(str(move)), move)) != move:
            raise InvalidInput(f"{move!r} and {other!r} are both written {quoted(str(move))}")
    return known


def _plain(text: str) -> str:
    return folded(" ".join(words_of(text)))


def expressible_moves(game: AnyGame, state: Any) -> Iterator[Any]:
    return _moves_of_seats(game, game.player_count(state) + 1)


def _moves_of_seats(game: AnyGame, seats: int) -> Iterator[Any]:
    moves = (move for seat in range(seats) for move in every_move(game.move_type, seat, seats))
    return (move for move in moves if fits(move, game.move_type))


def shown_fields(record_type: type, options_type: type) -> dict[str, Shape]:
    """The fields of a set-up or a state, but for the options, which have lines of their own."""
    fields = _fields(record_type).items()
    return {name: shape for name, shape in fields if shape is not shape_of(options_type)}


def write_header(game: AnyGame, setup: Any) -> list[str]:
    return field_lines(game, setup)


def read_header(game: AnyGame, header: Header, edition: Any = None) -> Any:
    """A line for each field of the set-up. One whose field has a default may be left out."""
    for key, (line, _) in header.lines.items():
        if is_seat(key):
            raise InvalidInput(f"{key.upper()!r} is not a header: a move has no colon", line)
    given = {}
    fields = attrs.fields_dict(game.setup_type)
    for name, shape in shown_fields(game.setup_type, game.options_type).items():
        key = dashed(name)
        if key in header.lines:
            line, text = header.lines[key]
            with at_line(line):
                given[name] = read_bare(words_of(text), shape, key)
        elif fields[name].default is attrs.NOTHING:
            raise InvalidInput(f"the line '{key}:' is missing")
    with at_line(max((line for line, _ in header.lines.values()), default=None)):
        return game.new_setup(options=header.options(game.options_type), **given)


def describe(game: AnyGame, state: Any) -> str:
    """Each field on a line of its own, then who is to move or how the game ended."""
    result, waiting = game.outcome(state), ", ".join(map(seat_name, game.to_move(state)))
    last = f"To move: {waiting}" if result is None else result_text(result)
    return "\n".join([*field_lines(game, state), last])


def describe_view(game: AnyGame, view: Any) -> str:
    return "\n".join(field_lines(game, view))


def result_text(result: AnyOutcome) -> str:
    scores = ", ".join(f"{seat_name(seat)} {score}" for seat, score in enumerate(result.scores))
    winners = " and ".join(map(seat_name, result.winners))
    return f"{f'Won by {winners}' if winners else 'Nobody wins'}. Scores: {scores}"


def field_texts(game: AnyGame, record: Any) -> dict[str, str]:
    """Each field of a set-up, a state or a view in words, then any option that is changed."""
    fields = shown_fields(type(record), game.options_type).items()
    texts = {dashed(name): spell(getattr(record, name), x, bare=True) for name, x in fields}
    return texts | changed_options(game.options_of(record))


def field_lines(game: AnyGame, record: Any) -> list[str]:
    return [f"{key}: {text}".rstrip() for key, text in field_texts(game, record).items()]


def _fields(cls: type) -> dict[str, Shape]:
    shape = shape_of(cls)
    assert isinstance(shape, RecordShape)
    return shape.fields
