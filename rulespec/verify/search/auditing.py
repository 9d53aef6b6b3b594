"""Running the same claims that z3 proves on real positions, in CPython.

Nothing here goes through the prover's formulas, so that a fault in those cannot hide here too.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from random import Random
from typing import Any, Literal

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import Shape, shape_of
from rulespec.core.integers import with_ints
from rulespec.games import game_of
from rulespec.symbolic.premises import Vacuous
from rulespec.verify.claims.declaring import Claim, Theorem, classes_of_move, further, subject
from rulespec.verify.claims.discovery import theorems_of
from rulespec.verify.search.arguments import AtHand, parts_of
from rulespec.verify.search.twins import Twins


def audit(state: Any, *, game: AnyGame | None = None) -> tuple[str, ...]:
    """The names of the theorems that this position breaks. Give `game` for a variant."""
    return names_in(Audit(proved(game_of(state, game))).position(state))


def audit_move(before: Any, move: Any, *, game: AnyGame | None = None) -> tuple[str, ...]:
    """The names of the theorems about moves that this legal move breaks."""
    game = game_of(before, game)
    move = with_ints(move, game.move_type)
    return names_in(Audit(proved(game)).move(before, move, game.apply(before, move)))


def audit_game(
    state: Any, moves: Iterable[Any], *, game: AnyGame | None = None
) -> Iterator[tuple[str, ...]]:
    """For a deal and each move from it, the theorems broken: those that need history too."""
    game = game_of(state, game)
    watch = Audit(proved(game), twins=Twins())
    yield names_in(watch.start(state))
    for move in (with_ints(each, game.move_type) for each in moves):
        before, state = state, game.apply(state, move)
        yield names_in(watch.step(before, move, state))


@cache
def proved(game: AnyGame) -> tuple[Theorem, ...]:
    return tuple(each for each in theorems_of(game) if each.expected == "proved")


@frozen
class Breach:
    """Arguments on which a theorem's claim is false, or raises `error`."""

    theorem: Theorem
    claim: Claim
    arguments: tuple[Any, ...]
    error: Exception | None = None


def names_in(breaches: Iterable[Breach]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.theorem.name for each in breaches))


About = Literal["position", "any move", "legal move", "arguments"]
Choose = Callable[[AtHand, Sequence[Shape]], Iterable[tuple[Any, ...]]]


class Audit:
    """Runs some theorems' claims. `choose` picks the values for their further parameters.

    With `twins`, which pay over a whole game, a claim that holds for every value is passed over.
    """

    def __init__(
        self, theorems: Sequence[Theorem], choose: Choose = AtHand.every, twins: Twins | None = None
    ) -> None:
        self._theorems, self._choose, self._twins = tuple(theorems), choose, twins
        self._histories: list[tuple[Theorem, Any, tuple[Any, ...]]] = []

    def position(self, state: Any) -> Iterator[Breach]:
        return self._run("position", (state,), at_hand(state))

    def move(self, before: Any, move: Any, after: Any = None) -> Iterator[Breach]:
        """An illegal move has no `after`."""
        values = at_hand(before, move, after)
        yield from self._run("any move", (before,), values)
        if after is not None:
            yield from self._run("legal move", (before, move, after), values)

    def arguments(self, values: AtHand) -> Iterator[Breach]:
        """The claims that are about just their arguments, and about no game in progress."""
        return self._run("arguments", (), values)

    def start(self, state: Any) -> list[Breach]:
        """Begin to follow a game from its deal, carrying the theorems' ghosts along."""
        values, found = at_hand(state), []
        self._histories = []
        for each in self._theorems:
            if each.ghost:
                kind, *shapes = further_shapes(each.claim)
                for rest in self._choose(values, shapes):
                    anything = values.made_up(kind, Random(0))
                    found += self._carry(each, anything, each.ghost.start, (state,), rest)
        return [*self.position(state), *found]

    def step(self, before: Any, move: Any, after: Any) -> list[Breach]:
        histories, self._histories, found = self._histories, [], []
        for each, history, rest in histories:
            assert each.ghost
            found += self._carry(
                each, history, each.ghost.update, (history, before, move, after), rest
            )
        return [*self.move(before, move, after), *self.position(after), *found]

    def _carry(
        self,
        theorem: Theorem,
        history: Any,
        ghost: Claim,
        first: tuple[Any, ...],
        rest: tuple[Any, ...],
    ) -> list[Breach]:
        try:
            # Where a ghost's premise fails the claim must hold of any history, so of this one.
            with suppress(Vacuous):
                history = ghost(*first, *rest)
        except Exception as error:
            return [Breach(theorem, ghost, (*first, *rest), error)]
        self._histories.append((theorem, history, rest))
        found = breach(theorem, theorem.claim, (first[-1], history, *rest))
        return [found] if found else []

    def _run(self, about: About, first: tuple[Any, ...], values: AtHand) -> Iterator[Breach]:
        move: Any = type(first[1]) if about == "legal move" else None
        for theorem, claim, shapes in _claims(self._theorems, about, move):
            twins = None if theorem.kind == "question" else self._twins
            if twins is not None and twins.always(claim, first, [*map(values.values, shapes)]):
                continue
            for rest in self._choose(values, shapes):
                if found := breach(theorem, claim, first + rest):
                    yield found
                    break


