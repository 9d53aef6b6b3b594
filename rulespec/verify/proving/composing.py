"""Proving a move from its steps' contracts, without looking inside the steps.

A step's result becomes a fresh unknown, inside its frame, of which only the lemmas are known.
"""

from functools import partial
from typing import Any, Literal

from attrs import frozen

from rulespec.core.bounds import per_seat_field, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.symbolic.calls import Result
from rulespec.symbolic.comparisons import truth
from rulespec.symbolic.folds import remembering
from rulespec.symbolic.inputs import fits, read_loosely, unknown
from rulespec.symbolic.integers import same_number
from rulespec.symbolic.interpreter import Interpreter
from rulespec.symbolic.paths import Event, Path
from rulespec.symbolic.terms import Bool, all_of, bool_variable, implies, negate
from rulespec.symbolic.values import Instance, Value, field_of, identity, length_of, record_class
from rulespec.verify.claims.declaring import Step, Theorem, parameters
from rulespec.verify.proving import formulas
from rulespec.verify.proving.obligations import Obligation, further_than_step
from rulespec.verify.proving.support import (
    checker_of,
    checks_steps,
    contracts,
    own_contracts,
    returns_a_position,
    shown_ready_by,
)


@frozen(eq=False)
class Occasion:
    """A position, a move or a call of a step, of which a fact may be assumed where it `is_met`."""

    about: tuple[str, ...] | Step
    values: tuple[Value, ...]
    is_met: Bool = True
    is_later: bool = False
    """Whether it is the position after the move."""


@frozen
class Reliance:
    """What an attempt knows of steps, in place of their code."""

    on: Literal["contracts", "answers", "positions", "nothing"] = "contracts"
    """`positions` are the contracts of the steps that return one, and `answers` are the others."""
    keeping: tuple[Step | None, ...] = ()
    """The steps that have been shown to keep the obligation's fact."""

    def contracts(self, theorem: Theorem) -> list[Theorem]:
        return [
            each
            for each in (() if self.on == "nothing" else contracts(theorem))
            if self.on in ("contracts", "positions" if returns_a_position(each) else "answers")
        ]


