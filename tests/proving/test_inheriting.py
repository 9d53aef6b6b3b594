"""A claim may rest on what is proved already, and on nothing else."""

from pathlib import Path

import pytest

from rulespec import InvalidInput
from rulespec.verify import Step, contract, find_theorem, lemma, prove
from rulespec.verify.claims.loading import load_claims

FEW = """
@invariant("few")
def few(state: State) -> bool:
    return sum(cell is not None for cell in state.cells) <= {}
"""


def test_an_invariant_that_rules_the_example_out_is_brought_in(tokens):
    few = tokens.prove(FEW.format(6))["few"]
    assert (few["status"], few["inherited"]) == ("proved", ["tokens.conserved"])
    assert (few["assumes"], few["obligations"]) == (["tokens.well-formed", "tokens.conserved"], 1)


def test_a_fact_hides_no_counterexample(tokens):
    few = tokens.prove(FEW.format(5), "--search", "0")["few"]
    assert (few["status"], few["failure"]) == ("failed", "not shown")
    few = tokens.prove(FEW.format(5))["few"]
    assert (few["status"], few["failure"], len(few["records"])) == ("failed", "false", 1)


@pytest.mark.parametrize("flags", [(), ("--no-cache",)])
def test_a_fact_that_is_false_is_not_inherited(tokens, flags):
    tokens.prove(FEW.format(6), *flags)
    results = tokens.prove(FEW.format(6), "--search", "0", *flags, edits=[("NS = 3", "NS = 4")])
    assert results["conserved"]["status"] == results["few"]["status"] == "failed"


def test_two_claims_cannot_rest_on_each_other(tokens):
    twice = FEW.format(5) + FEW.format(5).replace("few", "again")
    results = tokens.prove(twice, "--search", "0")
    assert (results["few"]["status"], results["again"]["status"]) == ("failed", "failed")


def test_a_premise_that_only_the_facts_deny_is_not_a_proof(tokens):
    empty = """
    @theorem("empty")
    def empty(state: State) -> bool:
        assume(state.left[0] == 7)
        return state.turn == 0
    """
    assert "nothing satisfies its premises" in tokens.prove(empty)["empty"]["reason"]


def test_a_theorem_about_moves_can_be_given(tokens):
    claims = """
    @theorem("spends")
    def spends(before: State, move: Lay, after: State, seat: Seat) -> bool:
        return after.left[seat] {} before.left[seat]

    @invariant("three", given=(spends,))
    def three(state: State) -> bool:
        return state.left[1] <= 3
    """
    assert tokens.prove(claims.format("<="))["three"]["assumes"][1] == "tokens.spends"
    assert tokens.status == 0
    assert "rests on what is not proved" in tokens.prove(claims.format("<"))["three"]["reason"]


SPENDING = Path(__file__).with_name("spending.py").read_text().partition("spend\n")[2]


@pytest.mark.parametrize(
    ("edits", "status"),
    [
        ([], "proved"),
        (
            [("1 == sum(position", "2 == sum(position"), ("1 == sum(before", "2 == sum(before")],
            "failed",
        ),
        # The lemma is then true where the step is ready, and the theorem is false elsewhere.
        (
            [
                ("state.left[seat] - 1", "state.left[seat] - (state.left[seat] > 1)"),
                ("position.left[seat] > 0", "position.left[seat] > 1"),
            ],
            "failed",
        ),
    ],
    ids=["true", "a false lemma", "a call that is not ready"],
)
def test_a_contract_and_a_lemma_of_ones_own(tokens, edits, status):
    assert tokens.prove(SPENDING, "--search", "0", edits=edits)["dwindle"]["status"] == status


