"""A record whose shuffles nobody noted: how many played, and a deal that fits their moves."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.words import quoted, read_seat, split_words
from rulespec.notation.header import at_line, is_seat
from rulespec.record import Inferred, Record
from rulespec.records.headers import PLAYERS, Entries


def table_size(game: AnyGame, entries: Entries, moves: Sequence[Any]) -> int:
    """As `players:` says. Else the seats that the header names, or that open the game."""
    shuffled = [read_seat(key) + 1 for key in entries if is_seat(key)]
    if PLAYERS in entries:
        line, text = entries[PLAYERS]
        with at_line(line):
            return _players(game, text, max(shuffled, default=0))
    opening: list[int] = []
    for move in moves:
        if move.seat in opening:
            break
        opening.append(move.seat)
    if len(shuffled) >= game.players[0]:
        # One move by a seat that was not dealt in is an illegal move, not one more player.
        made = Counter(move.seat for move in moves)
        opening = [seat for seat in opening if made[seat] > 1]
    seated = [seat + 1 for seat in opening if seat < game.players[-1]]
    lists = (split_words(text.lower()) for key, (_, text) in entries.items() if not is_seat(key))
    listed = [len(words) for words in lists if all(map(is_seat, words))]
    if len(shuffled) >= game.players[0] and max(seated, default=0) <= max(shuffled):
        return max(shuffled)
    return max(*shuffled, *seated, *listed, 0, 0 if shuffled and not moves else game.players[0])


def _players(game: AnyGame, text: str, shuffled: int) -> int:
    allowed = {str(count): count for count in game.players}
    if (count := allowed.get(" ".join(split_words(text)[:1]))) is None:
        between = f"{game.players[0]} to {game.players[-1]}"
        raise InvalidInput(f"'{PLAYERS}:' takes a number from {between}, not {quoted(text)}")
    if shuffled > count:
        raise InvalidInput(f"the game is for {count} players, but there is a line for P{shuffled}")
    return count


def inferred(record: Record, seats: tuple[int, ...]) -> Record:
    """The record with shuffles for these seats that fit its moves, as far as any can."""
    from rulespec.search.fitting import fit_deal  # Most records have their shuffles.

    game, moves, unseen = record.game, record.moves, record.game.notation.unseen
    assert unseen is not None
    fit = fit_deal(game, moves, record.setup, seats=seats)
    if fit.gave_up:
        assert fit.stuck_at is not None
        raise InvalidInput(
            f"no deal was found that allows move {fit.stuck_at + 1}, '{moves[fit.stuck_at]}' "
            f"[{fit.rules[0].id}]. Not every deal was tried, so one may exist: check this move "
            "and that player's earlier ones, or give the shuffles",
            record.lines[fit.stuck_at] if fit.stuck_at < len(record.lines) else None,
        )
    legal = evolve(record, setup=fit.setup, moves=moves[: fit.stuck_at], inferred=None)
    states = list(legal.states())
    ends = [states[-1], *unseen.positions(states, legal.moves, None, seats)]
    # The positions that a game offers are those of its own rules.
    may_differ = game.house_rules is not None or (
        len({(game.to_move(each), game.outcome(each)) for each in ends}) > 1
    )
    if fit.stuck_at is None and game.to_move(states[-1]) and any(map(game.outcome, ends)):
        # A record that can be a whole game most likely is one.
        fit = fit_deal(game, moves, fit.setup, seats=seats, to_end=True)
    told = Inferred(seats, may_differ, fit.stuck_at, fit.rules)
    return evolve(record, setup=fit.setup, inferred=told)
