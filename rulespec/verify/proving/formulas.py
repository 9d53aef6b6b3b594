"""What it means to prove a claim, written in the prover's own subset.

z3 looks for arguments that make one of these false, and CPython confirms them by calling it.
`known` lists invariants that are proved separately: for each, its function, constant arguments,
and which of the further arguments and constants it takes.
"""

from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import fits, table_size
from rulespec.symbolic.premises import assume, holds
from rulespec.verify.claims.declaring import Claim, Focus, Ghost, Step

Known = tuple[tuple[Claim, tuple[Any, ...], tuple[int, ...]], ...]
Fact = tuple[Claim, Claim]
"""Something about positions, such as `holds` and an invariant, or `never_happens` and an event."""


def assume_known(known: Known, state: Any, further: tuple[Any, ...]) -> None:
    for claim, constants, picks in known:
        assume(holds(claim, state, *tuple((further + constants)[pick] for pick in picks)))


def play(game: AnyGame, known: Known, state: Any, move: Any, further: tuple[Any, ...]) -> Any:
    assume_known(known, state, further)
    assume(stepwise(game.is_legal, state, move))
    return stepwise(game.apply, state, move)


def stepwise(function: Claim, *arguments: Any) -> Any:
    """A call of the rules. Within it, and only here, the prover may rely on steps' contracts."""
    return function(*arguments)


def in_focus(
    focus: Focus, arity: int, size: int, formula: Claim, constants: Any, *arguments: Any
) -> Any:
    """The formula, with its position made from the parts that follow the step's arguments."""
    position = focus.put(*arguments[: arity + size])
    return formula(*constants, position, *arguments[1:arity], *arguments[arity + size :])


def focus_loses_nothing(step: Step, focus: Focus, kinds: tuple[Any, ...], *arguments: Any) -> bool:
    assume(step.ready(*arguments))
    parts = focus.parts(*arguments)
    are_in_range = all(fits(part, kind) for part, kind in zip(parts, kinds))
    return are_in_range and happens(_restores, focus, arguments, parts)


def _restores(focus: Focus, arguments: Any, parts: Any) -> bool:
    return bool(focus.put(*arguments, *parts) == arguments[0])


def of_any_step(step: Step, arity: int, claim: Claim, *arguments: Any) -> Any:
    assume(step.ready(*arguments[:arity]))
    after = stepwise(step.function, *arguments[:arity])
    return claim(*arguments[:arity], after, *arguments[arity:])


def contract_is_kept(
    step: Step, returns: Any, players: range | None, claim: Claim, *arguments: Any
) -> Any:
    assume(step.ready(*arguments))
    after = stepwise(step.function, *arguments)
    return (
        fits(after, returns)
        and (players is None or table_size(after, players) == table_size(arguments[0], players))
        and (step.frame is None or happens(_is_framed, step.frame, arguments, after))
        and claim(*arguments, after)
    )


def _is_framed(frame: Claim, arguments: Any, after: Any) -> bool:
    return bool(after == frame(*arguments, after))


def kept_by_any_step(step: Step, arity: int, fact: Fact, *arguments: Any) -> bool:
    assume(step.ready(*arguments[:arity]))
    after = stepwise(step.function, *arguments[:arity])
    return is_kept(fact, arguments[0], after, *arguments[arity:])


def is_kept(fact: Fact, position: Any, after: Any, *further: Any) -> bool:
    judge, claim = fact
    return not judge(claim, position, *further) or bool(judge(claim, after, *further))


def holds_after(claim: Claim, after: Any, before: Any, move: Any, *further: Any) -> bool:
    """A claim about a move, as something that each of the move's steps might keep true."""
    return holds(claim, before, move, after, *further)


def never_happens(event: Claim, *arguments: Any) -> bool:
    return not happens(event, *arguments)


def of_any_arguments(claim: Claim, *arguments: Any) -> Any:
    return claim(*arguments)


def of_any_position(known: Known, claim: Claim, state: Any, *further: Any) -> Any:
    assume_known(known, state, further)
    return claim(state, *further)