ABOUT_A_MOVE = (
    SPENDING.partition("@lemma")[0]
    + """
@invariant("well-formed", using=(a_spend,))
def is_well_formed(state: State) -> bool:
    return True

@theorem("mine")
def mine(before: State, move: Lay, after: State, seat: Seat) -> bool:
    return {}
"""
)


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("after.left[seat] <= before.left[seat]", "proved"),
        ("after.left[seat] >= before.left[seat] - 1", "proved"),
        ("after.left[seat] >= before.left[seat]", "failed"),
        ("after.left[seat] < before.left[seat]", "failed"),
    ],
)
def test_a_claim_about_a_move_needs_no_lemma_about_its_steps(tokens, claim, status):
    assert tokens.prove(ABOUT_A_MOVE.format(claim), "--search", "0")["mine"]["status"] == status


def test_a_badly_declared_contract_or_lemma_is_refused():
    reveal = find_theorem("defifoo.a-reveal")
    with pytest.raises(InvalidInput, match="must be about a contract"):
        lemma("mine", "defifoo.a-reveal")
    with pytest.raises(InvalidInput, match="must be about a Step"):
        contract("mine", reveal.step.function)
    with pytest.raises(InvalidInput, match="and then its result"):
        lemma("mine", reveal)(reveal.step.ready)
    with pytest.raises(InvalidInput, match="a position first"):
        contract("mine", Step(reveal.step.function, reveal.claim))(reveal.claim)


EXTREMES = """
@highest("most")
def most(state: State) -> int:
    return sum(cell is not None for cell in state.cells)

@lowest("gap")
def gap(state: State) -> int:
    return state.left[0] - state.left[1]

@highest("step")
def step(before: State, move: Lay, after: State) -> int:
    return move.cell

@lowest("never")
def never(state: State) -> int | None:
    return None
"""


def test_an_extreme_is_exact_only_if_the_game_meets_the_bound(tokens):
    for _ in range(2):
        results = tokens.prove(EXTREMES)
        found = {name: (x["best"], x["bound"], x["exact"]) for name, x in results.items()}
        assert found["most"] == (6, 6, True)
        assert found["step"] == (7, 7, True)
        assert found["gap"] == (-1, -3, False)
        assert (results["never"]["failure"], found["never"]) == ("not shown", (None, None, False))
    assert results["most"]["cached"]


@pytest.mark.slow
def test_a_poor_search_makes_nothing_exact(tokens):
    most = tokens.prove(EXTREMES, "--search", "3")["most"]
    assert (most["best"] < 6, most["bound"], most["exact"]) == (True, 6, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "fact"),
    [
        ("at_most_15_houses.py", "defifoo.cards-are-conserved"),
        ("three_helping_camps.py", "forfort.helping-camps-stay"),
    ],
)
def test_claims_about_counting_are_proved_as_first_written(monkeypatch, file, fact):
    monkeypatch.chdir(Path(__file__).parents[2])  # Its cache has the facts' proofs.
    ((claim,),) = load_claims([f"tests/proving/hard/tuning/{file}"]).values()
    result = prove(claim, search=0, cache=True)
    assert result.status == "proved"
    assert fact in result.inherited


OFF_THE_BOARD = """
Row = Annotated[tuple[Annotated[int, Between(-1, 1)], ...], Between(2, 2)]
Grid = Annotated[tuple[Row, ...], Between(6, 6)]

@theorem("mine")
def mine(state: State, grid: Grid, k: Annotated[int, Between(0, 2)]) -> bool:
    if k < 2:
        return sum(row[k] for row in grid) + state.left[0] <= 9 or state.left[0] > 3
    return any(row != (0, 1) for row in grid)
"""


def test_a_sum_in_a_branch_that_is_not_taken_hides_no_counterexample(tokens):
    assert tokens.prove(OFF_THE_BOARD, "--search", "0")["mine"]["status"] == "failed"


def test_a_game_that_breaks_a_claim_comes_with_the_further_values(tokens):
    claim = """
    @invariant("mine")
    def mine(state: State, seat: Seat, cell: Annotated[int, Between(0, 7)]) -> bool:
        return (seat, cell) != (1, 5) or state.cells[cell] != seat
    """
    found = tokens.prove(claim)["mine"]
    assert found["failure"] == "false"
    assert found["counterexample"]["values"] == {"seat": "1", "cell": "5"}
