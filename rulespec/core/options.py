"""A game's options by the names that records and commands use."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, get_args

import attrs

from rulespec.core.errors import InvalidInput
from rulespec.core.words import read_word, spellings, split_words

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
    values = option_values(options)[read_option_name(options, name)]
    what = f"a value of {name} ({', '.join(values)})"
    return read_word("-".join(split_words(value)), spellings(values), what)


def read_options(options: type[T], texts: Iterable[str]) -> T:
    """The options that texts such as `hit=top-card` choose."""
    chosen: dict[str, str] = {}
    for text in texts:
        name, _, value = text.replace(":", "=").partition("=")
        name = read_option_name(options, name.strip())
        value = read_option(options, name, value)
        if chosen.setdefault(name, value) != value:
            raise InvalidInput(f"the option {name} is given twice")
    return make_options(options, chosen)


def read_option_name(options: type, name: str) -> str:
    names = option_values(options)
    listed = ", ".join(names) or "it has none"
    return read_word(name, spellings(names), f"an option of this game ({listed})")


def make_options(options: type[T], chosen: Mapping[str, str]) -> T:
    return options(
        **{
            read_option_name(options, name).replace("-", "_"): read_option(options, name, value)
            for name, value in chosen.items()
        }
    )
