"""OpenSpiel's information-set MCTS against the random policy, at a table of two.

Game n is dealt and played from seed n, and the search takes each seat in turn.
"""

import argparse
import time
from random import Random

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts
from scipy.stats import binomtest

from rulespec.interop.openspiel import load


def play(game, seed, simulations):
    """What the search gets from one game."""
    random, numbers = Random(seed), np.random.RandomState(seed)
    rollouts = mcts.RandomRolloutEvaluator(1, numbers)
    bot = ismcts.ISMCTSBot(game, rollouts, 1.0, simulations, random_state=numbers)
    # Its own sampler takes no seed.
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, numbers.random))
    state, seat = game.new_initial_state(), seed % 2
    while not state.is_terminal():
        if state.is_chance_node():
            (action,) = random.choices(*zip(*state.chance_outcomes()))
        elif state.current_player() == seat:
            action = bot.step(state)
        else:
            action = random.choice(state.legal_actions())
        state.apply_action(action)
    return state.returns()[seat]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--simulations", type=int, default=100, help="for each move")
    parser.add_argument("--first-seed", type=int, default=0)
    asked = parser.parse_args()
    game, seeds = load(asked.game, 2), range(asked.first_seed, asked.first_seed + asked.games)
    results = [play(game, seed, asked.simulations) for seed in seeds]
    won, lost = sum(x > 0 for x in results), sum(x < 0 for x in results)
    low, high = binomtest(won, asked.games).proportion_ci(method="wilson")
    print(game.get_type().long_name)
    print(f"won {won}, drew {asked.games - won - lost} and lost {lost}")
    print(f"wins {won / asked.games:.0%}, with a 95% Wilson interval of {low:.0%} to {high:.0%}")
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
