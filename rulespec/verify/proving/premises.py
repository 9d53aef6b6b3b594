"""Showing with a real game that an obligation says something. z3 takes longer to find one."""

from contextlib import suppress
from random import Random
from typing import Any

from rulespec.core.bounds import fits
from rulespec.verify.proving.obligations import Obligation
from rulespec.verify.search.auditing import at_hand
from rulespec.verify.search.playing import sample

MOVES_TRIED = 60


def is_met_in_play(obligation: Obligation) -> bool:
    """Whether CPython finds its premises met, and it true, somewhere in a sampled game."""
    game, random, shapes = obligation.owner.of, Random(0), obligation.shapes
    if not {game.state_type, game.setup_type}.intersection(obligation.unknowns.values()):
        return False

    def test(setup: Any, moves: list[Any], states: list[Any]) -> bool:
        if not moves:
            return False
        played = {"the setup": setup, "the state": states[-2], "the move": moves[-1]}
        played = {} if obligation.owner.step else played
        rest = [name for name in shapes if name not in played]
        near = at_hand(states[-2], moves[-1], None, setup)
        for chosen in near.some([shapes[name] for name in rest], 2, 1, random):
            found = played | dict(zip(rest, chosen))
            values = [found[name] for name in shapes]
            with suppress(Exception):
                if obligation.formula(*obligation.constants, *values):
                    return all(map(fits, values, obligation.unknowns.values()))
        return False

    with suppress(Exception):  # Under a broken rule there may be no game to play.
        return sample(game, test, MOVES_TRIED) is not None
    return False
