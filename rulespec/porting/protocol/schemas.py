"""JSON Schemas of the protocol's messages and of the vectors."""

from typing import cast

from rulespec.core.bounds import RecordShape, shape_of
from rulespec.core.options import option_values
from rulespec.porting.codec.game_codec import FORMAT, Codec
from rulespec.porting.codec.schemas import Definitions, Schema, closed
from rulespec.porting.protocol.abilities import MOVE_FORMS
from rulespec.porting.protocol.following import QUESTIONS, STEPS
from rulespec.porting.protocol.operations import OPERATIONS, operations_of

_TEXT: Schema = {"type": "string"}
_NUMBER: Schema = {"type": "integer", "minimum": 0}


def vector_schema(codec: Codec) -> Schema:
    """The schema of one line of a file of vectors."""
    definitions = Definitions(codec)
    messages = _Messages(definitions)
    lines = []
    for name in operations_of(codec):
        for expect in messages.answers(name):
            request = messages.question(name)
            if "refused" in expect and "setup" in request:
                request["setup"] = {"type": "object"}  # It may well be out of bounds.
            lines.append({"properties": {"request": closed(request), "expect": closed(expect)}})
    line = _vector(codec, {"type": "object"}, {"type": "object"})
    return definitions.whole("vector", line | {"anyOf": lines})


def protocol_schema(codec: Codec) -> Schema:
    """Every message, by name. It has no bounds, since a set-up may be sent to be refused."""
    definitions = Definitions(codec, has_bounds=False)
    plain, structured = _Messages(definitions), _Messages(definitions, is_structured=True)
    for kind in codec.types:
        if kind.title() not in definitions.named:  # The game's class has another name.
            definitions.define(kind.title(), "", definitions.kind(kind))
    for cls in codec.porting.spellings:
        parts = definitions.in_full(cast(RecordShape, shape_of(cls)))
        definitions.define(f"{cls.__name__}Parts", "An entry of `spellings.json`.", parts)
    lines = [*plain.lines(), *structured.lines()]
    vectors = []
    for name in operations_of(codec):
        line = _vector(codec, *plain.exchange(name))
        vectors.append(definitions.define(f"{name.title()}Vector", f"In `{name}.jsonl`.", line))
    lines.append(definitions.define("Vector", "A question with its answer.", {"anyOf": vectors}))
    return definitions.whole("protocol", {"anyOf": lines})


class _Messages:
    """The messages, with their moves in one of the two forms."""

    def __init__(self, definitions: Definitions, is_structured: bool = False) -> None:
        self.definitions, self.codec = definitions, definitions.codec
        self.is_structured = is_structured
        kinds = {kind: definitions.kind(kind) for kind in self.codec.types}
        move = definitions.structured_move() if is_structured else kinds["move"]
        if "edition" in kinds:  # As an answer, it is never given by its name alone.
            kinds["edition"] = kinds["edition"]["anyOf"][-1]
        counts = {"type": "object", "propertyNames": move, "additionalProperties": _NUMBER}
        self.values: dict[str, Schema] = kinds | {
            "name": _TEXT,
            "seat": _NUMBER,
            "depth": _NUMBER,
            "move": move,
            "moves": _list(move),
            "outcomes": _list(kinds["outcome"]),
            "outcome": {"anyOf": [kinds["outcome"], {"type": "null"}]},
            "counts": _list(closed({"move": move, "count": _NUMBER})) if is_structured else counts,
            "refused": _list(_TEXT),
            "accepted": {"const": True},
            "to_move": _list(_NUMBER),
            "error": _TEXT,
        }
        steps = [self._asking(op, takes) for op, (takes, _) in STEPS.items()]
        keys = [*(key for _, key in STEPS.values()), "refused", "error"]
        answers = [{key: self.values[key]} if key else {} for key in keys]
        self.values["steps"] = _list(self._define("Step", "A step of `follow`.", steps))
        self.values["answers"] = _list(self._define("StepAnswer", "The answer to a step.", answers))

    def question(self, name: str) -> dict[str, Schema]:
        about = {"game": self.codec.game.name} | self.codec.stamp(named=False)
        return self._asking(name, OPERATIONS[name].takes, **about)

    def answers(self, name: str) -> list[dict[str, Schema]]:
        """Each set of keys that an answer may have."""
        gives = OPERATIONS[name].gives
        sets = [[gives]] + [["refused"]] * OPERATIONS[name].may_refuse
        sets += [[gives, "outcome"]] if name == "play" else []
        return [{key: self.values[key] for key in keys} for keys in sets]

    def exchange(self, name: str) -> tuple[Schema, Schema]:
        asked, said = f"A request for `{name}`, less its id.", f"What `{name}` gives, less the id."
        return (
            self._define(f"{name.title()}Question", asked, [self.question(name)]),
            self._define(f"{name.title()}Answer", said, self.answers(name)),
        )

    def lines(self) -> tuple[Schema, Schema]:
        """What goes to a port, and what comes back."""
        names, hello = operations_of(self.codec), self._hello()
        for name in names:
            self.exchange(name)
        self.definitions.define("HelloAnswer", "What a port has, less the id.", hello)
        asked = [self._asking("hello", (), format=FORMAT), *map(self.question, names)]
        said = [*(each for name in names for each in self.answers(name)), {"error": _TEXT}]
        id = {"id": _NUMBER}
        greeting = closed(id | hello["properties"], ["id", *hello["required"]])
        return (
            self._define("Request", "A line that a port reads.", [id | each for each in asked]),
            self._define("Reply", "A line that a port writes.", [id | x for x in said], greeting),
        )

    def _asking(self, op: str, takes: tuple[str, ...], **about: object) -> dict[str, Schema]:
        fixed = {key: {"const": value} for key, value in ({"op": op} | about).items()}
        return fixed | {key: self.values[key] for key in takes}

    def _define(
        self, name: str, text: str, kinds: list[dict[str, Schema]], *more: Schema
    ) -> Schema:
        """Any of these objects. A message that holds no move has one name for both forms."""
        options = [*map(closed, kinds), *more]
        body = options[0] if len(options) == 1 else {"anyOf": options}
        if (
            self.is_structured
            and {"description": text} | body not in self.definitions.named.values()
        ):
            name = f"Structured{name}"
        return self.definitions.define(name, text, body)

    def _hello(self) -> Schema:
        game = self.codec.game
        options = {k: _list({"enum": [*v]}) for k, v in option_values(game.options_type).items()}
        ability = {
            "operations": _list({"enum": operations_of(self.codec)}),
            "questions": _list({"enum": [*QUESTIONS]}),
            "moves": {"enum": [*MOVE_FORMS]},
            "options": closed(options, []),
            "players": _list({"enum": [*game.players]}),
        }
        if game.edition_type:
            ability["editions"] = {"anyOf": [{"const": "any"}, _list(_TEXT)]}
        # A port may play other games too.
        games = closed({game.name: closed(ability, ["operations"])})
        answer = {"format": {"const": FORMAT}, "name": _TEXT, "games": games}
        del games["additionalProperties"]
        return closed(answer, ["format", "games"])


def _vector(codec: Codec, request: Schema, expect: Schema) -> Schema:
    about: Schema = {
        "id": _TEXT,
        "format": {"const": FORMAT},
        "sources": _list(_TEXT),
        "rules": _list(_TEXT),
        **dict.fromkeys(codec.stamp(), _TEXT),
    }
    return closed(about | {"request": request, "expect": expect})


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}
