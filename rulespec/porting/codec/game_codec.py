"""One game's values as JSON: the kinds of value it has, and how each is read and written."""

from functools import cache, lru_cache
from typing import Any, cast, get_type_hints

from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.contract.porting import Porting
from rulespec.core.bounds import (
    IntShape,
    OneOf,
    RecordShape,
    Shape,
    TupleShape,
    UnionShape,
    expect,
    is_lasting,
    shape_of,
)
from rulespec.core.errors import InvalidInput
from rulespec.core.words import folded, quoted
from rulespec.games import all_rules, as_played, find_game
from rulespec.porting.codec import conventions, converters, json_values
from rulespec.porting.codec.conventions import variants
from rulespec.porting.codec.converters import Converter
from rulespec.porting.codec.json_values import misfit

FORMAT = 1
"""The version of the JSON, the vectors and the protocol."""


class Codec:
    """`editions` are those that JSON may give by name: the built-in one, then any passed in."""

    def __init__(self, game: AnyGame, edition: Any) -> None:
        self.game = game
        self.porting: Porting = loaded(game.porting)
        self.types: dict[str, Any] = {
            "setup": game.setup_type,
            "state": game.state_type,
            "move": game.move_type,
            "view": game.view_type,
            "options": game.options_type,
            "outcome": game.outcome_type,
        }
        if game.edition_type is not None:
            self.types["edition"] = game.edition_type
        if game.series is not None:
            self.types["series"] = get_type_hints(game.series)["return"]
        self.editions = tuple(each for each in (self.porting.edition, edition) if each is not None)
        self.rule_ids = {folded(rule.id): rule.id for rule in all_rules(game)}
        if game.house_rules:  # A port may cite a house rule by the id of the rule that it replaces.
            self.rule_ids |= {old: new.id for old, new in game.house_rules.replaced.items()}
        self.structured = lru_cache(maxsize=4096)(self._structured)
        self._converter = cache(self._make_converter)
        self._read_notation = converters.spelled(game.read_move).read

    def stamp(self, named: bool = True) -> dict[str, str]:
        """The key that marks what is made under house rules. A name may change, so ids omit it."""
        house = self.game.house_rules
        return {"house_rules": str(house) if named else house.fingerprint} if house else {}

    def expect_stamp(self, found: dict[str, Any], what: str) -> None:
        """Refuse an object that was made under other rules than this game's."""
        house, needed = self.game.house_rules, None
        if "house_rules" in found:
            needed = json_values.text(found["house_rules"], "house_rules")
        if needed is None and house:
            raise InvalidInput(f"{what} is of the standard game, not of the house rules {house}")
        if needed is not None and not (house and needed.split()[-1:] == [house.fingerprint]):
            others = f", not {house}" if house else ""
            raise InvalidInput(
                f"{what} needs the house rules {quoted(needed)}{others}: "
                "pass their file with --house-rules"
            )

    def keys(self, shape: RecordShape) -> dict[str, str]:
        return conventions.record_keys(shape, shape.cls is self.game.options_type)

    def is_loose(self, cls: type, field: str) -> bool:
        """Whether it is read as given and compared in any order. Other such lists are sorted."""
        return f"{cls.__name__}.{field}" in self.porting.loose_fields

    def unordered(self, shape: Shape, root: str = "") -> tuple[str, ...]:
        """The paths of the lists that are compared in any order. `[]` is every item or entry."""
        return self._converter(shape).under(root)

    def write(self, kind: str, value: Any) -> Any:
        if kind == "move":
            return str(value)
        if kind == "edition":
            return self.in_full(value)
        return self.write_part(shape_of(self.types[kind]), value)

    def in_full(self, record: Any) -> Any:
        """Field by field, even if it is elsewhere written as a word or by its name."""
        return self._record(cast(RecordShape, shape_of(type(record)))).write(record)

    def _structured(self, notation: str) -> Any:
        """A move as an object, like any other value of the model."""
        return self.write_part(shape_of(self.game.move_type), self.read("move", notation))

    def write_part(self, shape: Shape, value: Any) -> Any:
        """A part of a value, such as one hand."""
        return self._converter(shape).write(value)

    def read(self, kind: str, data: Any, path: str = "") -> Any:
        """A value of the right types, which `check` may still refuse."""
        path = path or kind
        if kind == "move" and type(data) is not dict:
            return self._read_notation(data, path)
        value = self._converter(shape_of(self.types[kind])).read(data, path)
        if kind == "move":
            # A structured move is held to the moves that the notation can spell.
            try:
                expect(value, self.types[kind], "it")
            except InvalidInput as error:
                raise misfit(path, f"is not a move: {error.message}") from None
            self._read_notation(str(value), path)
        return value

    def _make_converter(self, shape: Shape, sort: bool = False) -> Converter:
        match shape:
            case OneOf():
                return converters.one_of(shape)
            case TupleShape(item, keys=None):
                # In a list of lists it is the inner ones that have no order.
                nested = isinstance(item, TupleShape)
                inner = self._converter(item, sort and nested)
                return converters.sequence(shape, inner, sort and not nested)
            case TupleShape(item):
                return converters.table(shape, self._converter(item))
            case RecordShape(cls) if cls in self.porting.spellings:
                return converters.spelled(self.porting.spellings[cls].read)
            case RecordShape(cls):
                record = self._record(shape)
                record = converters.remembering(record) if is_lasting(shape) else record
                return self._edition(record) if cls is self.game.edition_type else record
            case UnionShape():
                tagged = {tag: self._converter(each, sort) for tag, each in variants(shape).items()}
                return converters.union(shape, tagged)
        read = json_values.whole if isinstance(shape, IntShape) else json_values.text
        return Converter(read, lambda value: value)

    def _record(self, shape: RecordShape) -> Converter:
        cls, fields = shape.cls, {}
        for key, name in self.keys(shape).items():
            sort = f"{cls.__name__}.{name}" in self.porting.sorted_fields
            field = self._converter(shape.fields[name], sort)
            loose = ("",) * self.is_loose(cls, name)
            fields[key] = field._replace(unordered=loose + field.unordered)
        return converters.record(cls, self.keys(shape), fields, cls is self.game.options_type)

    def _edition(self, in_full: Converter) -> Converter:
        def read(data: Any, path: str) -> Any:
            if type(data) is not str:
                return in_full.read(data, path)
            if (edition := self.edition_named(data)) is not None:
                return edition
            raise misfit(path, f"names {quoted(data)}: give it in full, or pass it with --edition")

        built_in = self.porting.edition
        return in_full._replace(
            read=read, write=lambda x: x.name if x == built_in else in_full.write(x)
        )

    def edition_named(self, name: str) -> Any:
        return {folded(each.name): each for each in self.editions}.get(folded(name))

    def check(self, kind: str, value: Any) -> None:
        """Raise, with the path and the reason, unless the game could hold this value."""
        if kind == "state":
            self.game.check_state(value)
        elif kind == "setup":
            self.game.start(value)
        elif kind == "edition":
            self.game.new_setup(seed=0, edition=value)
        else:
            expect(value, self.types[kind], kind)


def codec_of(game: AnyGame, edition: Any = None) -> Codec:
    """A game's one codec. If `edition` is one of this game's, JSON may give it by name."""
    return _codec(game, edition if type(edition) is game.edition_type else None)


_codec = lru_cache(maxsize=32)(Codec)


def codec_named(name: Any, edition: Any = None) -> Codec:
    """The codec of the game that a `game` key names."""
    return codec_of(as_played(find_game(json_values.text(name, "game"))), edition)


def expect_format(data: Any) -> None:
    """Refuse an object of another version, before anything in it can be misread."""
    for key, value in data.items() if type(data) is dict else ():
        if str(key).strip().lower() == "format":
            version = json_values.whole(value, "format")
            if version > FORMAT:
                raise InvalidInput(
                    f"this is format {version}, which is newer than the format {FORMAT} that "
                    "this rulespec reads: upgrade rulespec"
                )
            if version < 1:
                raise InvalidInput(f"there is no format {version}: the first is 1")
