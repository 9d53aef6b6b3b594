"""Bringing what is already proved into a proof that cannot do without it.

A fact is an invariant, a theorem about moves, or a lemma about a step. It is true for every value
of its further parameters, so it may be assumed of any. A proof that uses one counts only once the
fact is proved too: the runner sees to that.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from types import FunctionType, ModuleType
from typing import Any

from attrs import frozen

from rulespec.core import bounds
from rulespec.core.bounds import Between, IntShape, OneOf, Shape, shape_of
from rulespec.core.errors import RulespecError
from rulespec.core.source import outer_value
from rulespec.symbolic.inputs import fits
from rulespec.symbolic.interpreter import Interpreter
from rulespec.symbolic.models import Model
from rulespec.symbolic.operators import immutable
from rulespec.symbolic.premises import holds
from rulespec.symbolic.smtlib import subterms
from rulespec.symbolic.terms import Bool, TooLarge, all_of, implies, negate
from rulespec.symbolic.values import Value
from rulespec.verify.claims.declaring import Claim, Theorem, further, subject
from rulespec.verify.proving.composing import Occasion
from rulespec.verify.proving.obligations import Obligation, claim_of, further_than_step

MOST_VALUES = 64
"""A parameter with more values than this is tried only with those that the claim names."""
MOST_INSTANCES = 400
_LIGHT = 2_000
"""A fact with no more terms than this is never held back."""


@frozen(eq=False)
class _Instances:
    """A fact, said of one occasion with some values for its further parameters."""

    fact: Theorem
    occasion: Occasion
    shapes: tuple[Shape, ...]
    values: list[tuple[Value, ...]]

    def are_broken(self, model: Model) -> bool:
        """In CPython, and in the solver's example."""
        try:
            first = [model.value(each) for each in self.occasion.values]
            return any(
                all(map(bounds.fits, rest, _further(self.fact).values()))
                and not holds(claim_of(self.fact), *first, *rest)
                for rest in map(model.value, self.values)
            )
        except Exception:  # No fact raises on a position that play reaches.
            return True

    def hold(self, interpreter: Interpreter) -> Bool:
        said = []
        for rest in self.values:
            result = interpreter.call(claim_of(self.fact), [*self.occasion.values, *rest])
            said.append(implies(all_of(map(fits, rest, self.shapes)), negate(result.fails)))
        return implies(self.occasion.is_met, all_of(said))