def of_any_move(
    game: AnyGame, known: Known, claim: Claim, state: Any, move: Any, *further: Any
) -> Any:
    after = play(game, known, state, move, further)
    # The first is the game's own invariant, which is large and never needed here.
    assume_known(known[1:], after, further)
    return claim(state, move, after, *further)


def for_moves(classes: tuple[type, ...], claim: Claim) -> Claim:
    """A claim whose move is annotated with only some classes says nothing of the others."""

    def narrowed(before: Any, move: Any, *rest: Any) -> Any:
        assume(isinstance(move, classes))
        return claim(before, move, *rest)

    return narrowed


def assuming_well_formed(game: AnyGame, invariant: Claim, claim: Claim) -> Claim:
    """A claim about a move may raise unless the position before it and its seat are sound."""
    players = game.players

    def guarded(before: Any, move: Any, *rest: Any) -> Any:
        assume(holds(invariant, before) and 0 <= move.seat < table_size(before, players))
        return claim(before, move, *rest)

    return guarded


def within_bounds(state_type: Any, claim: Claim) -> Claim:
    """Every proof takes a position to be within its type's bounds, so the first must show it."""

    def bounded(state: Any) -> Any:
        return fits(state, state_type) and claim(state)

    return bounded


def dealt(game: AnyGame, setup: Any) -> Any:
    assume(game.rules.against_setup is None or not stepwise(game.rules.against_setup, setup))
    return stepwise(game.rules.deal, setup)


def of_any_deal(game: AnyGame, claim: Claim, setup: Any, *further: Any) -> Any:
    return holds(claim, dealt(game, setup), *further)


def kept_by_any_move(
    game: AnyGame, known: Known, claim: Claim, state: Any, move: Any, *further: Any
) -> Any:
    assume_known(known, state, further)
    assume(holds(claim, state, *further))
    return claim(play(game, (), state, move, further), *further)


def history_from(ghost: Claim, anything: Any, *arguments: Any) -> Any:
    """A ghost's premise excuses no deal and no move: where it fails, the history is unknown."""
    return ghost(*arguments) if happens(_returns, ghost, *arguments) else anything


def _returns(function: Claim, *arguments: Any) -> bool:
    function(*arguments)
    return True


def ghost_of_any_deal(
    game: AnyGame, ghost: Ghost, kind: Any, claim: Claim, setup: Any, anything: Any, *further: Any
) -> Any:
    state = dealt(game, setup)
    history = history_from(ghost.start, anything, state, *further)
    return fits(history, kind) and holds(claim, state, history, *further)


def ghost_kept_by_any_move(
    game: AnyGame,
    known: Known,
    ghost: Ghost,
    kind: Any,
    claim: Claim,
    state: Any,
    move: Any,
    anything: Any,
    history: Any,
    *further: Any,
) -> Any:
    assume_known(known, state, further)
    assume(holds(claim, state, history, *further))
    after = play(game, (), state, move, further)
    history = history_from(ghost.update, anything, history, state, move, after, *further)
    return fits(history, kind) and claim(after, history, *further)


def not_in_any_position(known: Known, event: Claim, state: Any, *further: Any) -> Any:
    assume_known(known, state, further)
    return not happens(event, state, *further)


def not_in_any_move(
    game: AnyGame, known: Known, event: Claim, state: Any, move: Any, *further: Any
) -> Any:
    return not happens(event, state, move, play(game, known, state, move, further), *further)


def never_happens_after(event: Claim, after: Any, before: Any, move: Any, *further: Any) -> bool:
    return not happens(event, before, move, after, *further)


def not_in_any_deal(game: AnyGame, event: Claim, setup: Any, *further: Any) -> Any:
    return not happens(event, dealt(game, setup), *further)


def not_begun_by_any_move(
    game: AnyGame, known: Known, event: Claim, state: Any, move: Any, *further: Any
) -> Any:
    assume_known(known, state, further)
    assume(not happens(event, state, *further))
    return not happens(event, play(game, (), state, move, further), *further)


def happens(event: Claim, *arguments: Any) -> bool:
    """Its premises hold, and so does the event."""
    return not holds(_is_false, event, *arguments)


def _is_false(event: Claim, *arguments: Any) -> bool:
    return not event(*arguments)
