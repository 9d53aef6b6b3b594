"""French names of several words, such as `tour de siège`."""

import re
from collections.abc import Callable, Iterable

from rulespec.core.words import folded, plain_spaces


def hyphenating(names: Iterable[str]) -> Callable[[str], str]:
    """A function that makes one word of each such name in a text. They are given with hyphens."""
    longest_first = sorted((name for name in names if "-" in name), key=len, reverse=True)
    spaced = "|".join(name.replace("-", r"[\s'\u2019-]++") for name in longest_first)
    pattern = re.compile(rf"\b(?:{spaced})(?![a-z])")

    def hyphenated(text: str) -> str:
        plain = folded(plain_spaces(text))
        joined = pattern.sub(lambda found: "-".join(re.findall(r"\w+", found[0])), plain)
        # A text with no such name stays as it was typed, for messages to quote.
        return text if joined == plain else joined

    return hyphenated
