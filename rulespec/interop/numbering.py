"""A number for each move, read from the game's types."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import prod
from os import PathLike
from typing import Any, ClassVar

from attrs import evolve

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    RecordShape,
    SeatNumber,
    Shape,
    TupleShape,
    UnionShape,
    shape_of,
    stated_table_size,
)
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import as_int
from rulespec.core.validation import expect_move, expect_seat
from rulespec.game_files import AnyName, given_game
from rulespec.games import load_edition
from rulespec.interop.tensors import Layout

MOST_NUMBERS = 200_000
"""The most moves of one seat. Every mask is as long as that."""


class Numbering:
    """Moves as numbers and views as tensors, at a table of one size and with one edition.

    `game` is a game, a variant, or a game's name, file or module, and `edition` may be a path. By
    default the table is the smallest and the edition is the built-in one. Options and house rules
    change no number.
    """

    version: ClassVar[int] = 1
    """It changes if a release gives any move or any part of a tensor another place."""

    def __init__(self, game: AnyName, players: int | None = None, *, edition: Any = None) -> None:
        self.game: AnyGame = given_game(game)
        setup = self.game.new_setup(players, seed=0, **edition_keyword(self.game, edition))
        self.players, self.edition = self.game.player_count(setup), self.game.edition_of(setup)
        self._components: dict[type, OneOf] = {}
        found = self.game.editions.components(self.edition) if self.game.editions else ()
        for each in dict.fromkeys(found):
            known = self._components.get(type(each), OneOf((), "a component of this edition"))
            self._components[type(each)] = evolve(known, values=(*known.values, each))
        self._moves: dict[int, list[Any]] = {}
        self._numbers: dict[Any, int] = {}
        self.size = len(self._moves_of(0))
        """How many moves have a number. They count from 0, and are the same for every seat."""

    def __repr__(self) -> str:
        return f"<Numbering {self.version} of {self.game.name} for {self.players} players>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _again, (self.game, self.players, self.edition)

    def __deepcopy__(self, memo: object) -> "Numbering":
        return self

    def number(self, move: Any) -> int:
        """The number of a move, legal or not, whichever seat makes it."""
        move = expect_move(move, self.game.move_type)
        self._moves_of(expect_seat(move.seat, self.players))
        if (number := self._numbers.get(move)) is None:
            raise InvalidInput(f"{move} has no number: it names what this table does not have")
        return number

    def move(self, number: int, seat: int) -> Any:
        """The move that has this number, made by this seat."""
        number = as_int(number)
        if type(number) is not int or not 0 <= number < self.size:
            raise InvalidInput(f"there is no move {number!r}: the moves are 0 to {self.size - 1}")
        return self._moves_of(expect_seat(seat, self.players))[number]

    def mask(self, view: Any, seat: int | None = None) -> "array[int]":
        """A signed byte for each number: 1 if the view's seat may make that move, and else 0.

        `seat` is needed only in a game whose views have no field `seat`.
        """
        view, seat = self.game.expect_view(self._checked(view), seat)
        return self.mask_of(self.game.legal_moves(view, seat))

    def numbers_of(self, moves: Sequence[Any]) -> list[int]:
        """For moves that the game has listed, which need no checking."""
        try:
            return [self._numbers[move] for move in moves]
        except KeyError:
            return [self.number(move) for move in moves]

    def mask_of(self, moves: Sequence[Any]) -> "array[int]":
        mask = array("b", bytes(self.size))
        for number in self.numbers_of(moves):
            mask[number] = 1
        return mask

    def tensor(self, view: Any) -> "array[float]":
        """The view as 32-bit floats, one for each of `labels`."""
        return self.layout.tensor(self._checked(view))

    @property
    def labels(self) -> tuple[str, ...]:
        """What each number of a tensor stands for, such as `hand[0]=wood`."""
        return tuple(self.layout.labels)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.game, self.players, self._components)

    def _checked(self, view: Any) -> Any:
        view = self.game.checked_view(view)
        if (players := stated_table_size(view)) not in (None, self.players):
            raise InvalidInput(f"the view is of {players} players, but this is for {self.players}")
        if self.game.edition_of(view) not in (None, self.edition):
            raise InvalidInput("the view is of another edition: give Numbering that edition")
        return view

    def _moves_of(self, seat: int) -> list[Any]:
        if seat not in self._moves:
            shape, mover = shape_of(self.game.move_type), {"seat": OneOf((seat,), "the mover")}
            kinds: Any = shape.options if isinstance(shape, UnionShape) else (shape,)
            by_seat = UnionShape(tuple(evolve(x, fields=x.fields | mover) for x in kinds))
            moves = self._values(by_seat, "a move")
            self._numbers.update((move, number) for number, move in enumerate(moves))
            self._moves[seat] = moves
        return self._moves[seat]

    def _values(self, shape: Shape, path: str) -> list[Any]:
        """Class by class as they are declared, and in each with the last field changing fastest."""
        match shape:
            case OneOf(values):
                return list(values)
            case RecordShape(cls) if cls in self._components:
                return list(self._components[cls].values)
            case RecordShape(cls, fields):
                pools = [self._values(x, f"{cls.__name__}.{name}") for name, x in fields.items()]
                _expect_few(prod(map(len, pools)), cls.__name__)
                return [cls(**dict(zip(fields, row))) for row in product(*pools)]
            case UnionShape(options):
                found = {(type(x), x): x for each in options for x in self._values(each, path)}
                _expect_few(len(found), path)
                return list(found.values())
            case IntShape(SeatNumber()):
                return [x for x in range(self.players) if x in shape.bounds]
            case IntShape(Between(int(low), int(high))):
                _expect_few(high - low + 1, path)
                return list(range(low, high + 1))
            case TupleShape(item, Between(int(low), int(high))):
                items, rows = self._values(item, path), list[Any]()
                for length in range(low, high + 1):
                    _expect_few(len(rows) + len(items) ** length, path)
                    rows += product(items, repeat=length)
                return rows
        raise InvalidInput(f"moves cannot be numbered, since {path} has no bounds")


def edition_keyword(game: AnyGame, edition: Any) -> dict[str, Any]:
    """For `new_setup`, from an edition, its file or None."""
    is_file = isinstance(edition, str | PathLike)
    return game.with_edition(load_edition(edition) if is_file else edition)


def _expect_few(count: int, path: str) -> None:
    if count > MOST_NUMBERS:
        raise InvalidInput(
            f"moves cannot be numbered, since {path} has more than {MOST_NUMBERS:,} values"
        )


def _again(game: AnyGame, players: int, edition: Any) -> Numbering:
    return Numbering(game, players, edition=edition)
