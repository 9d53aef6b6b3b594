"""Declaring a game. What the author leaves out is derived from the types."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from types import NoneType
from typing import Any, get_args, get_type_hints

from rulespec.contract.game import DECLARED, Game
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


def define_game(
    *,
    name: str,
    title: str,
    players: range,
    rules: Rules[Setup, State, Move, Outcome],
    is_simultaneous: bool = False,
    options: type,
    seen_by: Callable[[State, int], View],
    candidates: Callable[[State, int], Iterable[Move]] | None = None,
    check_state: Callable[[State], None],
    dealing: Dealing[Setup],
    notation: Notation[Setup, State, Move],
    policies: Mapping[str, Policy[State, Move]] | None = None,
    editions: Editions[Any] | None = None,
    series: Callable[[Sequence[Outcome]], Any] | None = None,
    book: Book | None = None,
    porting: Porting | str | None = None,
    proofs: Proofs | None = None,
) -> Game[Setup, State, Move, View, Outcome]:
    """Declare a game, so that every tool can find it by its name."""
    setup_type, state_type = _types(rules.deal)
    results = get_args(_types(rules.outcome)[-1])
    game = DECLARED[name] = Game(
        name=name,
        title=title,
        players=players,
        is_simultaneous=is_simultaneous,
        setup_type=setup_type,
        state_type=state_type,
        move_type=_types(rules.objections)[1],
        view_type=_types(seen_by)[-1],
        outcome_type=next(each for each in results if each is not NoneType),
        options_type=options,
        rules=rules,
        seen_by=seen_by,
        candidates=candidates,
        check_state=check_state,
        dealing=dealing,
        notation=notation,
        policies={"random": _uniform, **(policies or {})},
        editions=editions,
        series=series,
        book=book or Book(),
        porting=porting or Porting(),
        proofs=proofs,
    )
    return game


def _types(function: Callable[..., Any]) -> list[Any]:
    """Those of its parameters, then that of its result."""
    return list(get_type_hints(function, include_extras=True).values())


def _uniform(state: Any, moves: Sequence[Move], random: Random) -> Move:
    return random.choice(moves)