def compose(
    interpreter: Interpreter, obligation: Obligation, inputs: dict[str, Value], reliance: Reliance
) -> list[Occasion]:
    """Make `stepwise` rely on contracts. The list fills as the obligation is run."""
    theorem = obligation.owner
    checks = checks_steps(theorem) or bool(own_contracts(theorem)) or reliance.on == "nothing"
    inner = interpreter.for_rules()
    state = None if theorem.step else inputs.get("the state")
    occasions = [] if state is None else [Occasion(("state",), (state,))]

    numbers: dict[tuple[Any, ...], int] = {}

    def note(about: Any, values: tuple[Value, ...], is_later: bool = False) -> Event:
        """A premise that says only that the path to here is taken."""
        is_met = bool_variable(f"the occasion {len(occasions)}")
        occasions.append(Occasion(about, values, is_met, is_later))
        return Event(is_met, is_premise=True)

    def stepwise(function: Any, *arguments: Value) -> Result:
        result = inner.call(function, arguments)
        events = [each for each in result.events if checks or each.is_premise]
        if function == theorem.of.apply and state is not None:
            events.append(note(("before", "move", "after"), (*arguments, result.value)))
            events.append(note(("state",), (result.value,), is_later=True))
        return Result(result.value, events)

    def by_contract(contract: Theorem, check: bool, position: Value, *rest: Value) -> Result:
        path = Path()

        def one(option: Value) -> Value:
            if record_class(option) is not theorem.of.state_type:
                return path.raises()
            assert contract.step
            if check:
                path.replay(unready(contract.step, option, *rest))
            result = unknown_result((contract, option, *rest))
            path.replay(result.events)
            return result.value

        return Result(path.each(one, position), path.events)

    def unready(step: Step, *arguments: Value) -> list[Event]:
        shapes = map(shape_of, parameters(step.ready).values())
        ready = interpreter.call(step.ready, arguments)
        is_ready = all_of([*map(fits, arguments, shapes), truth(ready.value)])
        return [*_raising(ready), Event(negate(is_ready))]

    @remembering
    def unknown_result(call: tuple[Value, ...]) -> Result:
        contract, *arguments = call
        step = contract.step
        if not (checks or step.frame) and isinstance(arguments[0], Instance):
            arguments[0].is_whole = True  # So that a claim that asks again asks the same.
        # Numbered afresh in each attempt, so that attempts share what is worked out from a result.
        number = numbers.setdefault((step.function, *map(identity, arguments)), len(numbers))
        name = f"{step.function.__name__} {number}"
        seats = per_seat_field(theorem.of.state_type)
        players = seats and length_of(field_of(arguments[0], seats))
        pins = {f"{name}.{seats}": players} if isinstance(players, int) else {}
        after = unknown(shape_of(step.returns), name, pins)
        if step.frame:
            read_loosely(after, shape_of(step.returns), name)
            after = interpreter.call(step.frame, [*arguments, after]).value
        # A step with no frame is known only by its contract's claim.
        lemmas = dict.fromkeys((*theorem.using, *([] if step.frame else [contract])))
        said = [
            interpreter.call(each.claim, [*arguments, after, *arguments_for(each)])
            for each in lemmas
            if each.step is step
        ]
        facts = [negate(each.fails) for each in said]
        if step in reliance.keeping:
            rest = [inputs[name] for name in obligation.fact_takes]
            kept = [obligation.fact, arguments[0], after, *rest]
            # It was shown for this case's table size, and a move might drop a player.
            assert seats
            own = inputs[obligation.table_size(theorem.of.state_type).partition(".")[0]]
            is_as_large = same_number(*(length_of(field_of(x, seats)) for x in (arguments[0], own)))
            is_kept = negate(interpreter.call(formulas.is_kept, kept).fails)
            facts.append(implies(is_as_large, is_kept))
        events = [Event(each, is_premise=True) for each in facts]
        return Result(after, [*events, note(step, (*arguments, after))])

    def arguments_for(lemma: Theorem) -> list[Value]:
        wanted = further_than_step(lemma)
        if not wanted.items() <= obligation.unknowns.items():
            raise InvalidInput(
                f"{theorem.name} needs the parameters {list(wanted)} of {lemma.name}"
            )
        return [inputs[name] for name in wanted]

    def rely_within(checker: Theorem, reader: Interpreter) -> None:
        """A step that is read may call another where only its own contract has shown it ready."""
        for contract in shown_ready_by(checker):
            assert contract.step
            if contract in relied_on:
                reader.replace(contract.step.function, partial(by_contract, contract, False))
            else:
                reader.hand_over(contract.step.function, within := interpreter.for_rules())
                rely_within(contract, within)

    interpreter.replace(formulas.stepwise, stepwise)
    relied_on = reliance.contracts(theorem)
    if relied_on and not checks:
        rely_within(checker_of(theorem), inner)
    for contract in relied_on:
        assert contract.step
        # What a lemma says of a step's result is then, word for word, what is asked of it next.
        interpreter.by_branch |= {
            contract.step.ready,
            *(obligation.fact or ())[1:],
            *(each.claim for each in (theorem, *theorem.using)),
        }
        if checks:
            inner.replace(contract.step.function, partial(by_contract, contract, True))
        elif contract in theorem.using:
            # The claim calls this step itself, where nothing has yet shown it to be ready.
            interpreter.replace(contract.step.function, partial(by_contract, contract, True))
    return occasions


def _raising(result: Result) -> list[Event]:
    """Its events, with a premise that fails counted as an error."""
    return [Event(negate(e.condition)) if e.is_premise else e for e in result.events]
