"""The interpreter against CPython, on generated programs."""

import pytest

from rulespec.core.bounds import shape_of
from rulespec.verify.claims.declaring import parameters
from tests.symbolic.oracle import RAISES, RandomModel, interpreted
from tests.symbolic.programs import program

BATCH = 25
QUICK, THOROUGH = range(1), range(1, 20)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(
    "batch", [*QUICK, *(pytest.param(n, marks=pytest.mark.slow) for n in THOROUGH)]
)
def test_generated_programs_mean_what_they_mean_in_cpython(load, batch):
    results = []
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        source = program(seed)
        function = load(source).f
        shapes = {name: shape_of(each) for name, each in parameters(function).items()}
        try:
            with interpreted(function, shapes) as run:
                results += [run.compare(RandomModel(roll)) for roll in range(20)]
                run.compare_in_z3(RandomModel(seed))
        except Exception as error:
            error.add_note(f"seed {seed}:\n{source}")
            raise
    assert 0.05 < results.count(RAISES) / len(results) < 0.8
