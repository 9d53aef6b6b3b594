"""How often a whole game replays once its shuffles are taken out of its record.

Each game is played with random options and a random policy. A second copy of it has one move
replaced by a random one, which is either fitted, ruled out for every deal, or left undecided.
"""

import argparse
import re
from collections import Counter
from random import Random
from time import process_time

from rulespec import InvalidInput, Record, read_record, write_record
from rulespec.contract.game import AnyGame
from rulespec.contract.play import varied_game
from rulespec.games import BUILT_IN, find_game


def without_shuffles(record: Record) -> str:
    return re.sub(r"(?m)^(P\d):.*", r"\1: ?", write_record(record))


def whole(game: AnyGame, seed: int, players: int) -> str:
    setup, moves, states = varied_game(game, seed, players=players)
    try:
        record = read_record(without_shuffles(Record(setup, moves)))
    except InvalidInput:
        return "undecided"
    assert record.inferred
    *_, last = record.states()  # Raises if a move of a real game was ruled out.
    assert record.inferred.result_may_differ or game.outcome(last) == game.outcome(states[-1])
    return "replayed"


def spoilt(game: AnyGame, seed: int, players: int) -> str:
    random = Random(seed)
    setup, moves, states = varied_game(game, seed, players=players)
    at = random.randrange(len(moves))
    # Another move of the same player's, from this game or this position, makes a likely slip.
    others = [*moves, *game.legal_moves(states[at])]
    moves[at] = random.choice([move for move in others if move.seat == moves[at].seat])
    try:
        told = read_record(without_shuffles(Record(setup, moves))).inferred
    except InvalidInput:
        return "undecided"
    return "replayed" if told and told.impossible_move is None else "ruled out"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=25, help="for each game and table size")
    parser.add_argument("--seed", type=int, default=1000, help="that of the first game")
    arguments = parser.parse_args()
    for game in map(find_game, BUILT_IN):
        for players in game.players:
            for trial in (whole, spoilt):
                found, seconds = Counter[str](), []
                for seed in range(arguments.seed, arguments.seed + arguments.games):
                    began = process_time()
                    found[trial(game, seed, players)] += 1
                    seconds.append(process_time() - began)
                times = f"mean {sum(seconds) / len(seconds):.2f} s, most {max(seconds):.1f} s"
                print(game.name, players, trial.__name__, dict(found), times, flush=True)


if __name__ == "__main__":
    main()
