"""Real values from an assignment to the variables."""

from collections.abc import Mapping
from typing import Any

from rulespec.symbolic.comparisons import field_names
from rulespec.symbolic.integers import definition
from rulespec.symbolic.terms import Term
from rulespec.symbolic.values import Choice, Instance, Seq, Text, Value


class Model:
    """A variable that the assignment leaves out is false, or as near zero as it may be."""

    def __init__(self, assignment: Mapping[str, int | bool]) -> None:
        self._assignment = assignment
        self._known: dict[Term, Any] = {}

    def value(self, value: Value) -> Any:
        match value:
            case Term():
                if value not in self._known:
                    self._known[value] = self._term(value)
                return self._known[value]
            case Choice():
                return self.value(next(each for g, each in value.options if self.value(g)))
            case Instance():
                names = field_names(value.cls)
                return value.cls(**{name: self.value(value.field(name)) for name in names})
            case Seq():
                return tuple(self.value(value.at(k)) for k in range(self.value(value.length)))
            case tuple():
                return tuple(map(self.value, value))
            case Text():
                return "any"
        return value

    def _term(self, term: Term) -> Any:
        args = term.args
        match term.op:
            case "variable":
                default = False if term.is_bool else min(max(0, term.low), term.high)
                return self._assignment.get(args[0], default)
            case "not":
                return not self.value(args[0])
            case "and":
                return all(map(self.value, args))
            case "same":
                return self.value(args[0]) == self.value(args[1])
            case "at-most-zero":
                return self.value(args[0]) <= 0
            case "choose":
                chosen = (each for g, each in zip(args[::2], args[1::2]) if self.value(g))
                return self.value(next(chosen, args[-1]))
            case "sum":
                return args[0] + sum(factor * self.value(each) for factor, each in args[1:])
            case "div":
                return self.value(args[0]) // args[1]
        return self.value(definition(term))
