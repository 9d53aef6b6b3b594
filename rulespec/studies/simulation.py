"""Playing the game that a seed gives."""

import random as shared_random
from collections.abc import Sequence
from contextlib import nullcontext
from random import Random
from typing import Any

from attrs import frozen

from rulespec.authoring.ending import checked_outcome
from rulespec.contract.game import AnyGame
from rulespec.contract.play import playout
from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.core.places import placed
from rulespec.games import in_force
from rulespec.house_rules.loading import playing
from rulespec.record import Record
from rulespec.studies.policies import OwnPolicy, SeatPolicy


@frozen
class Simulation:
    """All that decides a game but its seed. `choices` are the keywords of `new_setup`."""

    game: AnyGame
    policies: tuple[SeatPolicy, ...]
    choices: dict[str, Any]

    def setup(self, seed: int) -> Any:
        return self.game.new_setup(len(self.policies), seed=seed, **self.choices)

    def play(self, seed: int) -> tuple[Record, Any]:
        """One game, and its outcome. A mistake in a user's code is placed, and names the seed."""
        game, which = self.game, f"the game of seed {seed}"
        try:
            with in_force(game), playing(game) if game.house_rules else nullcontext():
                setup = self.setup(seed)
                moves, state = self._play_from(setup, seed)
                return Record(setup, moves), checked_outcome(game, state, which)
        except (Exception, SystemExit) as error:
            # Placed here, since a traceback does not come back from another process.
            found = placed(error)
            if not (found.file or isinstance(error, RulespecError)):
                raise
            first, *rest = found.message.splitlines(keepends=True)
            if which in first:
                raise found from None
            message = f"{found.message}\n({which})" if rest else f"{first} ({which})"
            raise InvalidInput(message, found.line, found.file) from None

    def _play_from(self, setup: Any, seed: int) -> tuple[list[Any], Any]:
        # A generator of its own, or the first choices would echo the shuffle.
        random = Random(f"moves {seed}")
        if any(isinstance(each, OwnPolicy) for each in self.policies):
            shared_random.seed(f"policy {seed}")  # For one that calls `random.choice` itself.
        moves, state = [], self.game.start(setup)
        for move, after in playout(self.game, state, self._choose, random):
            moves.append(move)
            state = after
        return moves, state

    def _choose(self, state: Any, moves: Sequence[Any], random: Random) -> Any:
        policy = self.policies[moves[0].seat]
        if isinstance(policy, OwnPolicy):
            return policy.choose(self.game, state, moves, random)
        return self.game.policies[policy](state, moves, random)
