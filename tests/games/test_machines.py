"""A hypothesis state machine for each game, which checks every invariant at every step."""

import sys
from functools import partial
from random import Random

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rulespec import IllegalMove, Record, defifoo, forfort, read_record, strategies, write_record
from rulespec.games import find_game
from rulespec.verify import audit_game
from tests.games.corpus import is_stuck, random_edition

SEEDS = st.integers(0, 2**32)


class Machine(RuleBasedStateMachine):
    """One game: a biased policy plays it to the end, and hypothesis interferes on the way."""

    def __init__(self, setups, policies, corners):
        super().__init__()
        self.setups, self.policies, self.corners = setups, policies, corners
        self.state = None

    @initialize(data=st.data(), luck=SEEDS)
    def deal(self, data, luck):
        self.setup, self.moves, self.random = data.draw(self.setups), [], Random(luck)
        self.policy = self.game.policies[data.draw(st.sampled_from(self.policies))]
        state = self.game.start(self.setup)
        # `audit` and `audit_move` for each move as it comes, and the theorems that need history.
        self.audits = audit_game(state, iter(lambda: self.moves[-1], None))
        self.arrive(state)

    def is_running(self):
        return self.state is not None and bool(self.game.to_move(self.state))

    @rule(moves=st.integers(1, 12))
    def follow_the_policy(self, moves):
        for _ in range(moves):
            if self.is_running():
                self.play(self.game.choose(self.state, self.policy, self.random))

    @precondition(is_running)
    @rule(data=st.data())
    def play_any_legal_move(self, data):
        self.play(data.draw(strategies.legal_moves(self.state)))

    @precondition(lambda self: self.moves)
    @rule(data=st.data())
    def try_an_earlier_move_again(self, data):
        """Such a move is nearly right, where a random one is wrong in several dull ways."""
        move = data.draw(st.sampled_from(self.moves))
        if move in self.game.legal_moves(self.state):
            self.play(move)
        else:
            with pytest.raises(IllegalMove):
                self.game.apply(self.state, move)

    def teardown(self):
        # After a failure, playing on would only bury it under another.
        if self.state is not None and sys.exception() is None:
            self.follow_the_policy(1000)
            record = Record(self.setup, self.moves)
            edition = getattr(self.setup, "edition", None)
            assert read_record(write_record(record), edition) == record
            assert not self.is_running()
            assert self.game.outcome(self.state).winners

    def play(self, move):
        before = self.state
        self.moves.append(move)
        self.arrive(self.game.apply(before, move))
        self.corners.update(name for name, met in self.meets(before, move).items() if met)

    def arrive(self, state):
        self.state = state
        self.game.check_state(state)
        assert next(self.audits) == (), write_record(Record(self.setup, self.moves))
        assert bool(self.game.legal_moves(state)) == (self.game.outcome(state) is None)


class DefifooMachine(Machine):
    game = find_game("defifoo")

    def meets(self, before, move):
        result = defifoo.outcome(self.state)
        return {
            "a stuck player": is_stuck(before, move.seat),
            "a stack of three": any(len(stack) == 3 for stack in self.state.board),
            "a full table": sum(map(bool, self.state.board)) == 8 * len(self.state.continents),
            "the end": result,
        }


class ForfortMachine(Machine):
    game = find_game("forfort")

    def meets(self, before, move):
        after, result = self.state, forfort.outcome(self.state)
        is_power = isinstance(move, forfort.Power)
        return {
            "a completed fort": result and result.fort_completed,
            "a chained power": is_power and sum(after.waiting) >= sum(before.waiting),
            "several powers waiting": sum(after.waiting) > 1,
            "an elimination": not result and any(not player.dungeon for player in after.players),
            "an Army abroad": any(player.armies for player in after.players),
            "a last turn": after.last_turn,
            "the end": result,
        }


def crowded(luck):
    return defifoo.new_setup(3, seed=luck, continents=1)


def in_a_random_edition(luck):
    return strategies.setups(forfort, edition=random_edition(Random(luck)))


# A machine, its set-ups, its policies, and the corners that it must be seen to reach.
SCENARIOS = {
    "defifoo": (DefifooMachine, strategies.setups(defifoo), None, {"the end"}),
    "defifoo-crowded": (
        DefifooMachine,
        SEEDS.map(crowded),
        ["fill"],
        {"a stuck player", "a full table", "a stack of three"},
    ),
    "forfort-building": (
        ForfortMachine,
        strategies.setups(forfort),
        ["build"],
        {"a completed fort"},
    ),
    "forfort-chaining": (
        ForfortMachine,
        strategies.setups(forfort, players=2),
        ["combine"],
        {"a chained power"},
    ),
    "forfort-at-war": (
        ForfortMachine,
        strategies.setups(forfort, players=3),
        ["attack"],
        {"an elimination", "an Army abroad", "a last turn"},
    ),
    "forfort-editions": (
        ForfortMachine,
        SEEDS.flatmap(in_a_random_edition),
        None,
        {"the end"},
    ),
}


def run(scenario, games):
    machine, setups, policies, wanted = SCENARIOS[scenario]
    corners = set()
    policies = policies or list(machine.game.policies)
    # Shrinking whole games takes minutes, so it is left to the profile that explores.
    phases = [Phase.generate] + [Phase.shrink] * (not settings().derandomize)
    steps = settings(max_examples=games, stateful_step_count=12, phases=phases)
    factory = partial(machine, setups, policies, corners)
    run_state_machine_as_test(factory, settings=steps)
    # Any edit can change what hypothesis draws, so a miss gets a few more seeds before it fails.
    for again in range(4):
        if not wanted <= corners:
            run_state_machine_as_test(seed(again)(factory), settings=steps)
    assert wanted <= corners


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_invariants_hold_and_corners_are_reached(scenario):
    run(scenario, games=3)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_invariants_hold_in_more_games(scenario):
    run(scenario, games=10)
