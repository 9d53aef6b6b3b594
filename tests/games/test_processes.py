"""What only a fresh interpreter can show."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from rulespec.games import all_games, game_names

ROOT = Path(__file__).parents[2]

PLAY = """
from random import Random
from rulespec import Record, write_record
from rulespec.contract.play import playout, varied_game
from rulespec.games import all_games

for game in all_games():
    for seed, policy in enumerate(game.policies.values()):
        setup = game.new_setup(3, seed=seed)
        moves, states = zip(*playout(game, game.start(setup), policy, Random(seed)))
        print(write_record(Record(setup, moves)), game.outcome(states[-1]))
        print(*(move for state in states[::9] for move in game.legal_moves(state)))
        print(write_record(Record(*varied_game(game, seed)[:2])))
"""


def run(code, given=b"", **environment):
    command = [sys.executable, "-c", code]
    env = {**os.environ, **environment}
    done = subprocess.run(command, input=given, capture_output=True, cwd=ROOT, env=env, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def test_a_seed_gives_the_same_game_whatever_the_hash_seed():
    first, *others = (run(PLAY, PYTHONHASHSEED=each) for each in ("0", "1", "4242"))
    assert first.count("game: ") == 2 * sum(len(game.policies) for game in all_games())
    assert others == [first, first]


def test_different_seeds_deal_different_games():
    for game in all_games():
        assert len({game.new_setup(2, seed=seed) for seed in range(20)}) == 20


def test_a_pickled_state_hashes_like_its_equal_in_another_process():
    states = [game.start(game.new_setup(2, seed=7)) for game in all_games()]
    assert len(set(states)) == len(states)  # Any hash that is cached now is.
    code = (
        "import pickle, sys; from rulespec.games import all_games;"
        "here = {game.start(game.new_setup(2, seed=7)) for game in all_games()};"
        "print(set(pickle.load(sys.stdin.buffer)) == here)"
    )
    assert run(code, pickle.dumps(states), PYTHONHASHSEED="99") == "True\n"


@pytest.mark.parametrize("name", game_names())
def test_importing_a_game_imports_no_heavy_tool(name):
    loaded = run(f"import sys, rulespec.{name}, rulespec.{name}.game; print(*sys.modules)").split()
    assert "attrs" in loaded
    assert not {"z3", "sphinx", "hypothesis", "typer", "rich"} & set(loaded)


def test_the_strategies_say_what_to_install():
    code = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "try: import rulespec.strategies\n"
        "except ImportError as error: print(error)"
    )
    assert "needs hypothesis: install it, or rulespec with its 'strategies' extra" in run(code)
