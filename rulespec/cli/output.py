"""Printing for people and for programs. Users' text is shown, and never drives the terminal."""

import json
import sys
from typing import Any

from rulespec.core.words import printable


def say(text: str = "") -> None:
    print(printable(text))


def say_json(value: Any) -> None:
    """One line of JSON, in ASCII."""
    print(json.dumps(value))


def complain(text: str) -> None:
    """A message on standard error, after all that was said before it."""
    sys.stdout.flush()
    print(f"rulespec: {printable(text)}", file=sys.stderr)
