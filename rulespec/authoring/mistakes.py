"""Reading a game's types from its functions, and refusing those that the tools cannot use."""

import inspect
import sys
from collections.abc import Callable, Iterator
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import attrs

from rulespec.authoring.dealing import chance_fields
from rulespec.authoring.notation import has_own_spelling, kinds_of_move, shown_fields
from rulespec.authoring.spelling import dashed, first_words
from rulespec.contract.game import DECLARED, AnyGame
from rulespec.contract.parts import Rules
from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    PerSeat,
    RecordShape,
    SeatNumber,
    Shape,
    TableSize,
    TextShape,
    TupleShape,
    UnionShape,
    shape_of,
)
from rulespec.core.errors import InvalidInput
from rulespec.core.options import option_values
from rulespec.core.places import mistake_in, mistake_in_class
from rulespec.core.rules import ORIGINS, REGISTRY
from rulespec.core.words import did_you_mean
from rulespec.games import BUILT_IN
from rulespec.listing.forms import forms_of


def signature(function: Callable[..., Any], role: str, *parameters: str) -> list[Any]:
    """The types of its parameters, then that of its result."""
    if not inspect.isfunction(function):
        raise InvalidInput(f"{role} must be a function written with 'def', not {function!r}")
    code, name = function.__code__, function.__name__
    if code.co_argcount != len(parameters):
        raise mistake_in(function, f"{name}, as {role}, must take ({', '.join(parameters)})")
    try:
        hints = get_type_hints(function, include_extras=True)
    except NameError as error:
        raise mistake_in(function, f"an annotation of {name} is unknown: {error}") from None
    names = [*code.co_varnames[: code.co_argcount], "return"]
    for each in names:
        if each not in hints:
            what = "the result" if each == "return" else f"the parameter {each!r}"
            raise mistake_in(function, f"{what} of {name} needs a type annotation")
    return [hints[each] for each in names]


def types_of(rules: Rules[Any, Any, Any, Any]) -> tuple[Any, Any, Any, Any]:
    """The types of a set-up, a state, a move and an outcome, on which the functions agree."""
    if not isinstance(rules, Rules):
        raise InvalidInput(f"rules must be Rules(...), not a {type(rules).__name__}")
    setup, state = signature(rules.deal, "deal", "setup")
    move = signature(rules.objections, "objections", "state", "move")[1]
    results = get_args(signature(rules.outcome, "outcome", "state")[-1])
    if len(results) != 2 or NoneType not in results:
        raise mistake_in(rules.outcome, f"{rules.outcome.__name__} must return `Outcome | None`")
    outcome = next(each for each in results if each is not NoneType)
    for cls in (setup, state):
        expect_class(cls, rules.deal)
    for cls in get_args(move) or (move,):
        expect_class(cls, rules.objections, "seat")
    expect_class(outcome, rules.outcome, "winners", "scores")

    expect_types(rules.to_move, "to_move", state=state)
    if expect_types(rules.objections, "objections", state=state, move=move) is bool:
        raise mistake_in(rules.objections, "objections must return need(...) added up with +")
    expect_types(rules.outcome, "outcome", state=state)
    if expect_types(rules.resolve, "resolve", state=state, move=move) is not state:
        raise mistake_in(rules.resolve, f"{rules.resolve.__name__} must return a {state.__name__}")
    if rules.against_setup:
        expect_types(rules.against_setup, "against_setup", setup=setup)
    if rules.invariant:
        expect_types(rules.invariant, "invariant", state=state)
    return setup, state, move, outcome


def expect_types(function: Callable[..., Any], role: str, **parameters: Any) -> Any:
    """The type of its result. A parameter given as None may have any type."""
    *found, result = signature(function, role, *parameters)
    for (name, wanted), each in zip(parameters.items(), found):
        if wanted is not None and each != wanted:
            spelled = getattr(wanted, "__name__", wanted)
            raise mistake_in(function, f"the {name} of {function.__name__} must be a {spelled}")
    return result


def expect_class(cls: Any, user: Callable[..., Any], *fields: str) -> None:
    if not isinstance(cls, type) or not attrs.has(cls):
        name = getattr(cls, "__name__", cls)
        raise mistake_in(user, f"{name}, in {user.__name__}, must be a class under @frozen")
    for field in fields:
        if field not in attrs.fields_dict(cls):
            raise mistake_in_class(cls, None, f"{cls.__name__} needs a field {field!r}")


