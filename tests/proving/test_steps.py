"""A step's contract is used only where it has been shown to apply."""

import pytest

PER_SEAT = ("Between(2, 2)]", "PerSeat(2, 2)]"), ("    Rules,\n", "    PerSeat,\n    Rules,\n")
SPEND = "    return evolve(state, left=replaced(state.left, seat, state.left[seat] - 1))"
ASKING = SPEND, SPEND.replace("- 1", "- price(state, seat)")
STEPS = """
RARE = 0, 1, 0, 1, 0, None, None, None

def price(state: State, seat: Seat) -> int:
    return -1 if state.cells == RARE and state.left[seat] == 1 else 1

def has_one(state: State, seat: Seat) -> bool:
    return state.left[seat] > 0

def only_left(state: State, seat: Seat, new: State) -> State:
    return evolve(state, left=new.left)

@theorem("mine")
def mine(before: State, move: Lay, after: State) -> bool:
    # False, but only of a position that no sampled game meets.
    return sum(after.left) <= sum(before.left)
"""
FREE_WHEN_BROKE = (
    STEPS
    + """
def is_broke(state: State, seat: Seat) -> bool:
    return state.left[seat] == 0

@contract("a-price", Step(price, is_broke))
def a_price(state: State, seat: Seat, cost: int) -> bool:
    return cost == 1

@contract("a-spend", Step(spend, has_one, {frame}))
def a_spend(state: State, seat: Seat, after: State) -> bool:
    return True

@invariant("well-formed", using=(a_spend, a_price))
def is_well_formed(state: State) -> bool:
    return True
"""
)


@pytest.mark.slow
@pytest.mark.parametrize("frame", ["only_left", "None"])
def test_a_step_that_is_read_does_not_borrow_its_callers_contracts(tokens, frame):
    """`price` is ready wherever the invariant sees it called, which is nowhere."""
    found = tokens.prove(FREE_WHEN_BROKE.format(frame=frame), "--search", "0", edits=[ASKING])
    assert (found["mine"]["status"], found["mine"]["failure"]) == ("failed", "not shown")


NESTED = (
    STEPS
    + """
@contract("a-price", Step(price, has_one))
def a_price(state: State, seat: Seat, cost: int) -> bool:
    return {least} <= cost <= 1

@contract("a-spend", Step(spend, has_one, only_left), using=(a_price,))
def a_spend(state: State, seat: Seat, after: State) -> bool:
    return True

@invariant("well-formed", using=(a_spend,))
def is_well_formed(state: State) -> bool:
    return True
"""
)


@pytest.mark.slow
def test_a_guess_from_a_false_contract_is_not_recalled_once_that_is_mended(tokens):
    for least, status in ((1, "unknown"), (-1, "failed")):
        edits = [ASKING, *PER_SEAT]
        found = tokens.prove(NESTED.format(least=least), "--search", "0", edits=edits)
        assert found["mine"]["status"] == status


A_GIFT = """
def has_one(state: State, given: Seat) -> bool:
    return state.left[given] > 0

def only_left(state: State, given: Seat, new: State) -> State:
    return evolve(state, left=new.left)

@contract("a-spend", Step(spend, has_one, only_left))
def a_spend(state: State, given: Seat, after: State) -> bool:
    return True

@invariant("well-formed", using=(a_spend,))
def is_well_formed(state: State) -> bool:
    return True

@theorem("mine")
def mine(before: State, move: Lay, after: State, the: Seat) -> bool:
    return after.left[the] {} before.left[the]
"""


@pytest.mark.slow
@pytest.mark.parametrize(("compared", "status"), [("<=", "proved"), (">=", "failed")])
def test_a_guess_keeps_its_names_apart_from_the_steps(tokens, compared, status):
    found = tokens.prove(A_GIFT.format(compared), "--search", "0", edits=PER_SEAT)
    assert found["mine"]["status"] == status
