"""A missing or stale translation fails the build, on a project of one page."""

from pathlib import Path

import pytest
from babel.messages import Catalog
from sphinx.cmd.build import build_main

from tools.translations import faults

DOCS = Path(__file__).parents[2] / "docs"
DRAWS = "{seat} draws a card."


def catalogue(message, translation="", **more):
    made = Catalog()
    made.add(message, translation, **more)
    return made


@pytest.mark.parametrize(
    ("translations", "fault"),
    [
        (catalogue(DRAWS, "{seat} pioche."), None),
        (catalogue(DRAWS), "no translation"),
        (catalogue("{seat} draws.", "{seat} pioche."), "no translation"),
        (catalogue(DRAWS, "{seat} pioche.", context="other"), "no translation"),
        (catalogue(DRAWS, "{seat} pioche.", flags=["fuzzy"]), "a stale translation"),
        (catalogue(DRAWS, "{joueur} pioche."), "a translation with other {fields}"),
        (catalogue(DRAWS, "{seat pioche."), "a translation with other {fields}"),
    ],
)
def test_what_is_wrong_with_a_translation(translations, fault):
    assert list(faults(catalogue(DRAWS), translations)) == [f"{fault}: {DRAWS!r}"] * bool(fault)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "code", "status"),
    [("How to play", DRAWS, 0), ("How to cheat", DRAWS, 1), ("How to play", "How to cheat", 1)],
)
def test_changed_english_fails_every_build(tmp_path, monkeypatch, capsys, page, code, status):
    monkeypatch.syspath_prepend(DOCS)
    monkeypatch.setattr("untranslated.from_code", lambda: catalogue(code))
    (tmp_path / "conf.py").write_text("extensions = ['myst_parser', 'untranslated']\n")
    (tmp_path / "index.md").write_text(f"# {page}\n")
    arguments = ["-W", "-q", "-b", "dummy", "-Dlanguage=fr", str(tmp_path), str(tmp_path / "out")]
    assert [build_main(arguments), build_main(arguments)] == [status, status]
    assert ("no translation: 'How to cheat'" in capsys.readouterr().err) == bool(status)