class Heir:
    """The facts that one case has brought in so far, and those that it still may."""

    def __init__(
        self,
        obligation: Obligation,
        inputs: dict[str, Value],
        occasions: Sequence[Occasion],
        facts: Sequence[Theorem],
        by_case: set[Claim],
    ) -> None:
        self._shapes = {name: x for name, x in obligation.shapes.items() if " " not in name}
        self._inputs, self._by_case = inputs, by_case
        self._claims = obligation.owner.claim, *obligation.owner.also
        self.said: dict[str, Bool] = {}
        """By its name, what each fact that was brought in says."""
        self._in: list[_Instances] = []
        self._read: dict[_Instances, Bool | None] = {}
        # The claim's own parameters are tried first: one instance of them stands for many.
        self._out = [
            [
                self._instances(fact, occasion, is_wide)
                for occasion in occasions
                for fact in facts
                if occasion.about == (fact.step or subject(fact.claim))
            ]
            for is_wide in (False, True)
        ]

    def bring(self, names: Sequence[str]) -> None:
        """Facts that are given, or that an earlier case needed."""
        self._take([x for x in self._out[0] if x.fact.name in names and not x.occasion.is_later])

    def bring_broken(self, model: Model, later: bool = False) -> bool:
        """The facts that rule this example out, by its first position or by what follows it."""
        for waiting in self._out:
            tried = (x for x in waiting if x.occasion.is_later == later and not x.fact.step)
            if broken := [each for each in tried if each.are_broken(model)]:
                self._take(self._lightest(broken))
                return True
        return False

    def bring_lemmas(self) -> bool:
        """What is known of the steps whose contracts stand in for them."""
        # One with several parameters, said of every value of each, is more than z3 can use.
        waiting = (each for each in self._out[0] if each.fact.step)
        lemmas = [each for each in waiting if len(each.values) == 1 or len(each.shapes) == 1]
        # Those about the claim's own seat or space come first.
        own = [x for x in lemmas if len(x.values) == 1 and x.values[0]]
        self._take(own or lemmas)
        return bool(lemmas)

    def rule_out(self, model: Model) -> bool:
        """Whether the example meets the facts only because the solver saw summaries of counts."""
        first = (x for x in self._in if not x.occasion.is_later and x.occasion.about == ("state",))
        return any(each.are_broken(model) for each in first if each.fact.name in self.said)

    def _lightest(self, broken: list[_Instances]) -> list[_Instances]:
        """An example breaks most facts by chance, and a long one that is no help slows z3 down."""
        said = {each: self._said_by(each) for each in broken}
        sizes = {each: 0 if x is None else len(subterms(x, True)) for each, x in said.items()}
        return [each for each in broken if sizes[each] <= max(3 * min(sizes.values()), _LIGHT)]

    def _said_by(self, instances: _Instances) -> Bool | None:
        if instances not in self._read:
            interpreter = Interpreter()
            # By branch, as the claim is read, so that both speak in the same terms.
            interpreter.by_case, interpreter.by_branch = self._by_case, {instances.fact.claim}
            try:
                self._read[instances] = instances.hold(interpreter)
            except TooLarge:
                raise
            except RulespecError:  # The fact cannot be read, so it will never be proved.
                self._read[instances] = None
        return self._read[instances]

    def _take(self, chosen: list[_Instances]) -> None:
        self._out = [[each for each in waiting if each not in chosen] for waiting in self._out]
        for each in chosen:
            if (said := self._said_by(each)) is None:
                continue
            self._in.append(each)
            self.said[each.fact.name] = all_of([self.said.get(each.fact.name, True), said])

    def _instances(self, fact: Theorem, occasion: Occasion, is_wide: bool) -> _Instances:
        choices = []
        for name, annotation in _further(fact).items():
            own = [each for each, x in self._shapes.items() if _is_like(x, shape_of(annotation))]
            unknowns = [self._inputs[each] for each in ([name] if name in own else own)]
            constants = self._constants(annotation)
            tried = (constants or unknowns) if is_wide else (unknowns or constants)
            choices.append([fact.fixed[name]] if name in fact.fixed else tried)
        shapes = tuple(map(shape_of, _further(fact).values()))
        return _Instances(fact, occasion, shapes, list(islice(product(*choices), MOST_INSTANCES)))

    def _constants(self, annotation: Any) -> list[Any]:
        match shape_of(annotation):
            case OneOf(values) if len(values) <= MOST_VALUES:
                return list(values)
            case IntShape(Between(int(low), int(high))) if high - low < MOST_VALUES:
                return list(range(low, high + 1))
            case IntShape(Between(None, None)):  # Most often a seat.
                return list(range(8))
        named = (each for claim in self._claims for each in _named_by(claim))
        return list(dict.fromkeys(each for each in named if bounds.fits(each, annotation)))


def _further(fact: Theorem) -> dict[str, Any]:
    return further_than_step(fact) if fact.step else further(fact.claim)


def _is_like(one: Shape, other: Shape) -> bool:
    return one is other or (isinstance(one, IntShape) and isinstance(other, IntShape))


def _named_by(claim: Any) -> Iterator[Any]:
    """The constants in a claim, and in the functions of its own file that it calls."""
    reached = [claim]
    for each in reached:
        if type(each) is tuple:
            reached += each
        elif type(each) is FunctionType and each.__module__ == claim.__module__:
            codes = [each.__code__]
            for code in codes:
                codes += [inner for inner in code.co_consts if type(inner) is type(code)]
            names = [name for code in codes for name in (*code.co_names, *code.co_freevars)]
            found = [outer_value(each, name) for name in names]
            modules = [x for x in found if isinstance(x, ModuleType)]
            found += [vars(module).get(name) for module in modules for name in names]
            reached += [x for x in found if not any(x is seen for seen in reached)]
        else:
            with suppress(RulespecError):
                yield immutable(each, "")
