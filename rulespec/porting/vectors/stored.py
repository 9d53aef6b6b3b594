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
"""After how many moves to ask, the operation, and its move, seat or depth if it takes one."""


@frozen
class StoredGame:
    record: Record
    probes: tuple[Probe, ...]

    def questions(self, codec: Codec, states: list[Any]) -> Iterator[Question]:
        return (probe_at(codec, self.record, states, each) for each in self.probes)

    def line(self, codec: Codec) -> dict[str, Any]:
        played = self.record.moves[: max(step for step, _, _ in self.probes)]
        return {
            "setup": codec.write("setup", self.record.setup),
            "moves": [str(move) for move in played],
            "ask": [[n, op, str(more) if op == "apply" else more] for n, op, more in self.probes],
        }


def probe_at(codec: Codec, record: Record, states: list[Any], probe: Probe) -> Question:
    step, op, more = probe
    if op == "start":
        return ask(codec, op, setup=record.setup)
    if op == "play":
        return ask(codec, op, setup=record.setup, moves=record.moves[:step])
    extra = {"apply": "move", "view": "seat", "perft": "depth"}.get(op)
    given = {"state": states[step]} | ({extra: more} if extra else {})
    return ask(codec, op, record.moves[:step], **given)


def stored_lines(codec: Codec) -> list[dict[str, Any]]:
    text = codec.porting.cases.read_text(encoding="utf-8") if codec.porting.cases else ""
    return [json.loads(line) for line in text.splitlines()]


def read_stored_game(codec: Codec, line: dict[str, Any]) -> StoredGame:
    read = codec.game.read_move
    record = Record(codec.read("setup", line["setup"]), tuple(map(read, line["moves"])))
    probes = tuple((n, op, read(x) if op == "apply" else x) for n, op, x in line["ask"])
    return StoredGame(record, probes)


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


def stored_questions(codec: Codec, lines: list[dict[str, Any]]) -> Iterator[Question]:
    for index in range(len(lines)):
        if isinstance(case := stored_case(codec, lines, index), StoredGame):
            yield from case.questions(codec, list(case.record.states()))
        else:
            yield case
