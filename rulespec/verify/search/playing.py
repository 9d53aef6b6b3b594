"""Legal games that no distance guides: sampled ones, and those that z3 plans."""

from collections.abc import Callable
from random import Random
from types import FunctionType
from typing import Any, cast

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import shape_of
from rulespec.core.places import users_line
from rulespec.core.source import Unsupported, definition
from rulespec.records import Record
from rulespec.symbolic.premises import Vacuous, slip_in
from rulespec.symbolic.refusals import Refusal
from rulespec.verify.claims.declaring import Theorem, parameters
from rulespec.verify.claims.vetting import place_of

Test = Callable[[Any, list[Any], list[Any]], bool]
"""Given a set-up, the moves so far and their states, whether the game has just shown it."""


def is_shown(theorem: Theorem, *arguments: Any) -> bool:
    """Whether these arguments are the witness, or refute the belief."""
    try:
        result = theorem.claim(*arguments)
        is_true = bool(result)
    except Vacuous:
        return False
    except Exception as error:
        where = users_line(error) or place_of(theorem.claim)
        raise Refusal(
            f"{where}: on a legal game it raises {type(error).__name__}: {error}"
        ) from None
    if slip := slip_in(result):
        raise Refusal(f"{place_of(theorem.claim)}: the prover does not read {slip}")
    if type(result) is tuple and result and type(result[0]) is bool:
        try:
            definition(cast(FunctionType, theorem.claim))
        except Unsupported:  # With no source, nothing has looked for a stray comma.
            where = place_of(theorem.claim)
            raise Refusal(f"{where}: it returns {result}: is there a stray comma?") from None
    return is_true != (theorem.kind == "refuted")


def sample(game: AnyGame, test: Test, budget: int, **fixed: Any) -> Record | None:
    """Play biased random games, `budget` moves in all, until one passes the test."""
    fixed = {name: value for name, value in fixed.items() if value is not None}
    random = Random(0)
    while budget > 0:
        setup = game.dealing.varied_setup(random, **fixed)
        moves: list[Any] = []
        states = [game.start(setup)]
        policy = random.choice(list(game.policies.values()))
        while not test(setup, moves, states):
            budget -= 1
            if budget <= 0 or not game.to_move(states[-1]):
                break
            try:
                moves.append(game.choose(states[-1], policy, random))
                states.append(game.apply(states[-1], moves[-1]))
            except Exception:  # Under a broken rule a game may not be playable to its end.
                break
        else:
            return Record(setup, tuple(moves))
    return None


def planned(theorem: Theorem, edition: Any, effort: int) -> Record | str:
    """The game that z3 finds for the theorem's plan, or why there is none."""
    from rulespec.symbolic.inputs import unknown
    from rulespec.symbolic.lifetimes import fresh_interpreter
    from rulespec.symbolic.paths import goes_wrong, premises_hold
    from rulespec.symbolic.smtlib import script
    from rulespec.symbolic.solver import solve
    from rulespec.symbolic.terms import TooLarge, both, negate

    assert theorem.plan
    shapes = list(parameters(theorem.plan).items())[1:]
    with fresh_interpreter() as interpreter:
        try:
            inputs = [unknown(shape_of(annotation), name, {}) for name, annotation in shapes]
            events = interpreter.call(theorem.plan, [edition, *inputs]).events
            answer = solve(script(both(premises_hold(events), negate(goes_wrong(events)))), effort)
        except TooLarge:
            return "unknown"
        values = [answer.model.value(each) for each in inputs]
    if answer.verdict != "sat":
        return answer.verdict
    return Record(*theorem.plan(edition, *values))
