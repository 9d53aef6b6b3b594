"""The parts that a game is declared with. Only `Rules` is required."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from attrs import field, frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.frozen import Namespace
from rulespec.core.rules import Objections

if TYPE_CHECKING:
    from rulespec.book.examples import Contrast, Example, Staging
    from rulespec.book.lookup import Procedure, Trials
    from rulespec.book.narration import Narration
    from rulespec.book.svg import Picture
    from rulespec.book.tables import Rows
    from rulespec.book.tabletop import Tabletop
    from rulespec.notation.header import Header


class AnyMove(Protocol):
    """A move says who makes it, and `str(move)` is its notation."""

    @property
    def seat(self) -> int: ...


class AnyOutcome(Protocol):
    """An outcome has the winners in seat order, and a score for each seat."""

    @property
    def winners(self) -> tuple[int, ...]: ...
    @property
    def scores(self) -> tuple[int, ...]: ...


Setup = TypeVar("Setup")
State = TypeVar("State")
Move = TypeVar("Move", bound=AnyMove)
View = TypeVar("View")
Outcome = TypeVar("Outcome", bound=AnyOutcome)
T = TypeVar("T")

DERIVED: Any = None
"""The default of a part that `define_game` fills in from the game's types."""

Policy = Callable[[State, Sequence[Move], Random], Move]
"""Picks one of a seat's legal moves."""


@frozen(kw_only=True, eq=False)
class Rules(Namespace, Generic[Setup, State, Move, Outcome]):
    """The functions that CPython runs and the prover reads. Their annotations give the types."""

    deal: Callable[[Setup], State]
    """The position before the first move. All chance is in the set-up."""
    to_move: Callable[[State], tuple[int, ...]]
    """The seats that may act. Empty once the game is over."""
    objections: Callable[[State, Move], Objections]
    """Every check that a move fails. This is the one definition of legality."""
    resolve: Callable[[State, Move], State]
    """A legal move, and all that follows it without a choice."""
    outcome: Callable[[State], Outcome | None]
    """The result, or None until the game is over."""
    against_setup: Callable[[Setup], Objections] | None = None
    """Every check that a set-up fails. Without it, any value of the type will do."""
    invariant: Callable[[State], bool] | None = None
    """What is true of every position, beyond the bounds of its type."""


@frozen(kw_only=True, eq=False)
class Dealing(Generic[Setup]):
    """How set-ups are made and checked. What is left out is derived.

    A derived set-up draws each field that has no default at random, until the rules accept it.
    """

    shuffle: Callable[[Random, int], Setup] | None = None
    """A set-up for this many players, where few of those drawn at random would be accepted."""
    new_setup: Callable[..., Setup] = DERIVED
    """Takes `players`, and by keyword `seed`, `options` and, if it has editions, `edition`."""
    check_setup: Callable[[Setup], None] = DERIVED
    """Raises `InvalidInput` for a set-up that no game can start from."""
    varied_setup: Callable[..., Setup] = DERIVED
    """From a `Random`: any table size and options, unless `players` or `options` fixes them."""


@frozen(kw_only=True, eq=False)
class Unseen(Generic[State, Move]):
    """For a game whose records may leave out shuffles: what the unseen cards can change."""

    rules: frozenset[str]
    """The ids of the rules whose narration may speak of such cards."""
    read_card: Callable[[str], Any]
    describe: Callable[[State, Collection[int]], str]
    """A position as plain text, in which these seats' unseen cards are not given as known."""
    positions: Callable[
        [Sequence[State], Sequence[Move], Move | None, Collection[int]], Iterable[State]
    ]
    """From a game's states and moves, a next move or None, and the seats whose deal is a guess.

    These positions stand for every deal that fits the moves. If any such deal allows the next move,
    one of them must; and they must have every result and mover that such a deal gives. They may be
    more generous than any real deal, since they serve only to rule a move out.
    """
    misfit: Callable[[State, Move], int]
    """Roughly how many cards would have to change for a refused move to be legal."""


@frozen(kw_only=True, eq=False)
class Notation(Generic[Setup, State, Move]):
    """Moves, set-ups and positions as text. What is left out is derived."""

    read_move: Callable[[str], Move] = DERIVED
    expressible_moves: Callable[[State], Iterable[Move]] = DERIVED
    """Every move the notation can spell with this state's cards and one seat too many."""
    headers: tuple[str, ...] = ()
    """The keys that a record's header may have, beside `game`, the seats and the options."""
    read_header: Callable[[Header, Any], Setup] = DERIVED
    """The set-up in a record's header, given the edition passed with it or None."""
    write_header: Callable[[Setup], list[str]] = DERIVED
    describe: Callable[[State], str] = DERIVED
    """A position as plain text, secrets included, with the result once it is over."""
    describe_view: Callable[[Any], str] = DERIVED
    """A seat's view as plain text."""
    french: Mapping[str, str] = field(factory=dict)
    """The French words that it reads, in lower case and without accents, and the word for each."""
    unseen: Unseen[State, Move] | None = None


@frozen(kw_only=True, eq=False)
class Editions(Generic[T]):
    """For a game whose components are data: how they are read from TOML and written back."""

    type: type[T]
    read: Callable[[str], T]
    write: Callable[[T | None], str]
    """An edition's commented file or, for None, a template to fill in."""
    describe: Callable[[T], str]
    notice: Callable[[Any], str | None]
    """What to tell whoever sees this state, set-up or edition, such as that it is a stand-in."""
    components: Callable[[T], Iterable[Any]] = lambda edition: ()
    """Every card or piece that play can bring out. Numbers for bots go to no other of its class."""


@frozen(kw_only=True, eq=False)
class Book:
    """What the rulebook shows beside the rules' own wording.

    A part may be given as `"module:NAME"`, so that it is imported only when it is needed.
    """

    examples: Sequence[Example] | str = ()
    contrasts: Sequence[Contrast] | str = ()
    """For each option, a game that its values make go differently."""
    staging: Staging | str | None = None
    """How an example's short script is filled out to a whole game."""
    narration: Narration | str | None = None
    draw_state: Callable[..., Picture] | str | None = None
    draw_view: Callable[..., Picture] | str | None = None
    tables: Mapping[str, Callable[[], Rows]] | str | None = None
    words: Path | None = None
    """The folder of its look-up word lists."""
    tabletop: Tabletop | str | None = None
    """How its board is tapped on the browser table. Only the built-in games have one so far."""
    procedures: Sequence[Procedure] | str = ()
    """Rules that apply in order. The look-up shows the steps with any rule among them."""
    trials: Trials | str | None = None
    """For a question on two pieces, the game whose last move says yes or no."""


@frozen(kw_only=True, eq=False)
class Proofs:
    """Where a game's theorems are."""

    module: str
    """A module of claims, or a package of such modules with any kept games in `records/`."""
    by_case: tuple[Callable[..., Any], ...] = ()
    """Functions that the prover runs for each value of their small arguments, for speed."""
    inherit: bool = True
    """False if each of these theorems names all that it is given, so that nothing is brought in."""


def loaded(part: T | str) -> T:
    """A part of a game, imported now if it was given as `"module:NAME"`."""
    if not isinstance(part, str):
        return part
    try:
        found: T = resolve_name(part)
    except (ImportError, AttributeError, ValueError) as error:
        raise InvalidInput(f"{part!r} cannot be imported: {error}") from None
    return found
