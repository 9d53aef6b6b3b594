"""Questions and answers, as the JSON that the protocol and the vectors carry."""

from collections.abc import Callable
from functools import cached_property, partial
from hashlib import sha256
from typing import Any

from attrs import frozen

from rulespec.core.words import closest, folded
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import Codec, codec_named
from rulespec.porting.codec.json_values import Misfit, within
from rulespec.porting.protocol.operations import OPERATIONS, Operation, Values, operations_of

_LISTS = {"moves": "move", "outcomes": "outcome"}
_PLAIN: dict[str, Callable[[Any], Any]] = {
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
        return {"op": self.op, "game": self.codec.game.name, **write_values(self.codec, self.given)}

    @cached_property
    def id(self) -> str:
        """Made from the request alone, so that it can never come to mean another question."""
        digest = sha256(json_values.canonical(self.request).encode()).hexdigest()
        return f"{self.codec.game.name}.{self.op}.{digest[:10]}"

    def answer(self) -> Values:
        """The reference's answer."""
        return self.operation.answer(self.codec, **self.given)

    def but(self, **changed: Any) -> "Question":
        return Question(self.codec, self.op, self.given | changed)


def ask(codec: Codec, op: str, **given: Any) -> Question:
    return Question(codec, op, given)


def read_question(request: Any, edition: Any = None, check: bool = True) -> Question:
    """The question in a request. A set-up is left for the operation to refuse."""
    every = {"id", "format", "op", "game"}
    keys = every.union(*(each.takes for each in OPERATIONS.values()))
    found = json_values.at("the request", json_values.members, request, ("op", "game"), keys)
    codec = codec_named(found["game"], edition)
    op = json_values.at(
        "op", json_values.word, found["op"], {name: name for name in operations_of(codec)}
    )
    takes = OPERATIONS[op].takes
    json_values.at(f"a request for {op}", json_values.members, found, takes, every.union(takes))
    given = {key: json_values.at(key, _read, found[key], codec, key) for key in takes}
    if check and "state" in given:
        codec.check("state", given["state"])
    return Question(codec, op, given)


def read_answer(question: Question, answer: Any) -> Values:
    """An answer's parts, in canonical order, whether or not the rules could give them."""
    operation = question.operation
    keys = (*operation.gives, "refused") if operation.may_refuse else operation.gives
    found = json_values.at("the answer", json_values.members, answer, (), keys)
    if found.get("refused") is not None and all(found.get(k) is None for k in operation.gives):
        keys = ("refused",)
    else:
        keys = operation.gives
        found = {key: v for key, v in found.items() if key != "refused" or v is not None}
        json_values.at("the answer", json_values.members, found, keys, keys)
    return {
        key: None
        if key == "outcome" and found[key] is None
        else json_values.at(key, _read, found[key], question.codec, key)
        for key in keys
    }


def _read(value: Any, codec: Codec, key: str) -> Any:
    if key in _PLAIN:
        return _PLAIN[key](value)
    if key == "refused" or key in _LISTS:
        read = partial(_rule_id, codec) if key == "refused" else codec.reader(_LISTS[key])
        items = json_values.items(value, _MOST_LISTED)
        return [within(f"[{index}]", read, item) for index, item in enumerate(items)]
    if key == "counts":
        return _counts(value, codec)
    return codec.reader(key)(value)


def _rule_id(codec: Codec, value: Any) -> str:
    typed = folded(value).strip() if type(value) is str else ""
    if typed in codec.rule_ids:
        return typed
    prefix = f"{codec.game.name}."
    close = closest(typed.rpartition(".")[2], (id.removeprefix(prefix) for id in codec.rule_ids))
    advice = f"did you mean '{prefix}{close}'?" if close else "to cite none, answer []"
    raise Misfit(f"is {json_values.brief(value)}, which is not the id of a rule; {advice}")


def _counts(value: Any, codec: Codec) -> dict[Any, int]:
    if type(value) is not dict and value != []:
        json_values.refuse(value, "an object")
    counts = {}
    for spelled, count in dict(value).items():
        step = f"[{json_values.brief(spelled)}]"
        move = within(step, codec.reader("move"), spelled)
        if move in counts:
            raise Misfit(f"has the move '{move}' twice")
        counts[move] = within(step, json_values.whole, count)
    return counts


def write_values(codec: Codec, values: Values) -> dict[str, Any]:
    return {key: _write(value, codec, key) for key, value in values.items()}


def _write(value: Any, codec: Codec, key: str) -> Any:
    if key in _PLAIN or key == "refused" or value is None:
        return value
    if key in _LISTS:
        return [codec.write(_LISTS[key], item) for item in value]
    if key == "counts":
        return {str(move): count for move, count in value.items()}
    return codec.write(key, value)
