"""The JSON form of one game: the kinds of value it has, and how each is read and written."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, get_type_hints

from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.contract.porting import Porting
from rulespec.core.bounds import RecordShape, Shape, expect, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.games import all_rules, find_game, game_names
from rulespec.porting.codec import json_values
from rulespec.porting.codec.converters import Converter, Converters, spelled

FORMAT = 1
"""The version of the JSON form, the vectors and the protocol."""


class Codec:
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
        self.rule_ids = dict.fromkeys(rule.id for rule in all_rules(game.name))
        self._converters = Converters(game, self.porting, self.editions)
        self._parts: dict[Shape, Converter] = {}
        self._made: dict[str, Converter] = {"move": (partial(spelled, game.read_move), str)}

    def write(self, kind: str, value: Any) -> Any:
        return self._converter(kind)[1](value)

    def write_part(self, shape: Shape, value: Any) -> Any:
        """A part of a value, such as one hand."""
        if shape not in self._parts:
            self._parts[shape] = self._converters.for_shape(shape)
        return self._parts[shape][1](value)

    def read(self, kind: str, data: Any, path: str | None = None) -> Any:
        """A value of the right types, which `check` may still refuse."""
        return json_values.at(path or kind, self.reader(kind), data)

    def reader(self, kind: str) -> Callable[[Any], Any]:
        return self._converter(kind)[0]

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

    def load(self, kind: str, data: Any) -> Any:
        value = self.read(kind, data)
        self.check(kind, value)
        return value

    def _converter(self, kind: str) -> Converter:
        if kind not in self._made:
            shape = shape_of(self.types[kind])
            assert isinstance(shape, RecordShape)
            read, write = self._converters.for_shape(shape)
            # On its own, even the built-in edition is written in full.
            self._made[kind] = (
                read,
                self._converters.record(shape)[1] if kind == "edition" else write,
            )
        return self._made[kind]


def codec_of(game: AnyGame, edition: Any = None) -> Codec:
    """A game's form. If `edition` is one of this game's, JSON may give it by name."""
    return _codec(game, edition if type(edition) is game.edition_type else None)


_codec = lru_cache(maxsize=32)(Codec)


def codec_named(name: Any, edition: Any = None) -> Codec:
    """The form of the game that a `game` key names."""
    name = json_values.at("game", json_values.text, name)
    return codec_of(_game(name) if name in game_names() else find_game(name), edition)


_game = lru_cache(maxsize=32)(find_game)


def expect_format(data: Any) -> None:
    """Refuse an object of another version, before anything in it can be misread."""
    for key, value in data.items() if type(data) is dict else ():
        if str(key).strip().lower() == "format":
            version = json_values.at("format", json_values.whole, value)
            if version > FORMAT:
                raise InvalidInput(
                    f"this is format {version}, which is newer than the format {FORMAT} that "
                    "this rulespec reads: upgrade rulespec"
                )
            if version < 1:
                raise InvalidInput(f"there is no format {version}: the first is 1")
