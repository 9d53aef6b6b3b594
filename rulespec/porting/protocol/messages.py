"""Questions and answers, as the JSON that the protocol and the vectors carry."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any

from attrs import frozen

from rulespec.core.words import closest, folded
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import Codec, codec_named
from rulespec.porting.codec.json_values import brief, members, misfit
from rulespec.porting.protocol.following import QUESTIONS, STEPS, Reached, Step, walk
from rulespec.porting.protocol.operations import OPERATIONS, Operation, Values, operations_of

_LISTS = {"moves": "move", "outcomes": "outcome"}
_PLAIN: dict[str, Callable[[Any, str], Any]] = {
    "seat": json_values.whole,
    "depth": json_values.whole,
    "name": json_values.text,
}
_MOST_LISTED = 20_000


@frozen(eq=False, slots=False)
class Question:
    """One thing to ask: an operation of a game, with its arguments."""

    codec: Codec
    op: str
    given: Values
    earlier: Sequence[Any] | None = None
    """The moves that led from the deal to its state, where they are known."""

    @property
    def operation(self) -> Operation:
        return OPERATIONS[self.op]

    @property
    def position(self) -> Any:
        """The state or the set-up that it is about, if there is one."""
        return self.given.get("state", self.given.get("setup"))

    @property
    def notice(self) -> str | None:
        """What to say of any invented data in it."""
        shown = self.answer()["edition"] if self.op == "edition" else self.position
        return None if shown is None else self.codec.game.notice(shown)

    @cached_property
    def request(self) -> dict[str, Any]:
        about = {"op": self.op, "game": self.codec.game.name, **self.codec.stamp(named=False)}
        return about | write_values(self.codec, self.given)

    @cached_property
    def id(self) -> str:
        """Made from the request alone, so that it can never come to mean another question."""
        digest = sha256(json_values.canonical(self.request).encode()).hexdigest()
        return f"{self.codec.game.name}.{self.op}.{digest[:10]}"

    def answer(self) -> Values:
        """The reference's answer."""
        return self.operation.answer(self.codec, self.given)

    def but(self, **changed: Any) -> "Question":
        return Question(self.codec, self.op, self.given | changed)


def ask(codec: Codec, op: str, earlier: Sequence[Any] | None = None, **given: Any) -> Question:
    return Question(codec, op, given, earlier)


def on_state(codec: Codec, here: Reached, step: Step) -> Question:
    """What a step other than `undo` asks, as a question about a state."""
    earlier, state = [each.move for each in here.path[1:]], here.state
    if step.op == "move":
        return ask(codec, "apply", earlier, state=state, move=step.move)
    if step.op == "view":
        return ask(codec, "view", earlier, state=state, seat=step.seat)
    return ask(codec, "outcome" if step.op == "outcome" else "legal", earlier, state=state)


def probed(question: Question) -> Iterator[tuple[int, Question]]:
    """What a `follow` request is there to test, by the index of each step, as questions on states.

    That is its questions, its refused moves, and the moves whose result is looked at straight away.
    """
    codec, setup, steps = question.codec, question.position, question.given["steps"]
    is_seen = [step.op in QUESTIONS for step in steps] + [False]
    if is_seen[0]:
        yield 0, ask(codec, "start", setup=setup)
    for index, (step, (here, broken)) in enumerate(zip(steps, walk(codec.game, setup, steps))):
        if is_seen[index] or broken or (step.op == "move" and is_seen[index + 1]):
            yield index, on_state(codec, here, step)


def read_question(request: Any, edition: Any = None, check: bool = True) -> Question:
    """The question in a request. A set-up is left for the operation to refuse."""
    every = {"id", "format", "op", "game", "house_rules"}
    keys = every.union(*(each.takes for each in OPERATIONS.values()))
    found = members(request, "the request", keys, ("op", "game"))
    codec = codec_named(found["game"], edition)
    codec.expect_stamp(found, "this request")
    op = json_values.word(found["op"], "op", operations_of(codec))
    takes = OPERATIONS[op].takes
    members(found, f"a request for {op}", every.union(takes), takes)
    given = {key: read_value(found[key], codec, key) for key in takes}
    # House rules may lead to positions that the standard game's invariant rules out.
    if check and "state" in given and not codec.game.house_rules:
        codec.check("state", given["state"])
    return Question(codec, op, given)


