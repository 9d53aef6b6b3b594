"""Reading and replacing a part deep inside a frozen value."""

from typing import Any

from rulespec.core.frozen import evolve

Path = tuple[str | int, ...]
"""The names and indexes that lead to a part of a value."""


def part_at(value: Any, path: Path) -> Any:
    for step in path:
        value = getattr(value, step) if isinstance(step, str) else value[step]
    return value


def with_part(value: Any, path: Path, part: Any) -> Any:
    if not path:
        return part
    step, inner = path[0], with_part(part_at(value, path[:1]), path[1:], part)
    if isinstance(step, str):
        return evolve(value, **{step: inner})
    return (*value[:step], inner, *value[step + 1 :])
