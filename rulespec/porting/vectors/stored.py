"""The stored questions. They are only ever added to, which is what keeps ids permanent.

A line of a game's `vectors/cases.jsonl` is a game with what to ask along it, or a series of the
games on earlier lines, or a set-up to be refused. No answer is stored: the reference gives them.
"""

import json
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.protocol.messages import Question, ask
from rulespec.records import Record

Probe = tuple[int, str, Any]
"""After how many moves to ask, the operation, and its move, seat or depth if it takes one.

An `outcome` with a move is asked after that move, which the game itself need not go on with.
"""


@frozen
class StoredGame:
    record: Record
    probes: tuple[Probe, ...]
    in_play: tuple[Probe, ...] = ()
    """These are only steps of its `follow` vectors, where they take a fifth of the room."""

    def unfolded(self) -> "StoredGame":
        """With every probe a question of its own."""
        return StoredGame(self.record, self.probes + self.in_play)

    def questions(self, codec: Codec, states: list[Any]) -> Iterator[Question]:
        return (probe_at(codec, self.record, states, each) for each in self.probes)

    def line(self, codec: Codec) -> dict[str, Any]:
        def written(probes: tuple[Probe, ...]) -> list[Any]:
            return [[n, op, x if isinstance(x, int | None) else str(x)] for n, op, x in probes]

        return {
            "setup": codec.write("setup", self.record.setup),
            "moves": [str(move) for move in self.record.moves],
            "ask": written(self.probes),
            "in_play": written(self.in_play),
        }


def probe_at(codec: Codec, record: Record, states: list[Any], probe: Probe) -> Question:
    step, op, more = probe
    if op == "start":
        return ask(codec, op, setup=record.setup)
    if op == "play":
        return ask(codec, op, setup=record.setup, moves=record.moves[:step])
    if op == "outcome" and more is not None:
        after = codec.game.apply(states[step], more)
        return ask(codec, op, (*record.moves[:step], more), state=after)
    extra = {"apply": "move", "view": "seat", "perft": "depth"}.get(op)
    given = {"state": states[step]} | ({extra: more} if extra else {})
    return ask(codec, op, record.moves[:step], **given)


def stored_lines(codec: Codec) -> list[dict[str, Any]]:
    text = codec.porting.cases.read_text(encoding="utf-8") if codec.porting.cases else ""
    return [json.loads(line) for line in text.splitlines()]


def read_stored_game(codec: Codec, line: dict[str, Any]) -> StoredGame:
    def probes(key: str) -> tuple[Probe, ...]:
        return tuple((n, op, read(x) if type(x) is str else x) for n, op, x in line.get(key, ()))

    read = codec.game.read_move
    record = Record(codec.read("setup", line["setup"]), tuple(map(read, line["moves"])))
    return StoredGame(record, probes("ask"), probes("in_play"))


def stored_case(codec: Codec, lines: list[dict[str, Any]], index: int) -> StoredGame | Question:
    """What one line holds."""
    line = lines[index]
    if "series" in line:
        records = [read_stored_game(codec, lines[n]).record for n in line["series"]]
        ends = [list(record.states())[-1] for record in records]
        return ask(codec, "series", outcomes=[*map(codec.game.outcome, ends)])
    if "moves" in line:
        return read_stored_game(codec, line)
    return ask(codec, "start", setup=codec.read("setup", line["setup"]))


def stored_cases(codec: Codec, lines: list[dict[str, Any]]) -> Iterator[StoredGame | Question]:
    return (stored_case(codec, lines, index) for index in range(len(lines)))


def stored_questions(codec: Codec, lines: list[dict[str, Any]]) -> Iterator[Question]:
    """All of them on states, those that the written suite only asks in play too."""
    for case in stored_cases(codec, lines):
        if isinstance(case, StoredGame):
            yield from case.unfolded().questions(codec, list(case.record.states()))
        else:
            yield case
