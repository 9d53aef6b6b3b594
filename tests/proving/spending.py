"""A contract and a lemma about a step of `tokens.py`. The tests add this text to that file."""

from rulespec.verify import Step, contract, lemma, theorem
from tests.proving.tokens import Lay, Seat, State, evolve, spend


def has_one(position: State, seat: Seat) -> bool:
    return position.left[seat] > 0


def only_left(position: State, seat: Seat, new: State) -> State:
    return evolve(position, left=new.left)


@contract("a-spend", Step(spend, has_one, only_left))
def a_spend(position: State, seat: Seat, after: State) -> bool:
    """Spending a token changes only the tokens left, and leaves none negative."""
    return after.left[seat] >= 0


@lemma("a-spend-is-one", a_spend)
def a_spend_is_one(position: State, seat: Seat, after: State) -> bool:
    """It takes one token."""
    return sum(after.left) + 1 == sum(position.left)


@theorem("dwindle", using=(a_spend_is_one,))
def dwindle(before: State, move: Lay, after: State) -> bool:
    """Every move takes one token."""
    return sum(after.left) + 1 == sum(before.left)
