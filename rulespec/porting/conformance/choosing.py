"""Which vectors to run, and which are known to fail."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.words import folded, plain_spaces, quoted
from rulespec.files import in_file, read_text
from rulespec.games import has_game
from rulespec.porting.vectors.vector import Vector

_MOST_WILD = 1_000
_PATTERN = re.compile(r"[a-z0-9.*]{1,60}")
_ID = re.compile(r"([a-z0-9]+)\.[a-z]+\.[0-9a-f]+")
_BULLETS = ("*", "-", "\u2022")


class Patterns:
    """Vectors' ids, in which `*` stands for any text."""

    def __init__(self, patterns: list[str]) -> None:
        self.exact = {folded(each) for each in patterns if "*" not in each}
        self.wild = [folded(each) for each in patterns if "*" in each]

    def __bool__(self) -> bool:
        return bool(self.exact or self.wild)

    def __contains__(self, id: str) -> bool:
        return id in self.exact or any(fnmatchcase(id, each) for each in self.wild)


@frozen
class Filters:
    """A vector must match one value of each filter that is given, and nothing in `skip`."""

    games: tuple[str, ...]
    operations: tuple[str, ...]
    rules: tuple[str, ...]
    only: Patterns
    skip: Patterns

    def __contains__(self, vector: Vector) -> bool:
        return (
            (not self.games or vector.question.codec.game.name in self.games)
            and (not self.operations or vector.question.op in self.operations)
            and (not self.only or vector.id in self.only)
            and vector.id not in self.skip
            and (not self.rules or any(id in vector.rules for id in self.rules))
        )

    @property
    def narrow(self) -> bool:
        """Whether it picks vectors out of a game, rather than whole games."""
        return bool(self.operations or self.rules or self.only or self.skip)


def read_known_failures(path: Path) -> Patterns:
    """One id or pattern a line. `#` starts a comment."""
    patterns: list[str] = []
    wild = 0
    with in_file(path):
        for number, line in enumerate(read_text(path).split("\n"), start=1):
            for word in _words(line):
                if not _is_pattern(word):
                    message = f"{quoted(word)} is not a vector's id or a pattern with *"
                    raise InvalidInput(f"{message}; begin a remark with '#'", number)
                wild += "*" in word
                patterns.append(word)
            if wild > _MOST_WILD:
                raise InvalidInput(f"too many patterns: the limit is {_MOST_WILD:,}", number)
    return Patterns(patterns)


def _words(line: str) -> list[str]:
    words = folded(plain_spaces(line.partition("#")[0])).replace(",", " ").split()
    # A star beside an id is a bullet. Taken for a pattern, it would excuse every failure.
    return [word for word in words if word not in _BULLETS] or words


def _is_pattern(word: str) -> bool:
    id = _ID.fullmatch(word)
    return bool(has_game(id[1]) if id else "*" in word and _PATTERN.fullmatch(word))
