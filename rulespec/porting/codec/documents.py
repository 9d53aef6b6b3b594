"""Documents: one value of a game as JSON that says its format, its game and its kind."""

import json
from typing import Any, get_args

from rulespec.core.bounds import expect, fits
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import with_ints
from rulespec.files import parse_json
from rulespec.games import all_games, find_game
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import FORMAT, Codec, codec_named, codec_of, expect_format

KINDS = ("setup", "state", "move", "view", "options", "outcome", "edition", "series")


def to_json(value: Any, *, indent: int | None = None, game: str | None = None) -> str:
    """A state, set-up, move, view, options, edition, outcome or series, as JSON text.

    `game` is needed only for a class that several games use, such as the ready-made `Outcome`.
    """
    codecs = map(codec_of, all_games() if game is None else [find_game(game)])
    found = [(codec, kind) for codec in codecs if (kind := _kind_of(codec, value))]
    name = type(value).__name__
    if not found:
        raise InvalidInput(f"a {name} has no JSON form; a {json_values.listing(KINDS)} has")
    if len(found) > 1:
        games = json_values.listing(f"game={codec.game.name!r}" for codec, _ in found)
        raise InvalidInput(f"several games use the class {name}: pass {games}")
    codec, kind = found[0]
    value = with_ints(value, codec.types[kind])
    expect(value, codec.types[kind], kind)
    return json.dumps(document(codec, kind, value), indent=indent)


def _kind_of(codec: Codec, value: Any) -> str | None:
    for kind, annotation in codec.types.items():
        classes = get_args(annotation) if kind == "move" else ()
        if type(value) in (annotation, *classes) or fits(value, annotation):
            return kind
    return None


def document(codec: Codec, kind: str, value: Any) -> dict[str, Any]:
    return {"format": FORMAT, "game": codec.game.name, kind: codec.write(kind, value)}


def from_json(text: str, *, edition: Any = None) -> Any:
    """The value in a JSON text. `InvalidInput` gives the path to a fault, and the reason.

    With an `edition`, the text may give that edition by its name alone.
    """
    expect(text, str, "the JSON")
    data = parse_json(text.removeprefix("\ufeff"))
    expect_format(data)
    keys = ("format", "game")
    found = json_values.members(data, "the document", (*keys, *KINDS), keys)
    codec = codec_named(found["game"], edition)
    if edition is not None and edition in codec.editions:
        codec.check("edition", edition)
    kinds = [kind for kind in KINDS if kind in found]
    if len(kinds) != 1 or kinds[0] not in codec.types:
        raise InvalidInput(
            f"a {codec.game.name} document holds one {json_values.listing(codec.types)}"
        )
    value = codec.read(kinds[0], found[kinds[0]])
    codec.check(kinds[0], value)
    return value
