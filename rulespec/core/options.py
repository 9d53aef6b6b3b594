"""A game's options by the names that records and commands use."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

import attrs

from rulespec.core.words import read_word, spellings

T = TypeVar("T")


def option_values(options: type) -> dict[str, tuple[str, ...]]:
    """Each option's name and values, the default first."""
    return {field.name.replace("_", "-"): get_args(field.type) for field in attrs.fields(options)}


def chosen_options(options: Any) -> dict[str, str]:
    return {name.replace("_", "-"): value for name, value in attrs.asdict(options).items()}


def changed_options(options: Any) -> dict[str, str]:
    """The options that differ from their defaults."""
    values = option_values(type(options))
    return {name: v for name, v in chosen_options(options).items() if v != values[name][0]}


def read_option(options: type, name: str, value: str) -> str:
    values = read_word(name, option_values(options), "an option of this game")
    return read_word(value, spellings(values), f"a value of {name} ({', '.join(values)})")


def make_options(options: type[T], chosen: Mapping[str, str]) -> T:
    return options(
        **{
            name.lower().replace("-", "_"): read_option(options, name, value)
            for name, value in chosen.items()
        }
    )
