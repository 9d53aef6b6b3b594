"""Printing for people and for programs."""

import json
import sys
from typing import Any


def say(text: str = "") -> None:
    print(text)


def say_json(value: Any) -> None:
    print(json.dumps(value))


def complain(text: str) -> None:
    sys.stdout.flush()
    print(f"rulespec: {text}", file=sys.stderr)
