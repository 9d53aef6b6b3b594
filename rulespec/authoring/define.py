"""Declaring a game. What the author leaves out is derived from the types."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic, NotRequired, TypedDict, Unpack, overload

from attrs import evolve, frozen

from rulespec.authoring import dealing as derived_dealing
from rulespec.authoring import mistakes, sampling
from rulespec.authoring import notation as derived_notation
from rulespec.authoring.notebooks import show_as_board
from rulespec.authoring.spelling import dashed
from rulespec.contract.game import AnyGame, Game
from rulespec.contract.parts import (
    Book,
    Dealing,
    Editions,
    Move,
    Notation,
    Outcome,
    Policy,
    Proofs,
    Rules,
    Setup,
    State,
    View,
)
from rulespec.contract.porting import Porting
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import as_int
from rulespec.games import BUILT_IN, declare

_DEALING = (derived_dealing.new_setup, derived_dealing.check_setup, derived_dealing.varied_setup)
_NOTATION = (
    derived_notation.read_move,
    derived_notation.expressible_moves,
    derived_notation.read_header,
    derived_notation.write_header,
    derived_notation.describe,
    derived_notation.describe_view,
)


@frozen
class NoOptions:
    """The options of a game that has none."""


class _Parts(TypedDict, Generic[Setup, State, Move, Outcome]):
    name: str
    title: str
    players: int | range
    sample: NotRequired[Callable[[Any, int, Random], State] | None]
    most_moves: NotRequired[Callable[[Setup], int] | None]
    is_simultaneous: NotRequired[bool]
    options: NotRequired[type]
    candidates: NotRequired[Callable[[State, int], Iterable[Move]] | None]
    move_order: NotRequired[Callable[[Move], tuple[Any, ...]] | None]
    check_state: NotRequired[Callable[[State], None] | None]
    dealing: NotRequired[Dealing[Setup] | None]
    notation: NotRequired[Notation[Setup, State, Move] | None]
    policies: NotRequired[Mapping[str, Policy[State, Move]] | None]
    editions: NotRequired[Editions[Any] | None]
    series: NotRequired[Callable[[Sequence[Outcome]], Any] | None]
    book: NotRequired[Book | None]
    porting: NotRequired[Porting | str | None]
    proofs: NotRequired[Proofs | None]


# With no `seen_by`, a view is the state. Overloads also make mypy check `Rules(...)` on its own:
# inside a plain generic call it would take functions that disagree for `Any`, and say nothing.
@overload
def define_game(
    *,
    rules: Rules[Setup, State, Move, Outcome],
    seen_by: None = None,
    **parts: Unpack[_Parts[Setup, State, Move, Outcome]],
) -> Game[Setup, State, Move, State, Outcome]: ...
@overload
def define_game(
    *,
    rules: Rules[Setup, State, Move, Outcome],
    seen_by: Callable[[State, int], View],
    **parts: Unpack[_Parts[Setup, State, Move, Outcome]],
) -> Game[Setup, State, Move, View, Outcome]: ...
def define_game(
    *,
    name: str,
    title: str,
    players: int | range,
    rules: Rules[Setup, State, Move, Outcome],
    seen_by: Callable[[State, int], View] | None = None,
    sample: Callable[[View, int, Random], State] | None = None,
    most_moves: Callable[[Setup], int] | None = None,
    is_simultaneous: bool = False,
    options: type = NoOptions,
    candidates: Callable[[State, int], Iterable[Move]] | None = None,
    move_order: Callable[[Move], tuple[Any, ...]] | None = None,
    check_state: Callable[[State], None] | None = None,
    dealing: Dealing[Setup] | None = None,
    notation: Notation[Setup, State, Move] | None = None,
    policies: Mapping[str, Policy[State, Move]] | None = None,
    editions: Editions[Any] | None = None,
    series: Callable[[Sequence[Outcome]], Any] | None = None,
    book: Book | None = None,
    porting: Porting | str | None = None,
    proofs: Proofs | None = None,
) -> AnyGame:
    """Declare a game, so that every tool can find it by its name.

    A mistake in its types raises `InvalidInput`, with the file and line. Declaring a name again
    replaces the earlier game, so that a notebook's cell can be run twice.

    :param name: Lower-case letters and digits. Its rules' ids begin with this and a dot.
    :param title: Its name for people.
    :param players: How many play: a number, or a range such as `range(2, 5)`.
    :param rules: Its functions, whose annotations give its types.
    :param seen_by: All that a seat may know of a position. Without it there are no secrets.
    :param sample: From a view, its seat and a `Random`, a position that gives that view.
    :param most_moves: A bound on the length of a game with this set-up, whatever its shuffles.
    :param is_simultaneous: Whether several seats may be to move at once.
    :param options: A frozen class of `Literal` fields, which a set-up and a state each hold.
    :param candidates: A seat's moves that are worth trying, if its type has too many to try all.
    :param move_order: A key to sort listed moves by. Ties go by class, then field by field.
    :param check_state: Raises for an impossible position. By default: the bounds and invariant.
    :param dealing: How set-ups are made, where the derived way will not do.
    :param notation: How moves, set-ups and positions are written, likewise.
    :param policies: Ways of choosing moves, by name, beside `random`.
    :param editions: For a game whose components are data.
    :param series: From several games' outcomes, a value with `winners` and what each has `won`.
    :param book: Examples, narration, pictures, tables and look-up words.
    :param porting: What the porting kit cannot tell from the types.
    :param proofs: Where its theorems are, if not in the module that declares it.
    """
    caller = sys._getframe(1)
    module = caller.f_globals["__name__"]
    try:
        if not isinstance(name, str) or not re.fullmatch("[a-z][a-z0-9]*", name):
            raise InvalidInput(f"a game's name must be lower-case letters and digits: {name!r}")
        if not BUILT_IN.get(name, f"{module}:").startswith(f"{module}:"):
            raise InvalidInput(f"{name} is a built-in game: choose another name")
        players = as_int(players)
        seats = range(players, players + 1) if type(players) is int else players
        if not isinstance(seats, range) or not seats or seats.start < 1 or seats.step != 1:
            raise InvalidInput(f"players must be a number from 1 up, or a range: {players!r}")
        setup, state, move, outcome = mistakes.types_of(rules)
        view = state
        if seen_by:
            view = mistakes.expect_types(seen_by, "seen_by", state=state, seat=None)
            mistakes.expect_class(view, seen_by)
        mistakes.expect_options(options)
        for each in (setup, state, move, view, outcome):
            mistakes.expect_model(each)

        def for_game(function: Callable[..., Any]) -> Any:
            return lambda *arguments, **keywords: function(game, *arguments, **keywords)

        dealing, notation = dealing or Dealing(), notation or Notation()
        deals, texts = _left_out(dealing, _DEALING), _left_out(notation, _NOTATION)
        if "read_header" in texts:
            keys = map(dashed, derived_notation.shown_fields(setup, options))
            notation = evolve(notation, headers=tuple(keys))
        game: AnyGame = Game(
            name=name,
            title=title,
            module=module,
            players=seats,
            is_simultaneous=is_simultaneous,
            setup_type=setup,
            state_type=state,
            move_type=move,
            view_type=view,
            outcome_type=outcome,
            options_type=options,
            rules=rules,
            seen_by=seen_by or _everything,
            has_secrets=seen_by is not None,
            sample=sample or for_game(sampling.sample),
            most_moves=most_moves,
            candidates=candidates,
            move_order=move_order,
            check_state=check_state or for_game(derived_dealing.check_state),
            dealing=evolve(dealing, **{part: for_game(deals[part]) for part in deals}),
            is_dealt_from_types="new_setup" in deals,
            notation=evolve(notation, **{part: for_game(texts[part]) for part in texts}),
            policies={"random": _uniform, **(policies or {})},
            editions=editions,
            series=series,
            book=book or Book(),
            porting=porting or Porting(),
            proofs=proofs,
        )
        mistakes.expect_derivable(game, {*deals, *texts})
        mistakes.expect_own_rules(game)
        declare(game)
    except InvalidInput as error:
        if error.file:
            raise
        raise InvalidInput(error.message, caller.f_lineno, caller.f_code.co_filename) from None
    for kind in derived_notation.kinds_of_move(move):
        if not derived_notation.has_own_spelling(kind):
            kind.cls.__str__ = derived_notation.write_move  # type: ignore[method-assign,assignment]
    show_as_board(state)
    show_as_board(view)
    return game


def _left_out(part: object, defaults: Iterable[Callable[..., Any]]) -> dict[str, Any]:
    """The defaults that are needed. Each is named as the field that it fills."""
    return {each.__name__: each for each in defaults if getattr(part, each.__name__) is None}


def _everything(state: Any, seat: int) -> Any:
    return state


def _uniform(state: Any, moves: Sequence[Move], random: Random) -> Move:
    return random.choice(moves)
