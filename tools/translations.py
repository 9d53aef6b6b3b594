"""Bring the catalogues up to date with the English: `python -m tools.translations`.

A new sentence gets an empty entry. A changed one keeps its old translation, marked `fuzzy`.
Whatever is left to translate is listed, and the exit status is then 1.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from rulespec.core.language import ENGLISH, LANGUAGES, catalogue_file
from rulespec.core.rules import Standing
from rulespec.games import all_rules, find_game
from rulespec.rulebook.examples import all_examples, option_contrasts

ROOT = Path(__file__).parents[1]
GAMES = ("defifoo", "forfort")
SOURCES = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2")]
MARKS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def english() -> Catalog:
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
    for standing in Standing:
        yield "standing", standing.value, "rulespec/core/wording.py"
    for name in GAMES:
        for rule in all_rules(find_game(name)):
            for text in filter(None, (rule.title, rule.text, rule.refusal)):
                yield rule.id, text, f"rulespec/{name}/rules"
        for each in (*all_examples(name), *option_contrasts(name)):
            yield None, each.caption, f"rulespec/{name}/book/examples"


def merge(template: Catalog, file: Path, language: str) -> Catalog:
    with file.open("rb") as stream:
        catalogue = read_po(stream, language)
    catalogue.update(template, update_creation_date=False)
    with file.open("wb") as stream:
        write_po(stream, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    return catalogue


def main() -> int:
    left = 0
    for language in LANGUAGES.keys() - {ENGLISH}:
        file = catalogue_file(language)
        for each in merge(english(), file, language):
            forms = each.string if each.pluralizable else [each.string]
            if each.id and (each.fuzzy or not all(forms)):
                print(f"{file.relative_to(ROOT)}: to translate: {each.id!r}")
                left += 1
    return int(left > 0)


if __name__ == "__main__":
    sys.exit(main())
