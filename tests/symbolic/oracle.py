"""Holding the interpreter to CPython: the same value, of the same types, or an error in both."""

from contextlib import contextmanager
from functools import cmp_to_key
from random import Random

import attrs

from rulespec.symbolic import smtlib
from rulespec.symbolic.comparisons import equal
from rulespec.symbolic.inputs import unknown
from rulespec.symbolic.integers import cases_of
from rulespec.symbolic.lifetimes import fresh_interpreter
from rulespec.symbolic.models import Model
from rulespec.symbolic.paths import goes_wrong
from rulespec.symbolic.sequences import Joined, Sorted
from rulespec.symbolic.solver import solve
from rulespec.symbolic.terms import Term, both, either, negate
from rulespec.symbolic.values import Choice, Either, Instance, Seq, record_class

RAISES = "raises"


class Dice(dict):
    """An assignment that rolls each variable when it is first asked for."""

    def __init__(self, seed):
        self.random = Random(seed)

    def roll(self, term):
        low = max(term.low, -4)
        high = min(term.high, low + 10)
        return self.random.random() < 0.5 if term.is_bool else self.random.randint(low, high)


class PileModel(Model):
    """Reads a sorted discard pile from its source: ranking 70 unknown cards takes minutes.

    The ranks themselves are compared on hands, and on the generated programs.
    """

    def value(self, value):
        match value:
            case Either() if value.capacity > 20:
                return self.value(next(each for g, each in value.options if self.value(g)))
            case Joined() if value.capacity > 20:
                return self.value(value.parts[0]) + self.value(value.parts[1])
            case Sorted() if value.capacity > 20:
                order = cmp_to_key(lambda a, b: value.precedes(b, a) - value.precedes(a, b))
                return tuple(sorted(self.value(value.source), key=order))
        return super().value(value)


class RandomModel(PileModel):
    def __init__(self, seed):
        self.dice = Dice(seed)
        super().__init__({})

    def _term(self, term):
        return self.dice.roll(term) if term.op == "variable" else super()._term(term)


def assign(symbolic, real, assignment):
    """Set the variables of an unknown so that it is this real value."""
    match symbolic:
        case Term(op="variable"):
            assignment[symbolic.args[0]] = real
        case Term(is_bool=True, op="not"):
            assign(symbolic.args[0], not real, assignment)
        case Term(is_bool=True):
            assert real
            for part in symbolic.args:
                assign(part, True, assignment)
        case Term():
            assign(next(g for g, n in cases_of(symbolic) if n == real), True, assignment)
        case Choice():
            guard, option = next((g, o) for g, o in symbolic.options if _could_be(o, real))
            assign(guard, True, assignment)
            assign(option, real, assignment)
        case Instance():
            for name in attrs.fields_dict(symbolic.cls):
                assign(symbolic.field(name), getattr(real, name), assignment)
        case Seq():
            assign(symbolic.length, len(real), assignment)
            for index, item in enumerate(real):
                assign(symbolic.at(index), item, assignment)
        case tuple():
            for each, item in zip(symbolic, real, strict=True):
                assign(each, item, assignment)


def _could_be(option, real):
    if isinstance(option, Term):
        return type(real) is (bool if option.is_bool else int)
    return record_class(option) is type(real) if isinstance(option, Instance) else option is real


def spelled(value, texts=True):
    """Tells `True` from `1` and from an enum's member, at any depth."""
    if type(value) is tuple:
        return tuple(spelled(each, texts) for each in value)
    if attrs.has(type(value)):
        return type(value), spelled(attrs.astuple(value, recurse=False), texts)
    return type(value), value if texts or type(value) is not str else None


class Interpreted:
    """One symbolic run of a function, to be compared with CPython on many inputs."""

    def __init__(self, interpreter, function, shapes, pins):
        self.function = function
        self.inputs = tuple(unknown(shape, name, pins) for name, shape in shapes.items())
        self.result = interpreter.call(function, self.inputs)
        self.raises = goes_wrong(self.result.events)

    def model_of(self, arguments):
        assignment = {}
        assign(self.inputs, tuple(arguments), assignment)
        return PileModel(assignment)

    def in_cpython(self, arguments):
        try:
            return self.function(*arguments)
        except Exception:
            return RAISES

    def compare(self, model):
        arguments = model.value(self.inputs)
        real = self.in_cpython(arguments)
        ours = RAISES if model.value(self.raises) else model.value(self.result.value)
        assert spelled(ours) == spelled(real), f"{self.function.__name__}{arguments}"
        return real

    def compare_on(self, arguments):
        """Compare on these very arguments, but for their texts, which a model does not hold."""
        model = self.model_of(arguments)
        assert spelled(model.value(self.inputs), texts=False) == spelled(arguments, texts=False)
        return self.compare(model)

    def compare_in_z3(self, model):
        """The SMT-LIB text means the same: on these inputs there is no other result."""
        arguments = model.value(self.inputs)
        real = self.in_cpython(arguments)
        differs = negate(self.raises)
        if real is not RAISES:
            differs = either(self.raises, negate(equal(self.result.value, real)))
        given = equal(self.inputs, arguments)
        assert solve(smtlib.script(both(given, differs)), 10**8).verdict == "unsat"
        assert solve(smtlib.script(both(given, negate(differs))), 10**8).verdict == "sat"


@contextmanager
def interpreted(function, shapes, pins=None):
    with fresh_interpreter() as interpreter:
        yield Interpreted(interpreter, function, shapes, pins or {})
