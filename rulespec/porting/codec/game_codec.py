"""One game's values as JSON: the kinds of value it has, and how each is read and written."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, get_type_hints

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
    has_shape,
    shape_of,
)
from rulespec.core.errors import InvalidInput
from rulespec.core.words import folded, quoted
from rulespec.games import all_rules, as_played, find_game
from rulespec.porting.codec import conventions, json_values
from rulespec.porting.codec.conventions import atom, blank, is_null, rank, table_keys, variants
from rulespec.porting.codec.json_values import brief, members, misfit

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

    def write(self, kind: str, value: Any) -> Any:
        if kind == "move":
            return str(value)
        # On its own, even the built-in edition is written in full.
        return self.write_part(shape_of(self.types[kind]), value, in_full=kind == "edition")

    def write_part(self, shape: Shape, value: Any, in_full: bool = False) -> Any:
        """A part of a value, such as one hand."""
        write = self.write_part
        match shape:
            case OneOf():
                return atom(value)
            case TupleShape(item, keys=None):
                return [write(item, each) for each in value]
            case TupleShape(item):
                left_out, entries = blank(item), zip(table_keys(shape), value)
                return {key: write(item, each) for key, each in entries if each not in left_out}
            case RecordShape(cls) if cls in self.porting.spellings:
                return str(value)
            case RecordShape(cls, fields):
                if cls is self.game.edition_type and value == self.porting.edition and not in_full:
                    return value.name
                keys = self.keys(shape).items()
                return {key: write(fields[name], getattr(value, name)) for key, name in keys}
            case UnionShape() if value is not None:
                options = variants(shape)
                if len(options) == 1:
                    return write(next(iter(options.values())), value)
                tag = next(tag for tag, option in options.items() if has_shape(value, option))
                return {tag: write(options[tag], value)}
        return value

    def read(self, kind: str, data: Any, path: str = "") -> Any:
        """A value of the right types, which `check` may still refuse."""
        if kind == "move":
            return _spelled(self.game.read_move, data, path or kind)
        return self._read(shape_of(self.types[kind]), data, path or kind)

    def _read(self, shape: Shape, data: Any, path: str, sort: bool = False) -> Any:
        match shape:
            case OneOf():
                return _one_of(shape, data, path)
            case IntShape():
                return json_values.whole(data, path)
            case TupleShape(item, length, None):
                # In a list of lists it is the inner ones that have no order.
                nested = isinstance(item, TupleShape)
                items = json_values.items(data, path, max(length.high or 0, json_values.MOST_ITEMS))
                found = [self._read(item, *each, sort and nested) for each in items]
                return tuple(sorted(found, key=rank) if sort and not nested else found)
            case TupleShape(item):
                keys, left_out = table_keys(shape), blank(item)
                # Some languages have one type for both, and write an empty object as a list.
                data = members({} if data == [] else data, path, keys, () if left_out else keys)
                return tuple(
                    self._read(item, data[key], f"{path}[{key}]") if key in data else left_out[0]
                    for key in keys
                )
            case RecordShape(cls) if cls in self.porting.spellings:
                return _spelled(self.porting.spellings[cls].read, data, path)
            case RecordShape(cls) if cls is self.game.edition_type and type(data) is str:
                if (edition := self.edition_named(data)) is not None:
                    return edition
                advice = "give it in full, or pass it with --edition"
                raise misfit(path, f"names {quoted(data)}: {advice}")
            case RecordShape():
                return self._read_record(shape, data, path)
            case UnionShape(options):
                if data is None and any(map(is_null, options)):
                    return None
                tagged = variants(shape)
                if len(tagged) == 1:
                    return self._read(next(iter(tagged.values())), data, path, sort)
                if len(data := members(data, path, tagged)) != 1:
                    raise misfit(path, f"must have one key: {json_values.listing(tagged)}")
                ((tag, value),) = data.items()
                return self._read(tagged[tag], value, f"{path}.{tag}", sort)
        return json_values.text(data, path)

    def _read_record(self, shape: RecordShape, data: Any, path: str) -> Any:
        cls, keys, values = shape.cls, self.keys(shape), {}
        found = members(data, path, keys, () if cls is self.game.options_type else keys)
        for key, name in keys.items():
            if key in found:
                sort = f"{cls.__name__}.{name}" in self.porting.sorted_fields
                value = self._read(shape.fields[name], found[key], f"{path}.{key}", sort)
                values[name.lstrip("_")] = value
        return cls(**values)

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


def _one_of(shape: OneOf, data: Any, path: str) -> Any:
    known = conventions.words(shape)
    if len(known) == len(shape.values) or (known and type(data) is str):
        return known[json_values.word(data, path, known)]
    for value in shape.values:
        if atom(value) == data and (type(value) is bool) == (type(data) is bool):
            return value
    allowed = (True, False) if shape is shape_of(bool) else shape.values
    return json_values.refuse(
        data, path, json_values.listing(brief(atom(each)) for each in allowed)
    )


def _spelled(read: Callable[[str], Any], data: Any, path: str) -> Any:
    """What a text in the notation spells."""
    text = json_values.text(data, path)
    try:
        return read(text)
    except InvalidInput as error:
        raise misfit(path, f"cannot be read: {error.message}") from None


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
