"""The stored questions. They are only ever added to, which is what keeps ids permanent.

A line of a game's `kit/cases.jsonl` is a game with what to ask along it, or a series of the games
on earlier lines, or a set-up to be refused. No answer is stored: the reference gives them all.
"""

import json
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from rulespec.porting.form import Form
from rulespec.porting.wire import Question, ask
from rulespec.records import Record

Probe = tuple[int, str, Any]
"""After how many moves to ask, the operation, and its move, seat or depth if it takes one."""


@frozen
class Case:
    record: Record
    probes: tuple[Probe, ...]

    def questions(self, form: Form, states: list[Any]) -> Iterator[Question]:
        return (probe_at(form, self.record, states, each) for each in self.probes)

    def line(self, form: Form) -> dict[str, Any]:
        played = self.record.moves[: max(step for step, _, _ in self.probes)]
        return {
            "setup": form.write("setup", self.record.setup),
            "moves": [str(move) for move in played],
            "ask": [[n, op, str(more) if op == "apply" else more] for n, op, more in self.probes],
        }


def probe_at(form: Form, record: Record, states: list[Any], probe: Probe) -> Question:
    step, op, more = probe
    if op == "start":
        return ask(form, op, setup=record.setup)
    if op == "play":
        return ask(form, op, setup=record.setup, moves=record.moves[:step])
    extra = {"apply": "move", "view": "seat", "perft": "depth"}.get(op)
    return ask(form, op, state=states[step], **({extra: more} if extra else {}))


def stored_lines(form: Form) -> list[dict[str, Any]]:
    text = form.kit.cases.read_text(encoding="utf-8") if form.kit.cases else ""
    return [json.loads(line) for line in text.splitlines()]


def read_case(form: Form, line: dict[str, Any]) -> Case:
    read = form.game.read_move
    record = Record(form.read("setup", line["setup"]), tuple(map(read, line["moves"])))
    return Case(record, tuple((n, op, read(x) if op == "apply" else x) for n, op, x in line["ask"]))


def stored_questions(form: Form, lines: list[dict[str, Any]]) -> Iterator[Question]:
    last: dict[int, Any] = {}
    for index, line in enumerate(lines):
        if "series" in line:
            yield ask(form, "series", outcomes=[form.game.outcome(last[n]) for n in line["series"]])
        elif "moves" in line:
            case = read_case(form, line)
            states = list(case.record.states())
            last[index] = states[-1]
            yield from case.questions(form, states)
        else:
            yield ask(form, "start", setup=form.read("setup", line["setup"]))
