"""Reads of a step's result at an unknown index, in attempts that share their terms."""

from rulespec.core.bounds import shape_of
from rulespec.symbolic import smtlib
from rulespec.symbolic.inputs import read_loosely, unknown
from rulespec.symbolic.lifetimes import fresh_interpreter
from rulespec.symbolic.solver import solve

SOURCE = """
Spot = Annotated[int, Between(0, 9)]

@frozen
class State:
    track: Annotated[tuple[bool, ...], Between(10, 10)]
    track_markers: Annotated[tuple[Spot, ...], Between(2, 3)]  # The field that is per seat.

def at(track, i):
    return track[i]

def first(after, i, j):
    return at(after.track, i)

def false(after, i, j):
    return at(after.track, i) == at(after.track, j)
"""


def test_loose_reads_at_two_indices_are_two_unknowns_at_any_table_size(load):
    module = load(SOURCE)
    with fresh_interpreter() as interpreter:
        shape, spots = shape_of(module.State), [unknown(shape_of(module.Spot), x, {}) for x in "ij"]
        for players, claim in ((2, module.first), (3, module.false)):
            # As `unknown_result` in composing.py does, in two attempts that share their terms.
            after = unknown(shape, "step 0", {"step 0.track_markers": players})
            read_loosely(after, shape, "step 0")
            result = interpreter.call(claim, [after, *spots])
        assert solve(smtlib.script(result.fails), 10**6).verdict == "sat"