def read_answer(codec: Codec, answer: Any, key: str | None, may_refuse: bool) -> Values:
    """What an answer gives under `key`, or its refusal, whether or not the rules could give it."""
    keys = [key] if key else []
    found = members({} if answer == [] else answer, "the answer", keys + ["refused"] * may_refuse)
    # A port may send both keys, as long as one is null or false.
    if found.get("refused") is not None and all(found.get(k) in (None, False) for k in keys):
        keys = ["refused"]
    else:
        # An empty list cites no rule, so beside a result it is no refusal.
        found = {name: v for name, v in found.items() if name != "refused" or v not in (None, [])}
        members(found, "the answer", keys, keys)
    return {each: read_value(found[each], codec, each) for each in keys}


def read_value(value: Any, codec: Codec, key: str) -> Any:
    """What a request or an answer holds under a key."""
    if key in _PLAIN:
        return _PLAIN[key](value, key)
    if key == "steps":
        return [_step(codec, *each) for each in json_values.items(value, key, _MOST_LISTED)]
    if key == "answers":  # Each is read when its step is judged.
        return [each for each, _ in json_values.items(value, key, _MOST_LISTED)]
    if key == "accepted":
        advice = '; to refuse a move, answer {"refused": []}'
        return value is True or json_values.refuse(value, key, "true", advice)
    if key == "to_move":
        return sorted(json_values.whole(*each) for each in json_values.items(value, key))
    if key == "refused":
        return [_rule_id(codec, *each) for each in json_values.items(value, key, _MOST_LISTED)]
    if key in _LISTS:
        items = json_values.items(value, key, _MOST_LISTED)
        return [codec.read(_LISTS[key], *each) for each in items]
    if key == "counts":
        return _counts(value, codec)
    if key == "edition" and type(value) is str:  # Its name alone would show nothing of it.
        json_values.refuse(value, key, "an object, with the edition in full")
    return None if key == "outcome" and value is None else codec.read(key, value)


def _step(codec: Codec, value: Any, path: str) -> Step:
    found = members(value, path, ("op", "move", "seat"), ["op"])
    op = json_values.word(found["op"], f"{path}.op", STEPS)
    takes, _ = STEPS[op]
    members(found, path, ("op", *takes), takes)
    move = codec.read("move", found["move"], f"{path}.move") if op == "move" else None
    return Step(op, move, json_values.whole(found.get("seat", 0), f"{path}.seat"))


def _rule_id(codec: Codec, value: Any, path: str) -> str:
    typed = folded(value).strip() if type(value) is str else ""
    if typed in codec.rule_ids:
        return codec.rule_ids[typed]
    names = {id.partition(".")[2]: id for id in codec.rule_ids.values()}
    close = closest(typed.rpartition(".")[2], names)
    advice = f"did you mean '{names[close]}'?" if close else "to cite none, answer []"
    raise misfit(path, f"is {brief(value)}, which is not the id of a rule; {advice}")


def _counts(value: Any, codec: Codec) -> dict[Any, int]:
    if type(value) is dict:
        entries = [(move, count, f"counts[{brief(move)}]") for move, count in value.items()]
    elif type(value) is list:
        keys, listed = ("move", "count"), json_values.items(value, "counts", _MOST_LISTED)
        pairs = ((members(each, path, keys, keys), path) for each, path in listed)
        entries = [(each["move"], each["count"], path) for each, path in pairs]
    else:
        json_values.refuse(value, "counts", "an object or a list")
    counts = {}
    for given, count, path in entries:
        move = codec.read("move", given, path)
        if move in counts:
            raise misfit("counts", f"has the move '{move}' twice")
        counts[move] = json_values.whole(count, path)
    return counts


def write_values(codec: Codec, values: Values) -> dict[str, Any]:
    return {key: _write(value, codec, key) for key, value in values.items()}


def _write(value: Any, codec: Codec, key: str) -> Any:
    if key in _PLAIN or key in ("refused", "accepted", "to_move") or value is None:
        return value
    if key == "steps":
        return [
            {"op": step.op} | {k: _write(getattr(step, k), codec, k) for k in STEPS[step.op][0]}
            for step in value
        ]
    if key == "answers":
        return [write_values(codec, each) for each in value]
    if key in _LISTS:
        return [codec.write(_LISTS[key], item) for item in value]
    if key == "counts":
        return {str(move): count for move, count in value.items()}
    return codec.write(key, value)
