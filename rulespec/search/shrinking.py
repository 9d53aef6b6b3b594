"""Making a game that was found easier to read: fewer players, default options, fewer moves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from attrs import asdict, evolve

from rulespec.record import Record
from rulespec.search.climbing import Search
from rulespec.search.deals import Dealer
from rulespec.search.fitting import mended
from rulespec.search.playing import Budget, DeadEnd, Found, Goal, Line, Spent


def shrink(
    record: Record, goal: Goal, budget: float, *, players: int | None = None, options: Any = None
) -> Record:
    """A game that meets the goal too, and is no larger. It need not be the smallest there is.

    `players` and `options` are as the search had them: what they fix stays.
    """
    game, default = record.game, record.game.options_type()

    def search(share: float, table: int, chosen: Any, **more: Any) -> Search:
        fixed = {"players": table, "options": chosen, "edition": game.edition_of(record.setup)}
        return Search(game, goal, Budget(share * budget), seed=len(record.moves), **fixed, **more)

    def size() -> int:
        return game.player_count(record.setup)

    smaller = [] if players else [each for each in game.players if each < size()]
    for rank, table in enumerate(smaller, 1):
        # Most games can be played at the smallest table, so it gets the most.
        if found := search(0.5 / rank**2, table, options).run():
            record = found
            break

    names = asdict(default) if options is None else {}
    for changes in [names, *({name: value} for name, value in names.items() if len(names) > 1)]:
        chosen = evolve(game.options_of(record.setup), **changes)
        if chosen != game.options_of(record.setup):
            under = search(0.2 if changes is names else 0.05, size(), chosen)
            start = evolve(record, setup=game.with_options(record.setup, chosen))
            record = under.run([start] if under.dealer.is_valid(start.setup) else []) or record

    # Leaving moves out suits a game found by luck, and searching again one that was steered.
    again = search(0.5, size(), game.options_of(record.setup))
    cutting = Budget(0.5 * budget)
    while record.moves:
        record = _without_moves(record, goal, cutting, again.dealer)
        again.longest = len(record.moves) - 1
        if not record.moves or not (found := again.run([record])):
            break
        record = found
    return record


def _without_moves(record: Record, goal: Goal, budget: Budget, dealer: Dealer) -> Record:
    game = record.game
    with suppress(Spent):
        while True:
            states = list(evolve(record, moves=record.moves[:-1]).states())
            whole = Line(game, goal, budget, record.setup, list(record.moves[:-1]), states)
            try:
                for start, end in _spans(len(record.moves), game.player_count(record.setup)):
                    with suppress(DeadEnd):
                        _play_what_fits(whole.cut(start), record.moves[end:], dealer)
                break
            except Found as found:
                record = found.record
    return record


def _spans(length: int, players: int) -> Iterator[tuple[int, int]]:
    """Runs of moves to leave out: many whole rounds, then fewer, then single moves."""
    rounds = length // players
    while rounds := rounds // 2:
        size = rounds * players
        for end in range(length - 1, size - 1, -max(1, size // 2)):
            yield end - size, end
    yield from ((index, index + 1) for index in range(length))


def _play_what_fits(line: Line, moves: Sequence[Any], dealer: Dealer) -> None:
    """Raises `Found` if the goal is met. It gives up after a few moves that no deal allows."""
    misses = 0
    for move in moves:
        if move.seat in line.to_move() and (fitted := mended(line, move, dealer, tries=6)):
            line = fitted
            line.play(move)
        elif (misses := misses + 1) > 2:
            return
    line.judge()
