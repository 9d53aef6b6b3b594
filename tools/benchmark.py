"""Uniformly random play, as a ratio to python-chess doing the same in the same process.

One decision is: find who may move, list that seat's moves, pick one, make the next position.
Every game starts from a fresh seeded deal. Dealing is timed, and so is making the
compiled listing, since nothing is warmed up. docs/reference/speed.md has the figures.
"""

import argparse
import platform
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import process_time
from types import ModuleType

import chess

from rulespec import defifoo, forfort

Play = Callable[[Random], int]
"""Plays one game, and counts its decisions."""

SLICE = 0.05
"""CPU seconds that a contender gets at a time: short, so that all meet the same noise."""
LONGEST_CHESS_GAME = 400
"""Half-moves. Most random games are never mated, and testing for a draw would slow chess down."""


def play_chess(random: Random) -> int:
    board = chess.Board()
    for decisions in range(LONGEST_CHESS_GAME):
        moves = list(board.legal_moves)
        if not moves:
            return decisions
        board = board.copy(stack=False)
        board.push(random.choice(moves))
    return LONGEST_CHESS_GAME


def play(game: ModuleType, players: int, random: Random) -> int:
    state = game.new_game(players, seed=random.getrandbits(64))
    decisions = 0
    while seats := game.to_move(state):
        moves = list(game.legal_moves(state, random.choice(seats)))
        state = game.apply(state, random.choice(moves))
        decisions += 1
    return decisions


def run_slice(contender: Play, random: Random) -> tuple[int, float]:
    start, decisions = process_time(), 0
    while (seconds := process_time() - start) < SLICE:
        decisions += contender(random)
    return decisions, seconds


def rate(slices: list[tuple[int, float]]) -> float:
    return sum(decisions for decisions, _ in slices) / sum(seconds for _, seconds in slices)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help=f"slices of {SLICE} s for each row")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    contenders: dict[str, Play] = {
        "python-chess": play_chess,
        **{f"Défifoo, {n} players": partial(play, defifoo, n) for n in (2, 4, 6)},
        **{f"Forfort, {n} players": partial(play, forfort, n) for n in (2, 4)},
    }
    randoms = {name: Random(arguments.seed) for name in contenders}
    slices: dict[str, list[tuple[int, float]]] = {name: [] for name in contenders}
    for _ in range(arguments.rounds):
        for name, contender in contenders.items():
            slices[name].append(run_slice(contender, randoms[name]))

    print(f"Python {platform.python_version()}, python-chess {chess.__version__}")
    print("CPU time, dealing included. Forfort uses the stand-in edition.\n")
    print(f"{'':20}{'decisions/s':>12}{'ratio':>8}{'median round':>14}")
    yardstick = slices["python-chess"]
    for name, own in slices.items():
        ratio = rate(own) / rate(yardstick)
        typical = median(rate([ours]) / rate([theirs]) for ours, theirs in zip(own, yardstick))
        print(f"{name:20}{rate(own):12,.0f}{ratio:8.2f}{typical:14.2f}")


if __name__ == "__main__":
    main()
