"""What the interpreter refuses, and the traps that give false proofs."""

from pathlib import Path
from textwrap import indent

import pytest

from rulespec import InvalidInput
from rulespec.core.bounds import fits, shape_of
from rulespec.symbolic import inputs, terms
from rulespec.verify.claims.declaring import parameters
from tests.symbolic.oracle import RAISES, RandomModel, interpreted
from tests.symbolic.programs import PRELUDE

EXTRAS = """
NAMES = {1: 2}
LIST = [1]

@frozen
class Odd:
    n: int
    def __bool__(self): return False

def yields():
    yield 1

def loops(n):
    return loops(n)

"""


@pytest.fixture
def run(load):
    def run(body):
        function = load(f"{EXTRAS}def f(i: Small, r: Row, pile: Pile):\n{indent(body, '    ')}\n").f
        return interpreted(function, {k: shape_of(v) for k, v in parameters(function).items()})

    return run


@pytest.mark.parametrize(
    "line",
    [
        "items = (x for x in r)",
        "return bool(x for x in r)",
        "return not (x for x in r)",
        "pairs = zip(r, r)",
        "return not enumerate(r)",
        "items = sorted(r)",
        "return [x for x in r] == r",
        "return range(i) == r",
        "return range(i) + r",
        "while i: pass",
        "return lambda: i",
        "return NAMES[i]",
        "return i in LIST",
        "return {i}",
        "return f'{i}'",
        "return i / 2",
        "return i * 0.5",
        "return i ** 2",
        "return i is 1",
        "return r is r",
        "return r[::2]",
        "return (n := i)",
        "return not Odd(i)",
        "return any(yields())",
        "pile[0].rank = 1",
        "return pile.__class__",
        "return print(i)",
        "return sum(r, 1)",
        "return max(r, default=0)",
        "return tuple(sorted(pile))",
        "return 'a' + 'b'",
        "return undefined",
        "import os",
        "del i",
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_code_outside_the_subset_is_refused_with_its_file_and_line(run, line):
    number = (PRELUDE + EXTRAS).count("\n") + 3
    refusal = rf"program_\d+\.py:{number}: the prover does not read"
    with pytest.raises(InvalidInput, match=refusal), run(f"pass\n{line}"):
        pass


@pytest.mark.parametrize(
    "body", ["try:\n    pass\nfinally:\n    pass", "def g():\n    return i", "return loops(i)"]
)
def test_so_are_these_statements(run, body):
    with pytest.raises(InvalidInput, match="the prover does not read"), run(body):
        pass


def test_a_file_edited_since_its_import_is_not_trusted(load):
    module = load("def f(i: Small):\n    return i > 0\n")
    path = Path(module.__file__)
    path.write_text(path.read_text().replace("return i > 0", "return True"))
    with pytest.raises(Exception, match="has changed since it was imported"):
        interpreted(module.f, {"i": shape_of(module.Small)}).__enter__()


def test_a_term_has_no_truth_value():
    with pytest.raises(TypeError):
        bool(terms.bool_variable("x"))


def test_a_negative_index_wraps(run):
    with run("return r[i]") as f:
        assert f.compare(f.model_of([-1, (4, 2), ()])) == 2
        assert f.compare(f.model_of([-2, (4,), ()])) == RAISES


def test_any_stops_early_on_a_short_tuple(run):
    with run("return any(halve(x) for x in r)") as f:
        assert f.compare(f.model_of([0, (2, 3), ()])) is True
        assert f.compare(f.model_of([0, (3, 2), ()])) == RAISES


def test_on_a_long_tuple_an_error_past_the_stop_counts_which_can_only_lose_a_proof(run):
    with run("return any(halve(x.rank) for x in pile)") as f:
        pip, suit = f.function.__globals__["Pip"], f.function.__globals__["Suit"].RED
        arguments = [0, (), (pip(suit, 2), pip(suit, 3))]
        assert f.in_cpython(arguments) is True
        assert f.model_of(arguments).value(f.raises) is True


@pytest.mark.parametrize("value", ["r + r[:1]", "(i + 1,)", "r if i else None", "(i > 0,)", "pile"])
def test_bounds_are_judged_as_in_cpython(load, value):
    source = f"def f(i: Small, r: Row, pile: Pile):\n    return fits({value}, Row)\n"
    function = load(source).f
    function.__globals__["fits"] = fits
    with interpreted(function, {k: shape_of(v) for k, v in parameters(function).items()}) as f:
        results = {f.compare(RandomModel(roll)) for roll in range(60)}
    assert False in results


def test_an_unknown_can_be_every_value_of_its_type_and_splits_leave_none_out(load):
    module = load("Kind = Pip | Joker | None\n")
    pips = {module.Pip(suit, rank) for suit in module.Suit for rank in range(4)}
    shapes = {"x": shape_of(module.Kind)}
    for paths in ((), ("x",), ("x", "x.rank", "x.wild")):
        unknowns = [inputs.unknown(shapes["x"], "x", pins) for pins in inputs.cases(shapes, paths)]
        seen = {RandomModel(roll).value(each) for each in unknowns for roll in range(600)}
        assert seen == {*pips, module.Joker(True), module.Joker(False), None}
