"""Who plays each seat: one of the game's policies, or a function in a user's file."""

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import cache
from inspect import isfunction, signature
from pathlib import Path
from random import Random
from typing import Any

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.places import mistake_in
from rulespec.core.words import did_you_mean, quoted, seat_name
from rulespec.files.running import free_name, run_file
from rulespec.games import policy_name


@frozen
class OwnPolicy:
    """A function in a user's file. It is given a view, so it cannot see a secret."""

    file: str
    function: str

    def __str__(self) -> str:
        return f"{Path(self.file).name}:{self.function}"

    def choose(self, game: AnyGame, state: Any, moves: Sequence[Any], random: Random) -> Any:
        function, seat = _function(self), moves[0].seat
        with redirect_stdout(sys.stderr):  # Standard output is for results.
            move = function(game.view(state, seat), list(moves), random)
        if isinstance(move, game.move_type) and move in moves:
            return moves[moves.index(move)]
        wanted = f"{self.function} must return one of {seat_name(seat)}'s legal moves"
        kind = "None" if move is None else f"the {type(move).__name__} {quoted(str(move))}"
        raise mistake_in(function, f"{wanted}, not {kind}")


SeatPolicy = str | OwnPolicy


def read_policies(game: AnyGame, text: str, players: int) -> tuple[SeatPolicy, ...]:
    """A policy for each seat, from one for all or a list such as `build,bot.py:choose`."""
    names = [each.strip() for each in text.split(",")]
    if len(names) not in (1, players):
        raise InvalidInput(
            f"--policy names {len(names)} policies for {players} players: "
            "give one for all, or one for each seat"
        )
    policies = tuple(_read_policy(game, name) for name in names)
    return policies * players if len(policies) == 1 else policies


def _read_policy(game: AnyGame, name: str) -> SeatPolicy:
    file, _, function = name.rpartition(":")
    if name.endswith(".py") or (file and not (file.endswith(".py") and function)):
        raise InvalidInput(f"a policy of your own is FILE.py:FUNCTION, not {quoted(name)}")
    if not file:
        return policy_name(game, name)
    _function(policy := OwnPolicy(file, function))
    return policy


@cache
def _names_in(file: str) -> dict[str, Any]:
    """A file is run once, however many seats it plays."""
    return vars(run_file(file, free_name("rulespec_policy")))


@cache
def _function(policy: OwnPolicy) -> Callable[..., Any]:
    names, name = _names_in(policy.file), policy.function
    if not callable(names.get(name)):
        hint = did_you_mean(name, [each for each in names if isfunction(names[each])])
        raise InvalidInput(f"it has no function {quoted(name)}{hint}", file=policy.file)
    function: Callable[..., Any] = names[name]
    try:
        signature(function).bind("view", "moves", "random")
    except (TypeError, ValueError):
        wanted = f"{name} must take three arguments: view, moves and random"
        raise InvalidInput(wanted, file=policy.file) from None
    return function
