"""Documents: one value of a game as JSON that says its format, its game and its kind."""

import json
from typing import Any, get_args

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.files import parse_json
from rulespec.games import all_games
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import FORMAT, Codec, codec_named, codec_of, expect_format

KINDS = ("setup", "state", "move", "view", "options", "outcome", "edition", "series")


def to_json(value: Any, *, indent: int | None = None) -> str:
    """A state, set-up, move, view, options, edition, outcome or series, as JSON text."""
    for codec in map(codec_of, all_games()):
        for kind, annotation in codec.types.items():
            if type(value) in (get_args(annotation) or (annotation,)):
                expect(value, annotation, kind)
                return json.dumps(document(codec, kind, value), indent=indent)
    raise InvalidInput(
        f"a {type(value).__name__} has no JSON form; a {json_values.listing(KINDS)} has"
    )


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
