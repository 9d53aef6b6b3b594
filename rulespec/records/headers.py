"""The keys that a game's records may have, and what is refused of a header line."""

import re

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.options import option_values
from rulespec.core.words import did_you_mean, folded, quoted
from rulespec.notation.header import is_seat
from rulespec.notation.lines import Line
from rulespec.record import stamp

HOUSE_RULES = "house-rules"
PLAYERS = "players"
UNNOTED = ("?", "", "unknown", "inconnu", "inconnue")
"""What may stand for a shuffle that nobody noted."""

Entries = dict[str, tuple[int, str]]
"""For each key, the number of its line and the text after the colon."""


def keys_of(game: AnyGame) -> list[str]:
    return [*game.notation.headers, *option_values(game.options_type)]


def without_colon(line: Line, game: AnyGame) -> str | None:
    """The header whose key begins this line, though no colon follows it."""
    start = re.sub("[ =]", "-", folded(line.text[:100])) + "-"
    return next((key for key in keys_of(game) if start.startswith(f"{key}-")), None)


def expect_header(key: str, game: AnyGame, earlier: Entries, late: bool) -> None:
    players = [PLAYERS] if game.notation.unseen else []
    if key not in ("game", HOUSE_RULES, *players, *keys_of(game)) and not is_seat(key):
        hint = did_you_mean(key, ["game", *keys_of(game)]) or "; begin a remark with '#'"
        raise InvalidInput(f"{quoted(key)} is not a header of {game.title}{hint}")
    if key == "game" and key in earlier and late:
        raise InvalidInput("a second game begins here: keep each game in a file of its own")
    if late:
        raise InvalidInput(f"the header {quoted(key)} comes after the first move")
    if key in earlier:
        first = earlier[key][0]
        raise InvalidInput(f"the header {quoted(key)} is given twice, first on line {first}")


def expect_house_rules(game: AnyGame, entry: tuple[int, str] | None, named_on: int) -> None:
    given = game.house_rules
    if entry is None and given:
        raise InvalidInput(
            "this is a record of the standard game: leave out the house rules or, to try its "
            f"moves under them, add the line '{HOUSE_RULES}: {given}' after this one",
            named_on,
        )
    if entry is None:
        return
    line, needed = entry
    if not is_stamp(needed):
        expected = f"'{HOUSE_RULES}:' takes a name and a fingerprint, as rulespec writes them"
        raise InvalidInput(f"{expected}; begin a remark with '#'", line)
    if stamp(game) != needed.split()[1].lower():
        others = f", not {given}" if given else ""
        raise InvalidInput(
            f"this record needs the house rules {needed}{others}: pass their file with "
            "--house-rules, or in Python game=load_house_rules(file)",
            line,
        )


def is_stamp(value: str) -> bool:
    return re.fullmatch(r"[\w.-]+ [0-9a-fA-F]{12}", value) is not None