@lru_cache(maxsize=256)
def _claims(
    theorems: tuple[Theorem, ...], about: About, move: type | None
) -> list[tuple[Theorem, Claim, tuple[Shape, ...]]]:
    return [
        (theorem, claim, shapes)
        for theorem in theorems
        for claim, shapes in parts(theorem).get(about, ())
        if move is None or issubclass(move, classes_of_move(claim))
    ]


def breach(theorem: Theorem, claim: Claim, arguments: tuple[Any, ...]) -> Breach | None:
    try:
        # A question is proved when what it asks never happens.
        if bool(claim(*arguments)) != (theorem.kind == "question"):
            return None
    except Vacuous:
        return None
    except Exception as error:  # As for the prover, a claim that raises is false.
        return Breach(theorem, claim, arguments, error)
    return Breach(theorem, claim, arguments)


def move_to_play(game: AnyGame, claim: Claim, arguments: tuple[Any, ...]) -> Any:
    """A claim about a position and any move is best shown by playing that move, if it is legal."""
    rest = arguments[1:] if subject(claim) == ("state",) else ()
    moves = (each for each in rest if isinstance(each, game.move_type))
    return next((move for move in moves if game.is_legal(arguments[0], move)), None)


@lru_cache(maxsize=1024)
def parts(theorem: Theorem) -> dict[About, list[tuple[Claim, tuple[Shape, ...]]]]:
    """Its claims that need no ghost, by what they are about, with their further parameters."""
    game = theorem.of
    of_moves = parts_of(shape_of(game.move_type)) - parts_of(shape_of(game.state_type))
    found: dict[About, list[tuple[Claim, tuple[Shape, ...]]]] = {}
    for claim in theorem.also if theorem.ghost else (theorem.claim, *theorem.also):
        shapes = further_shapes(claim)
        about: About = "legal move" if subject(claim) else "arguments"
        if subject(claim) == ("state",):
            about = "any move" if any(parts_of(x) & of_moves for x in shapes) else "position"
        found.setdefault(about, []).append((claim, shapes))
    return found


def further_shapes(claim: Claim) -> tuple[Shape, ...]:
    return tuple(map(shape_of, further(claim).values()))


def at_hand(state: Any, move: Any = None, after: Any = None, *more: Any) -> AtHand:
    """The values in a position or a move, and in the outcome if it ends the game."""
    result = None
    with suppress(Exception):  # Under a broken rule. A claim about the outcome will say so.
        result = game_of(state).outcome(after or state)
    return AtHand(state, move, after, result, *more)
