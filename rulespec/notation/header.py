"""The header lines of a record, for a game to read its set-up from."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.options import changed_options, make_options, option_values, read_option
from rulespec.core.rules import need, refuse_input
from rulespec.core.words import seat_name, split_words

T = TypeVar("T")


@contextmanager
def at_line(line: int | None) -> Iterator[None]:
    """Give this line number to an error that has none yet."""
    try:
        yield
    except InvalidInput as error:
        error.line = error.line or line
        raise


@frozen
class Header:
    """For each lower-case key, the number of its line and the text after the colon."""

    lines: dict[str, tuple[int, str]]
    unnoted: tuple[int, ...] = ()
    """The seats that have no shuffle, if the game's notation allows that."""

    def read(self, key: str, reader: Callable[[list[str]], T]) -> T | None:
        """What `reader` makes of a line's words, or None if there is no such line."""
        return self.read_text(key, lambda text: reader(split_words(text)))

    def read_text(self, key: str, reader: Callable[[str], T]) -> T | None:
        """What `reader` makes of a line's whole text, or None if there is no such line."""
        if key not in self.lines:
            return None
        line, text = self.lines[key]
        with at_line(line):
            return reader(text)

    def options(self, options: type[T]) -> T:
        """The options that the lines choose, with the defaults for the rest."""
        chosen = {}
        for name in option_values(options):
            if value := self.read_text(name, partial(read_option, options, name)):
                chosen[name] = value
        return make_options(options, chosen)

    def shuffles(
        self,
        reader: Callable[[list[str]], T],
        is_player_count: Callable[[int], bool],
        deck: T | None = None,
    ) -> tuple[T, ...]:
        """What `reader` makes of each of the lines `P1:`, `P2:`, ..., or else any `deck`."""
        lines = [line for key, (line, _) in self.lines.items() if is_seat(key)]
        shuffles = []
        with at_line(max(lines, default=None)):
            for seat in range(max(1, len(lines) + len(self.unnoted))):
                shuffle = (
                    deck if seat in self.unnoted else self.read(seat_name(seat).lower(), reader)
                )
                if shuffle is None:
                    raise InvalidInput(f"the line '{seat_name(seat)}:' with its shuffle is missing")
                shuffles.append(shuffle)
            refuse_input(need(is_player_count, len(shuffles)))
        return tuple(shuffles)


def is_seat(key: str) -> bool:
    return re.fullmatch(r"p[1-9][0-9]{0,8}", key) is not None


def option_lines(options: Any) -> list[str]:
    return [f"{name}: {value}" for name, value in changed_options(options).items()]


def shuffle_lines(shuffles: Sequence[Iterable[str]]) -> list[str]:
    return [f"{seat_name(seat)}: {' '.join(cards)}" for seat, cards in enumerate(shuffles)]
