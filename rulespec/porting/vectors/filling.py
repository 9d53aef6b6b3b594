"""Filling the coverage table from games as they come, where no questions are stored."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from attrs import evolve

from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.coverage.observing import Cell, observe
from rulespec.porting.coverage.table import SEVERAL
from rulespec.porting.vectors.near_misses import NearMisses
from rulespec.porting.vectors.stored import Probe, StoredGame, probe_at

_MOST_OBSERVED = 2_500
"""This many questions take a few seconds to trace in a game of Forfort's size."""


class Filler:
    def __init__(self, codec: Codec) -> None:
        self._codec, self._near_misses = codec, NearMisses(codec, Random(0))
        self._counts: Counter[Cell] = Counter()
        self._left = _MOST_OBSERVED

    def filled(self, case: StoredGame) -> StoredGame:
        """The game, with the questions in play that fill a cell which has too few vectors."""
        if self._left <= 0:
            return case
        states, kept, cells = list(case.record.states()), [], set[Cell]()
        for probe in self._candidates(case, states):
            self._left -= 1
            new = set(observe(probe_at(self._codec, case.record, states, probe)).cells) - cells
            if probe not in case.probes and any(self._counts[each] < SEVERAL for each in new):
                kept.append(probe)
                cells |= new
        self._counts.update(cells)
        return evolve(case, in_play=tuple(kept))

    def _candidates(self, case: StoredGame, states: list[Any]) -> Iterator[Probe]:
        game, moves = self._codec.game, case.record.moves
        for step, state in enumerate(states):
            played = moves[step : step + 1]
            yield (step, "apply", played[0]) if played else (step, "outcome", None)
            for move in self._near_misses.around(state, played, 2):
                if len(game.broken_rules(state, move)) == 1:
                    yield step, "apply", move
