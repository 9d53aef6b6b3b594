"""The result of a call, and what running one function needs in order to call another."""

from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any, Protocol

from attrs import frozen

from rulespec.symbolic.comparisons import truth
from rulespec.symbolic.paths import Event, goes_wrong, premises_hold
from rulespec.symbolic.terms import Bool, both, negate
from rulespec.symbolic.values import Value


@frozen(eq=False)
class Result:
    """What a call returns, and what may cut it short."""

    value: Value
    events: Sequence[Event]

    @property
    def is_false(self) -> Bool:
        """Its premises hold and it returns something false."""
        return both(premises_hold(self.events), negate(truth(self.value)))

    @property
    def fails(self) -> Bool:
        """As a claim it is wrong: it raises, or returns something false."""
        return goes_wrong(self.events, negate(truth(self.value)))


class Caller(Protocol):
    """An `Interpreter`, as its statements and expressions see it."""

    claims: set[Callable[..., Any]]

    def call(
        self, function: Any, arguments: Sequence[Value], keywords: dict[str, Value] | None = None
    ) -> Result: ...

    def meet_premise(self) -> None: ...

    def outer_name(self, function: FunctionType, name: str) -> Value: ...
