"""Putting a game's questions as play: one `follow` request, in which no state goes in or out.

A change to which steps are chosen here changes the ids of the `follow` vectors.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.contract.play import LONGEST_SAMPLE, playout, while_playable
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.protocol.following import LEGAL, OUTCOME, TO_MOVE, UNDO, Step
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.vectors.stored import Probe, StoredGame
from rulespec.records import Record

_MOST_PROBES = 40
"""In one request, so that its answer stays well within the limit of a line."""
_STOPS = 3
"""How often along a stored game the port is offered moves that are nearly legal."""


def as_play(codec: Codec, case: StoredGame, states: list[Any]) -> Iterator[Question]:
    """The requests that ask a game's probes. The last goes on to the end of its record."""
    probes, record = sorted(case.probes, key=lambda probe: probe[0]), case.record
    for first in range(0, len(probes), _MOST_PROBES):
        some = probes[first : first + _MOST_PROBES]
        is_last = first + _MOST_PROBES >= len(probes)
        moves = record.moves if is_last else record.moves[: some[-1][0]]
        steps = list(_steps(codec.game, moves, states, some))
        yield ask(codec, "follow", setup=record.setup, steps=steps)


def _steps(
    game: AnyGame, moves: Sequence[Any], states: list[Any], probes: list[Probe]
) -> Iterator[Step]:
    seats = range(game.player_count(states[0]))
    questions: dict[int, list[Step]] = defaultdict(list)
    tries: dict[int, list[Any]] = defaultdict(list)
    for played, op, more in probes:
        is_move = op == "apply" or (op == "outcome" and more is not None)
        if is_move and more in moves[played : played + 1]:
            questions[played + 1] += _after(more)
        elif is_move:
            tries[played].append(more)
        elif op == "view":
            questions[played].append(Step("view", seat=more))
        elif op in ("legal", "perft"):
            questions[played] += [TO_MOVE, LEGAL]
        elif op == "outcome":
            questions[played] += [TO_MOVE, OUTCOME]
        else:  # A whole position is asked for, and the views together come nearest to it.
            questions[played] += [TO_MOVE, *(Step("view", seat=seat) for seat in seats), OUTCOME]
    if not game.to_move(states[len(moves)]):
        questions[len(moves)] += [TO_MOVE, LEGAL, OUTCOME]
    for played in range(len(moves) + 1):
        yield from dict.fromkeys(questions[played])
        for move in dict.fromkeys(tries[played]):
            yield Step("move", move)
            if game.is_legal(states[played], move):
                yield from (*_after(move), UNDO)
        yield from (Step("move", move) for move in moves[played : played + 1])


def _after(move: Any) -> list[Step]:
    """What shows that a move did the right thing."""
    return [Step("view", seat=move.seat), TO_MOVE, OUTCOME]


def played_out(game: AnyGame, case: StoredGame, states: list[Any]) -> tuple[StoredGame, list[Any]]:
    """The game played on to its scored end, and with near misses along the way.

    Only playing on shows what no view does, such as the order of a pile or a stale count.
    """
    moves, states = list(case.record.moves), list(states)
    random = Random(" ".join(map(str, moves)))
    rest = playout(game, states[-1], lambda _, legal, r: r.choice(legal), random, LONGEST_SAMPLE)
    for move, state in while_playable(rest):
        moves.append(move)
        states.append(state)
    end = len(moves)
    probes = list(case.probes)
    # A list is long, and a game that is only there for its ending can do without one.
    if len(probes) > _STOPS and all(op != "legal" for _, op, _ in probes):
        probes.append((random.randint(0, end), "legal", None))
    for played in (*(random.randint(0, end) for _ in range(_STOPS)), end):
        probes += [(played, "apply", m) for m in _out_of_time(game, moves, states, played, random)]
    return StoredGame(Record(case.record.setup, tuple(moves), game=game), tuple(probes)), states


def _out_of_time(
    game: AnyGame, moves: list[Any], states: list[Any], played: int, random: Random
) -> list[Any]:
    """Moves that are legal a little earlier or later, and break just one rule now: one a rule."""
    near = 2 * game.player_count(states[0])
    then = max(0, played - random.randint(1, near))
    earlier = game.legal_moves(states[then], moves[then].seat) if then < len(moves) else []
    offered = moves[max(0, played - near) : played + near]
    offered += random.sample(earlier, min(near, len(earlier)))
    by_rule = {game.broken_rules(states[played], move): move for move in offered}
    return [move for broken, move in by_rule.items() if len(broken) == 1]
