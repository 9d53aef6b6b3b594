"""Following a game from its set-up, step by step. No state goes in or out."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.core.errors import IllegalMove, InvalidInput

STEPS = {
    "move": (("move",), "accepted"),
    "undo": ((), None),
    "to_move": ((), "to_move"),
    "legal": ((), "moves"),
    "view": (("seat",), "view"),
    "outcome": ((), "outcome"),
}
"""For each `op` of a step, its other keys and the key of its answer."""
QUESTIONS = ("to_move", "legal", "view", "outcome")
"""The steps that change nothing. A port need not answer them all."""
MOST_QUESTIONS = 2_000
"""In one request, so that none can keep the reference busy."""


@frozen
class Step:
    op: str
    move: Any = None
    seat: int = 0


UNDO, TO_MOVE, LEGAL, OUTCOME = Step("undo"), Step("to_move"), Step("legal"), Step("outcome")


@frozen(eq=False)
class Reached:
    """A position with the way to it: the last move, and the position in which that was made."""

    state: Any
    move: Any = None
    before: "Reached | None" = None

    @property
    def path(self) -> list["Reached"]:
        """Every position from the deal to this one."""
        path = [self]
        while before := path[-1].before:
            path.append(before)
        return path[::-1]

    def after(self, game: AnyGame, move: Any) -> "Reached":
        return Reached(game.apply(self.state, move), move, self)


def walk(game: AnyGame, setup: Any, steps: Iterable[Step]) -> Iterator[tuple[Reached, list[str]]]:
    """For each step, the position that it is put to and, if it is a move, the rules it breaks."""
    here = Reached(game.start(setup))
    for index, step in enumerate(steps):
        there, broken = here, []
        if step.op == "move":
            try:
                there = here.after(game, step.move)
            except IllegalMove as illegal:
                broken = [rule.id for rule in illegal.broken]
        elif step.op == "undo":
            if here.before is None:
                raise InvalidInput(f"steps[{index}] is an undo, but there is no move to take back")
            there = here.before
        yield here, broken
        here = there


def follow(game: AnyGame, setup: Any, steps: list[Step]) -> list[dict[str, Any]]:
    """The reference's answer to each step."""
    if sum(step.op in QUESTIONS for step in steps) > MOST_QUESTIONS:
        raise InvalidInput(f"too many questions: the limit is {MOST_QUESTIONS:,} in one request")
    return [
        {"refused": broken} if broken else answer_to(game, here.state, step)
        for step, (here, broken) in zip(steps, walk(game, setup, steps), strict=True)
    ]


def answer_to(game: AnyGame, state: Any, step: Step) -> dict[str, Any]:
    """The answer to any step but a move that is refused."""
    match step.op:
        case "move":
            return {"accepted": True}
        case "to_move":
            return {"to_move": sorted(game.to_move(state))}
        case "legal":
            return {"moves": sorted(game.legal_moves(state), key=str)}
        case "view":
            return {"view": game.view(state, step.seat)}
        case "outcome":
            return {"outcome": game.outcome(state)}
    return {}


def retold(steps: list[Step]) -> str:
    """The steps that may change the game, and the last one, for a report."""
    told = [step for step in steps[:-1] if step.op not in QUESTIONS] + steps[-1:]
    return "; ".join(str(step.move) if step.op == "move" else step.op for step in told)
