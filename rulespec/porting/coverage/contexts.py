"""A game's contexts: those that any game has, derived from its types, and those it declares."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.contract.porting import Context, Porting, Situation
from rulespec.core.bounds import RecordShape, Shape, UnionShape, classes_of, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.core.options import option_values
from rulespec.core.places import placed
from rulespec.core.words import seat_name

Kind = tuple[type, ...]
"""A kind of move: its class, then the class in each of its fields that allows several."""

_TABLE, _MOVES, _TIME = "Table size and seat", "Kind of move", "When"
_OPTIONS, _EDITIONS = "Options", "Editions"


@cache
def contexts_of(game: AnyGame) -> dict[str, Context]:
    """By name, every context of a game."""
    porting: Porting = loaded(game.porting)
    declared = porting.contexts
    if not isinstance(declared, tuple | list) or not all(type(x) is Context for x in declared):
        raise InvalidInput(f"{game.title}'s Porting.contexts must be a tuple of Context")
    classes = {cls for kind in kinds_of(game) for cls in kind}
    for index, each in enumerate(declared):
        if any(each.name == other.name for other in declared[:index]):
            raise InvalidInput(f"{game.title} declares the context {each.name!r} twice")
        if not callable(each.holds):
            raise InvalidInput(f"the context {each.name!r} needs a function of a Situation")
        if not isinstance(each.moves, tuple) or not classes.issuperset(each.moves):
            raise InvalidInput(f"moves= of the context {each.name!r} must be classes of move")
    derived = (*_table(game), *_moves(game), *_time(game), *_variants(game, porting))
    return {each.name: each for each in (*derived, *declared)}


def holding(game: AnyGame, situation: Situation) -> tuple[Context, ...]:
    """The contexts that hold."""
    kind = () if situation.move is None else classes_of(situation.move)
    found = []
    for each in contexts_for(game, kind):
        try:
            if each.holds(situation):
                found.append(each)
        except Exception as error:
            at = placed(error)
            told = f"the context {each.name!r} failed: {at.message}"
            raise InvalidInput(told, at.line, at.file) from error
    return tuple(found)


@cache
def contexts_for(game: AnyGame, kind: Kind) -> tuple[Context, ...]:
    """Those that can hold for this kind of move or, if it is empty, where there is no move."""
    if game.house_rules:
        return contexts_for(game.standard, kind)
    every = contexts_of(game).values()
    return tuple(each for each in every if not each.moves or set(each.moves) & set(kind))


@cache
def kinds_of(game: AnyGame) -> tuple[Kind, ...]:
    kinds: list[Kind] = []
    for move in _records(shape_of(game.move_type)):
        found: list[Kind] = [(move.cls,)]
        for part in move.fields.values():
            if isinstance(part, UnionShape) and (records := _records(part)):
                plain = found if len(records) < len(part.options) else []
                found = plain + [(*kind, each.cls) for kind in found for each in records]
        kinds += found
    return tuple(kinds)


def _records(shape: Shape) -> list[RecordShape]:
    options = shape.options if isinstance(shape, UnionShape) else (shape,)
    return [each for each in options if isinstance(each, RecordShape)]


def _table(game: AnyGame) -> Iterator[Context]:
    def has_size(size: int, at: Situation) -> bool:
        return game.player_count(at.state) == size

    def is_seat(seat: int, at: Situation) -> bool:
        return at.seat == seat

    def is_last(at: Situation) -> bool:
        return at.seat == game.player_count(at.state) - 1

    for size in game.players:
        yield Context(
            f"players-{size}", f"with {size} players", partial(has_size, size), group=_TABLE
        )
    for seat in range(game.players[-1]):
        name = seat_name(seat)
        yield Context(f"seat-{name}", f"for {name}", partial(is_seat, seat), group=_TABLE)
    if len(game.players) > 1:
        yield Context("seat-last", "for the last seat", is_last, group=_TABLE)


def _moves(game: AnyGame) -> Iterator[Context]:
    def is_kind(kind: Kind, at: Situation) -> bool:
        return classes_of(at.move) == kind

    kinds = kinds_of(game)
    # A class that several kinds share is a context too: "only for a move of the kind Power".
    classes = [cls for kind in kinds for cls in kind]
    for cls in dict.fromkeys(cls for cls in classes if classes.count(cls) > 1):
        words = f"for a move of the kind {cls.__name__}"
        yield Context(f"any-{cls.__name__}", words, moves=(cls,), group=_MOVES)
    for kind in kinds if len(kinds) > 1 else ():
        words = f"for a move of the kind {' with '.join(cls.__name__ for cls in kind)}"
        yield Context(kind_name(kind), words, partial(is_kind, kind), moves=kind[:1], group=_MOVES)


def kind_name(kind: Kind) -> str:
    return "-".join(["move", *(cls.__name__ for cls in kind)])


def _time(game: AnyGame) -> Iterator[Context]:
    def is_first(at: Situation) -> bool:
        known = at.earlier is not None and at.seat is not None
        return known and all(move.seat != at.seat for move in at.earlier or ())

    def is_over(state: Any) -> bool:
        return state is not None and not game.rules.to_move(state)

    def moves_again(at: Situation) -> bool:
        return at.after is not None and tuple(game.rules.to_move(at.after)) == (at.seat,)

    timed = partial(Context, group=_TIME)
    moves = tuple(dict.fromkeys(kind[0] for kind in kinds_of(game)))
    yield timed("first-turn", "in a player's first turn", is_first)
    if not game.is_simultaneous:
        yield timed("moves-again", "when the same player moves next", moves_again, moves=moves)
    yield timed(
        "last-move", "when the move ends the game", lambda at: is_over(at.after), moves=moves
    )
    yield timed("game-over", "once the game is over", lambda at: is_over(at.state))


def _variants(game: AnyGame, porting: Porting) -> Iterator[Context]:
    def has_value(field: str, value: str, at: Situation) -> bool:
        return bool(getattr(game.options_of(at.state), field) == value)

    def is_default(at: Situation) -> bool:
        return bool(game.options_of(at.state) == game.options_type())

    def is_built_in(wanted: bool, at: Situation) -> bool:
        return bool(game.edition_of(at.state) == porting.edition) is wanted

    options = option_values(game.options_type)
    if len(options) > 1:
        yield Context("default-options", "with the default options", is_default, group=_OPTIONS)
    for name, values in options.items():
        for value in values:
            holds = partial(has_value, name.replace("-", "_"), value)
            yield Context(f"{name}={value}", f"under {name}: {value}", holds, group=_OPTIONS)
    if porting.edition is not None:
        edition = partial(Context, group=_EDITIONS)
        yield edition("built-in-edition", "in the built-in edition", partial(is_built_in, True))
        yield edition("other-edition", "in another edition", partial(is_built_in, False))
