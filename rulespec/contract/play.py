"""Playing whole games with a policy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any, TypeVar

from rulespec.contract.game import AnyGame
from rulespec.contract.house_rules import Stuck
from rulespec.contract.parts import Policy
from rulespec.core.options import make_options, option_values
from rulespec.core.places import mistake_in

T = TypeVar("T")

LONGEST_GAME = 100_000
"""The moves after which a game is taken to be endless."""
LONGEST_SAMPLE = 10_000
"""The same for a game whose every position is kept. They may grow as it goes on."""


def playout(
    game: AnyGame, state: Any, policy: Policy[Any, Any], random: Random, longest: int | None = None
) -> Iterator[tuple[Any, Any]]:
    """Each move of one game played to its end, with the state it leads to."""
    _expect_result(game.rules.deal, state, game.state_type)
    _expect_result(game.seen_by, game.view(state, 0), game.view_type)
    for played in count():
        seats = game.to_move(state)
        if not isinstance(seats, tuple | list):
            wrong = f"to_move must return a tuple of seats, such as (0,) or (), not {seats!r}"
            raise mistake_in(game.rules.to_move, wrong)
        if not seats:
            return
        if played == (longest or LONGEST_GAME):
            endless = f"a game is not over after {played:,} moves"
            if game.house_rules:
                raise game.house_rules.mistake(f"under these house rules {endless}")
            raise mistake_in(game.rules.to_move, endless)
        move = game.choose(state, policy, random)
        state = game.apply(state, move)
        _expect_result(game.rules.resolve, state, game.state_type)
        yield move, state


def _expect_result(function: Callable[..., Any], result: Any, kind: type) -> None:
    if not isinstance(result, kind):
        found = "None" if result is None else f"a {type(result).__name__}"
        raise mistake_in(
            function, f"{function.__name__} must return a {kind.__name__}, not {found}"
        )


def while_playable(steps: Iterator[T]) -> Iterator[T]:
    """A playout that just ends where house rules leave a seat with no move."""
    with suppress(Stuck):
        yield from steps


def varied_game(game: AnyGame, seed: int, **fixed: Any) -> tuple[Any, list[Any], list[Any]]:
    """The set-up, moves and states (one more than moves) of a game biased toward rare corners."""
    random = Random(seed)
    setup = game.dealing.varied_setup(random, **fixed)
    policy = random.choice(list(game.policies.values()))
    moves, states = [], [game.start(setup)]
    for move, state in while_playable(playout(game, states[0], policy, random, LONGEST_SAMPLE)):
        moves.append(move)
        states.append(state)
    return setup, moves, states


def best(moves: Sequence[T], worth: Callable[[T], float], random: Random) -> T:
    """One of the moves that are worth most."""
    worths = [worth(move) for move in moves]
    most = max(worths)
    return random.choice([move for move, w in zip(moves, worths, strict=True) if w == most])


def random_options(options: type[T], random: Random) -> T:
    values = option_values(options)
    return make_options(options, {name: random.choice(values[name]) for name in values})
