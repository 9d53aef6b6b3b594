"""Counting what happens in many games, on several cores.

Each game depends on its seed alone and counts are whole numbers, so the totals do not depend on
how the seeds are shared out.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from attrs import asdict

from rulespec.core.errors import InvalidInput
from rulespec.record import Record
from rulespec.studies.simulation import Simulation

CHANGE = -1
"""In place of a simulation's index: the second's value less the first's, on the same deal."""
LARGEST_BATCH, FEWEST_SHARED = 100, 8


class Measure(NamedTuple):
    """Something that has a value in each game."""

    side: int
    name: str
    seat: int | None = None


class Ending(NamedTuple):
    """How many won, with those fields of the outcome that are a truth value or a word."""

    result: str
    facts: tuple[tuple[str, bool | str], ...]


Counts = defaultdict[Measure, Counter[Any]]


def count_games(
    sides: Sequence[Simulation],
    seeds: range,
    jobs: int = 1,
    progress: Callable[[int], None] = lambda deals: None,
) -> Counts:
    """How often each measure had each value, with every deal played by one simulation or two."""
    size = max(1, min(LARGEST_BATCH, len(seeds) // (8 * jobs)))
    batches = [seeds[first : first + size] for first in range(0, len(seeds), size)]
    workers = 1 if len(seeds) < FEWEST_SHARED else min(jobs, len(batches))
    totals: Counts = defaultdict(Counter)
    with closing(_each(partial(_count, sides), batches, workers)) as counted:
        for counts, batch in zip(counted, batches):
            for measure, values in counts.items():
                totals[measure].update(values)
            progress(batch.stop - seeds.start)
    return totals


def _each(
    count: Callable[[range], Counts], batches: list[range], workers: int
) -> Generator[Counts, None, None]:
    """In order, so that the error which is reported is that of the lowest seed."""
    if workers == 1:
        yield from map(count, batches)
        return
    from rulespec.verify.workers import Pool

    with closing(Pool(workers)) as pool:
        try:
            coming = [pool.submit(count, batch) for batch in batches][::-1]
            while coming:
                yield coming.pop().result()
        except BrokenExecutor:
            raise InvalidInput("a worker ended before its games did: try --jobs 1") from None


def _count(sides: Sequence[Simulation], seeds: range) -> Counts:
    counts: Counts = defaultdict(Counter)
    for seed in seeds:
        for measure, value in _measures(sides, [each.play(seed) for each in sides]):
            counts[measure][value] += 1
    return counts


def _measures(
    sides: Sequence[Simulation], games: list[tuple[Record, Any]]
) -> Iterator[tuple[Measure, Any]]:
    numbers = [dict(_numbers(*each)) for each in games]
    for side, (_, outcome) in enumerate(games):
        yield from ((Measure(side, *key), value) for key, value in numbers[side].items())
        yield Measure(side, "ending"), _ending(outcome)
    if len(games) == 2:
        (first, old), (second, new) = games
        yield from ((Measure(CHANGE, *key), numbers[1][key] - x) for key, x in numbers[0].items())
        game = sides[0].game
        deal = game.with_options(second.setup, game.options_of(first.setup))
        yield Measure(CHANGE, "other_deal"), deal != first.setup
        yield Measure(CHANGE, "other_moves"), first.moves != second.moves
        yield Measure(CHANGE, "other_winners"), set(old.winners) != set(new.winners)


def _numbers(record: Record, outcome: Any) -> Iterator[tuple[tuple[str, int | None], float]]:
    yield ("length", None), len(record.moves)
    for seat, score in enumerate(outcome.scores):
        yield ("share", seat), 1 / len(outcome.winners) if seat in outcome.winners else 0
        yield ("score", seat), score


def _ending(outcome: Any) -> Ending:
    result = ("no-winner", "one-winner", "shared-win")[min(len(outcome.winners), 2)]
    facts = (
        (name, value if isinstance(value, bool) else str(value))
        for name, value in asdict(outcome, recurse=False).items()
        if isinstance(value, bool | str | Enum)
    )
    return Ending(result, tuple(facts))
