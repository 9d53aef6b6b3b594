"""Messages with their moves as objects, for a port that would rather not parse the notation."""

from collections.abc import Callable
from typing import Any


def with_moves(message: dict[str, Any], form: Callable[[str], Any]) -> dict[str, Any]:
    """A request or an answer as rulespec writes it, with `form` applied to each move's notation."""
    changed = dict(message)
    for key, value in message.items():
        if key == "move":
            changed[key] = form(value)
        elif key == "moves":
            changed[key] = [*map(form, value)]
        elif key == "counts":  # Only text can be a key.
            changed[key] = [{"move": form(move), "count": n} for move, n in value.items()]
        elif key in ("steps", "answers"):
            changed[key] = [with_moves(each, form) for each in value]
    return changed
