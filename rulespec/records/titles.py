"""Telling a record's title from a setting that was typed above `game:`."""

import re
from collections.abc import Collection
from contextlib import suppress

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.options import option_values
from rulespec.core.words import closest, folded, quoted, split_words
from rulespec.games import BUILT_IN, find_game
from rulespec.notation.header import is_seat
from rulespec.notation.lines import Line
from rulespec.records.headers import HOUSE_RULES, is_stamp, keys_of, without_colon

_SETTING = re.compile(
    r"\b(options?|settings?|variante?s?|reglages?|parametres?|ties?|tiebreak(er)?s?|egalite|departage"
    r"|youngest|younger|oldest|eldest|ages?|jeunes?|benjamine?|cadet(te)?|ainee?)\b"
)
"""Words that make a setting of a line if they are in its key, or beside a seat."""
_YOUNGEST = re.compile(r"\b(youngest|plus jeune)\b")
_STARTING = re.compile(r"\b(first|starts?|starter|begins?|order|premier|commence|ordre)\b")
_OLDER = re.compile(
    r"\b(is|est) (the |le |la )?(younger|older|oldest|eldest|plus agee?|l ainee?)\b"
)
_COUNT = "([0-9]|one|two|three|four|five|six|seven|deux|trois|quatre|cinq|sept)"
_SEAT = re.compile(r"\b[pj][0-9]\b")


def is_title(line: Line, game: AnyGame) -> bool:
    """Whether a line above `game:` can be passed over: no header or move was meant by it."""
    if line.key is not None:
        return not _is_like_header(line.key, line.value, game)
    with suppress(InvalidInput):
        game.read_move(line.text)
        return False
    key, equals, value = line.text.partition("=")
    key = "-".join(folded(key).split())
    # `P1 = Ann` says who played.
    if equals and not is_seat(key) and _is_like_header(key, value, game):
        return False
    return without_colon(line, game) is None


def _is_like_header(key: str, value: str, game: AnyGame) -> bool:
    if is_seat(key) or key in keys_of(game) or (key == HOUSE_RULES and is_stamp(value.strip())):
        return True
    # In `option: hit=top-card` the value is what follows the sign.
    words = split_words(folded(value).rpartition("=")[2])
    values = [value for each in option_values(game.options_type).values() for value in each]
    games = (game, *map(find_game, BUILT_IN))
    return (
        "-".join(words) in values
        or (all(map(is_seat, words)) and words != sorted(words))
        or closest(key, [key for each in games for key in keys_of(each)], 0.8) is not None
    )


def expect_no_setting(line: Line, game: AnyGame, given: Collection[str]) -> None:
    """Refuse a line of the title that could be meant to change the game."""
    text = " ".join(re.findall(r"\w+", folded(line.text)))
    key = (line.key or "").replace("-", " ")
    names_a_seat = _SEAT.search(text) is not None
    named = [each for each in keys_of(game) if _mentions(text, each, game)]
    by_age = next((each for each in keys_of(game) if "youngest" in each), None)
    if (
        _SETTING.search(key)
        or (by_age and _YOUNGEST.search(text))
        or (by_age and by_age not in given and _OLDER.search(text))
        or (names_a_seat and (_SETTING.search(text) or _STARTING.search(text)))
        or (key == "format" and line.value.isdigit())
        or any(each not in given or line.key for each in named)
    ):
        words = set(text.split())
        meant = named or [each for each in keys_of(game) if words & set(each.split("-"))]
        if by_age and not meant and (_YOUNGEST.search(text) or _OLDER.search(text)):
            meant = [by_age]
        header = f"the header '{meant[0]}: ...'" if meant else "a header"
        raise InvalidInput(
            f"{quoted(line.text)} could be a setting: write it as {header}, "
            "or begin a remark with '#'",
            line.number,
        )


def _mentions(text: str, key: str, game: AnyGame) -> bool:
    """Whether the words name this header or a value of it, in a way that prose would not."""
    name = re.escape(key.replace("-", " "))
    values = option_values(game.options_type).get(key, ())
    forms = [f"{_COUNT} {name}", f"{name} [0-9]"] if not values else []
    forms += [f"{name}s?"] if "-" in key else []
    for value in (re.escape(each.replace("-", " ")) for each in values):
        forms += [value] if " " in value else [f"{name} (\\w+ )?{value}", f"{value} {name}"]
    return re.search(rf"\b({'|'.join(forms)})\b", text) is not None