def expect_model(annotation: Any) -> None:
    """Every class in the type is frozen, and every field has a type that cannot change."""
    try:
        shape = shape_of(annotation)
    except (InvalidInput, KeyError, NameError, RecursionError):
        _place_fault(annotation)
        raise
    for _, _, each in _parts(shape):
        if isinstance(each, RecordShape) and "frozen" not in each.cls.__setattr__.__name__:
            name = each.cls.__name__
            raise mistake_in_class(
                each.cls, None, f"{name} can be changed: declare it with @frozen"
            )


def _place_fault(annotation: Any, seen: tuple[type, ...] = ()) -> None:
    """Raise at the class or the field that keeps this type from having a shape."""
    for inner in get_args(annotation):
        _place_fault(inner, seen)
    if not isinstance(annotation, type) or not attrs.has(annotation):
        return
    cls, name = annotation, annotation.__name__
    if cls in seen:
        raise mistake_in_class(cls, None, f"{name} holds another {name}, so its size has no bound")
    try:
        hints = get_type_hints(cls, include_extras=True)
    except NameError as error:
        raise mistake_in_class(cls, None, f"an annotation of {name} is unknown: {error}") from None
    for field in attrs.fields_dict(cls):
        if field not in hints:
            raise mistake_in_class(cls, field, f"{name}.{field} needs a type annotation")
        _place_fault(hints[field], (*seen, cls))
        try:
            shape_of(hints[field])
        except InvalidInput as error:
            advice = "use a tuple[X, ...], a number, an enumeration or a class under @frozen"
            raise mistake_in_class(cls, field, f"{name}.{field}: {error}; {advice}") from None


def expect_options(options: Any) -> None:
    if not isinstance(options, type) or not attrs.has(options):
        raise InvalidInput("options must be a class under @frozen")
    expect_model(options)
    for field in attrs.fields(attrs.resolve_types(options)):
        values = get_args(field.type) if get_origin(field.type) is Literal else (None,)
        if field.default != values[0] or any(str(x) != x or dashed(x) != x for x in values):
            raise mistake_in_class(
                options,
                field.name,
                f"the option {field.name} must be a Literal of lower-case words, with the first "
                'as its default: Literal["one-way", "another"] = "one-way"',
            )


def expect_derivable(game: AnyGame, left_out: set[str]) -> None:
    """The types have their bounds, and allow each part that the author left out."""
    _expect_bounds(game)
    _expect_table(game)
    if game.editions and left_out & {"new_setup", "read_header", "write_header"}:
        raise InvalidInput(
            "a game with editions needs its own new_setup, and to read and write its header"
        )
    if len(left_out & {"read_header", "write_header"}) == 1:
        raise InvalidInput("a Notation needs both read_header and write_header, or neither")
    if "new_setup" in left_out and not game.dealing.shuffle:
        _expect_drawable(game)
    if "read_move" in left_out:
        _expect_readable_moves(game)
    if "read_header" in left_out:
        _expect_readable_header(game)


def expect_own_rules(game: AnyGame) -> None:
    """A rule whose id begins with no game's name would be lost, as would a mistyped option."""
    options = option_values(game.options_type)
    for id, at in ORIGINS.items() if hasattr(sys.modules.get(game.module), "__file__") else ():
        owner, option = REGISTRY[id].game, REGISTRY[id].option
        if at.module == game.module and owner not in (game.name, *DECLARED, *BUILT_IN):
            message = f"{id} is a rule of no game: begin its id with '{game.name}.'"
        elif owner == game.name and option is not None and option not in options:
            message = f"{id} names {option!r}, which is no option{did_you_mean(option, options)}"
        else:
            continue
        raise InvalidInput(message, at.line, at.code.co_filename)


Part = tuple[type, str, Shape]
"""A class, one of its fields, and that field's shape or one inside it."""


def _parts(shape: Shape, cls: Any = None, field: str = "") -> Iterator[Part]:
    yield cls, field, shape
    match shape:
        case RecordShape():
            for name, each in shape.fields.items():
                yield from _parts(each, shape.cls, name)
        case TupleShape():
            yield from _parts(shape.item, cls, field)
        case UnionShape():
            for each in shape.options:
                yield from _parts(each, cls, field)


