"""The language that players are spoken to in. It is English except inside `speaking`.

Mark a whole sentence, with named fields, where it is used. `tools/translations.py` finds the marks
in the source, so the first argument is a plain string and never an f-string.

    _("{seat} draws {card}.", seat=seat_name(seat), card=card)
    ngettext("{seat} scores {count} point.", "{seat} scores {count} points.", score, seat=name)

A rule is shown as `worded(rule)`, and an example's caption as `_(example.caption)`. A template
marks its text as `{{ _("...") }}`. A script gets its words from a `data-` attribute.

Do not cache a translation, or compute one as a module is imported: mark the text with `N_` there,
and pass it to `_` when it is shown.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import GNUTranslations

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "fr": "Français"}
"""Each language's code, and its name in that language."""

_SPOKEN = ContextVar("language", default=ENGLISH)


def spoken() -> str:
    """The code of the language in force."""
    return _SPOKEN.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Translate marked text into this language, until the block ends."""
    if language not in LANGUAGES:
        from rulespec.core.errors import InvalidInput  # It imports the rules' wording.

        known = " or ".join(LANGUAGES)
        raise InvalidInput(f"there is no language {language!r}: choose {known}")
    token = _SPOKEN.set(language)
    try:
        yield
    finally:
        _SPOKEN.reset(token)


def catalogue_file(language: str) -> Path:
    return Path(__file__).parents[1] / "locale" / language / "LC_MESSAGES" / "rulespec.po"


@cache
def _catalogue(language: str) -> "GNUTranslations":
    # Compiled in memory, so there is no .mo file to go stale. English loads none of this.
    from gettext import GNUTranslations

    from polib import pofile

    return GNUTranslations(BytesIO(pofile(str(catalogue_file(language))).to_binary()))


def _(message: str, /, **fields: object) -> str:
    """The message in the language in force, with any fields filled in."""
    if message and spoken() != ENGLISH:
        message = _catalogue(spoken()).gettext(message)
    return message.format(**fields) if fields else message


def pgettext(context: str, message: str, /, **fields: object) -> str:
    """As `_`, for words that have several meanings. The context says which."""
    if spoken() != ENGLISH:
        message = _catalogue(spoken()).pgettext(context, message)
    return message.format(**fields) if fields else message


def ngettext(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """As `_`, in the form that agrees with a number, which is the field `count`."""
    if spoken() == ENGLISH:
        message = singular if count == 1 else plural
    else:
        message = _catalogue(spoken()).ngettext(singular, plural, count)
    return message.format(count=count, **fields)


def N_(message: str) -> str:
    """Mark text that `_` is given later."""
    return message


def translation_notice() -> str | None:
    """What a reader of a translation is told about it."""
    if spoken() == ENGLISH:
        return None
    return _("Translated from English by a language model. The names of the pieces are ours.")
