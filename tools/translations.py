"""Bring the catalogues up to date with the English: `python -m tools.translations`.

A new sentence gets an empty entry. A changed one keeps its old translation, marked `fuzzy`.
Whatever is left to translate is listed, and the exit status is then 1.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from tempfile import TemporaryDirectory

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from rulespec.core.language import ENGLISH, LANGUAGES, catalogue_file
from rulespec.core.rules import Standing
from rulespec.games import BUILT_IN, all_rules, find_game
from rulespec.rulebook.examples import all_examples, option_contrasts

ROOT = Path(__file__).parents[1]
SOURCES = [("**.py", "python"), ("**.html", "jinja2")]
MARKS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
THEME = ("Back to top", "On this page", "Home", "Skip to content")
"""What Furo says, and Sphinx has no translation for."""


def pages_file(language: str) -> Path:
    return ROOT / "docs/locale" / language / "LC_MESSAGES/pages.po"


def from_code() -> Catalog:
    """Every marked sentence, with the rules' wording and the examples' captions."""
    found = Catalog()
    for folder in ("rulespec", "docs/_templates"):
        marked = extract_from_dir(ROOT / folder, SOURCES, keywords=MARKS, directory_filter=bool)
        for file, _, message, _, context in marked:
            found.add(message, context=context, locations=[(f"{folder}/{file}", None)])
    for context, message, place in _declared():
        found.add(message, context=context, locations=[(place, None)])
    return found


def _declared() -> Iterator[tuple[str | None, str, str]]:
    for message in THEME:
        yield None, message, "tools/translations.py"
    for standing in Standing:
        yield "standing", standing.value, "rulespec/core/wording.py"
    for name in BUILT_IN:
        for rule in sorted(all_rules(find_game(name)), key=lambda rule: rule.id):
            for text in filter(None, (rule.title, rule.text, rule.refusal)):
                yield rule.id, text, f"rulespec/{name}/rules"
        for each in (*all_examples(name), *option_contrasts(name)):
            yield None, each.caption, f"rulespec/{name}/book/examples"


def from_pages() -> Catalog:
    """The paragraphs of the players' pages, as Sphinx extracts them."""
    with TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "sphinx", "-q", "-b", "gettext", "-t", "players"]
        subprocess.run([*command, ROOT / "docs", scratch], cwd=ROOT, check=True)
        found = read(Path(scratch, "pages.pot"))
    for each in found:
        each.locations = [
            ("docs/" + file.rpartition("docs/")[2], None) for file, _ in each.locations
        ]
    return found


def read(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return read_po(stream)


def merge(english: Catalog, file: Path) -> None:
    catalogue = read(file)
    catalogue.update(english, update_creation_date=False)
    with file.open("wb") as stream:
        write_po(stream, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def faults(english: Catalog, translations: Catalog) -> Iterator[str]:
    """Each sentence whose translation is missing, stale, or could not be filled in."""
    for each in english:
        if each.id and (fault := _fault(each, translations.get(each.id, each.context))):
            yield f"{fault}: {each.id!r}"


def _fault(english: Message, translation: Message | None) -> str | None:
    if translation is None or not all(_forms(translation.string)):
        return "no translation"
    if translation.fuzzy or _forms(translation.id) != _forms(english.id):
        return "a stale translation"
    if any(_fields(x) != _fields(_forms(english.id)[-1]) for x in _forms(translation.string)):
        return "a translation with other {fields}"
    return None


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _fields(text: str) -> set[str] | None:
    try:
        return {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    except ValueError:
        return None


def main() -> int:
    status = 0
    for english, file_of in ((from_code(), catalogue_file), (from_pages(), pages_file)):
        for file in map(file_of, LANGUAGES.keys() - {ENGLISH}):
            merge(english, file)
            for fault in faults(english, read(file)):
                print(f"{file.relative_to(ROOT)}: {fault}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