def _mistake(part: Part, message: str) -> InvalidInput:
    cls, field, _ = part
    return mistake_in_class(cls, field, f"{cls.__name__}.{field} {message}")


_BOUND_NUMBER = "needs bounds: write Annotated[int, Between(low, high)]"
_BOUND_TUPLE = "needs a greatest length: write Annotated[tuple[X, ...], Between(low, high)]"


def _expect_finite(parts: Iterator[Part], why: str) -> None:
    for part in parts:
        match part:
            case (_, "seat", IntShape()) | (_, _, IntShape(SeatNumber(None, None))) if (
                why == "candidates"
            ):
                pass
            case _, _, IntShape(Between(None, _) | Between(_, None)):
                raise _mistake(part, f"{_BOUND_NUMBER}, or give define_game `{why}`")
            case _, _, TextShape():
                raise _mistake(part, f"is free text: make it a Word, or give define_game `{why}`")


def _expect_bounds(game: AnyGame) -> None:
    """A tuple has a greatest length, and a number that a position holds has some bound."""
    for kind in (game.setup_type, game.state_type, game.move_type):
        for part in _parts(shape_of(kind)):
            match part[2]:
                case TupleShape(_, Between(_, None)):
                    raise _mistake(part, _BOUND_TUPLE)
                case IntShape(Between(None, None)) if kind is not game.move_type:
                    raise _mistake(part, _BOUND_NUMBER)
    if game.candidates is None:
        _expect_finite(_parts(shape_of(game.move_type)), "candidates")
        forms_of(game.move_type, game.players[-1])


def _expect_table(game: AnyGame) -> None:
    """A set-up and a position each say how many play, unless that never varies."""
    fewest, most = game.players[0], game.players[-1]
    for cls in (game.setup_type, game.state_type):
        says = False
        for field, shape in shown_fields(cls, game.options_type).items():
            mark = getattr(shape, "length", None) or getattr(shape, "bounds", None)
            if isinstance(mark, PerSeat | TableSize):
                says = True
                if (mark.low, mark.high) != (fewest, most):
                    right = f"{type(mark).__name__}({fewest}, {most})"
                    raise _mistake((cls, field, shape), f"must be {right}, as `players` is")
        if not says and fewest != most:
            raise mistake_in_class(
                cls,
                None,
                f"{cls.__name__} must say how many play: give it a field such as "
                f"`players: Annotated[int, TableSize({fewest}, {most})]`, or a PerSeat tuple",
            )
        holds_options = len(shown_fields(cls, game.options_type)) < len(attrs.fields(cls))
        if option_values(game.options_type) and not holds_options:
            name = game.options_type.__name__
            raise mistake_in_class(cls, None, f"{cls.__name__} needs a field `options: {name}`")


def _expect_drawable(game: AnyGame) -> None:
    """What a derived set-up leaves to chance has a finite number of values."""
    fields = shown_fields(game.setup_type, game.options_type)
    for name in fields.keys() & chance_fields(game.setup_type):
        _expect_finite(_parts(fields[name], game.setup_type, name), "Dealing(shuffle=...)")


def _expect_readable_moves(game: AnyGame) -> None:
    kinds = kinds_of_move(game.move_type)
    if any(map(has_own_spelling, kinds)):
        _expect_finite(_parts(shape_of(game.move_type)), "candidates")
    else:
        for kind in kinds:
            _expect_readable(_parts(kind))


def _expect_readable_header(game: AnyGame) -> None:
    taken = {"game", "house-rules", *option_values(game.options_type)}
    for name, shape in shown_fields(game.setup_type, game.options_type).items():
        if dashed(name) in taken:
            raise _mistake((game.setup_type, name, shape), "has the name of another header")
        _expect_readable(_parts(shape, game.setup_type, name))


def _expect_readable(parts: Iterator[Part]) -> None:
    for part in parts:
        if isinstance(part[2], TextShape):
            raise _mistake(part, "is free text: make it a Word, or give define_game a `notation`")
        if isinstance(part[2], OneOf | UnionShape):
            words = first_words(part[2])
            if len(set(words)) < len(words) or (
                "0" in words and isinstance(part[2], UnionShape) and _has_digits(words)
            ):
                raise _mistake(part, "has two values that would be written alike")


def _has_digits(words: list[str]) -> bool:
    return any(word != "0" and word.lstrip("-p").isdigit() for word in words)
