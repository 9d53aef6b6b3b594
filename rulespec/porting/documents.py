"""Documents: one value of a game as JSON that says its format, its game and its kind."""

import json
from typing import Any, get_args

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.files import parse_json
from rulespec.games import all_games
from rulespec.porting import strict
from rulespec.porting.form import FORMAT, Form, expect_format, form_named, form_of

KINDS = ("setup", "state", "move", "view", "options", "outcome", "edition", "series")


def to_json(value: Any, *, indent: int | None = None) -> str:
    """A state, set-up, move, view, options, edition, outcome or series, as JSON text."""
    for form in map(form_of, all_games()):
        for kind, annotation in form.types.items():
            if type(value) in (get_args(annotation) or (annotation,)):
                expect(value, annotation, kind)
                return json.dumps(document(form, kind, value), indent=indent)
    raise InvalidInput(f"a {type(value).__name__} has no JSON form; a {strict.listing(KINDS)} has")


def document(form: Form, kind: str, value: Any) -> dict[str, Any]:
    return {"format": FORMAT, "game": form.game.name, kind: form.write(kind, value)}


def from_json(text: str, *, edition: Any = None) -> Any:
    """The value in a JSON text. `InvalidInput` gives the path to a fault, and the reason.

    With an `edition`, the text may give that edition by its name alone.
    """
    expect(text, str, "the JSON")
    data = parse_json(text.removeprefix("\ufeff"))
    expect_format(data)
    keys = ("format", "game")
    found = strict.at("the document", strict.members, data, keys, (*keys, *KINDS))
    form = form_named(found["game"], edition)
    if edition is not None and edition in form.editions:
        form.check("edition", edition)
    kinds = [kind for kind in KINDS if kind in found]
    if len(kinds) != 1 or kinds[0] not in form.types:
        raise InvalidInput(f"a {form.game.name} document holds one {strict.listing(form.types)}")
    return form.load(kinds[0], found[kinds[0]])
