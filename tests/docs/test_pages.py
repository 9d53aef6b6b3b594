"""The code in the README and the docs runs, and prints what they show."""

import re

import pytest

from tests.docs.pages import PAGES, PROJECT, blocks, has_code, is_slow, matches, run_page

TEXTS = {str(page.relative_to(PROJECT)): page.read_text(encoding="utf-8") for page in PAGES}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * is_slow(text))
        for name, text in TEXTS.items()
        if has_code(text)
    ],
)
def test_a_pages_code_runs(name, tmp_path):
    run_page(TEXTS[name], name, tmp_path)


def test_the_make_targets_that_are_named_exist_and_all_are_listed():
    targets = set(re.findall(r"^([a-z-]+):", (PROJECT / "Makefile").read_text(), re.M))
    named = set()
    for text in TEXTS.values():
        shell = (each.text for each in blocks(text) if each.language in ("console", "sh", "bash"))
        for code in (*re.findall(r"`(make [^`]+)`", text), *shell):
            for words in re.findall(r"(?:^|^\$ |&& )make((?: [a-z][a-z-]*)+)", code, re.M):
                named.update(words.split())
    assert {"docs", "lint", "test"} <= named <= targets
    assert set(re.findall(r"^\| `make (\S+)`", TEXTS["CONTRIBUTING.md"], re.M)) == targets


@pytest.mark.slow
def test_the_readmes_boards_are_what_the_code_draws():
    from tools.readme_boards import boards  # It brings in Sphinx, which is slow to import.

    for path, drawn in boards().items():
        assert f"]({path.relative_to(PROJECT).as_posix()})" in TEXTS["README.md"]
        assert path.read_text(encoding="utf-8") == drawn, "run `python -m tools.readme_boards`"


def fenced(language, text):
    return f"```{language}\n{text}\n```\n"


@pytest.mark.parametrize(
    ("page", "fault"),
    [
        (fenced("pycon", ">>> 1 + 1\n3"), "Expected"),
        (fenced("pycon", "1 + 1"), "no '>>>'"),
        (fenced("python", "print(1)"), "nothing runs this"),
        (fenced("{code-block} python", ":caption: An idea\n\nprint(1)"), "nothing runs this"),
        (fenced("{code-block} python", ":caption: idle.py\n\nprint(1)"), "nothing uses idle.py"),
        (fenced("text", "$ echo one"), "nothing runs this"),
        (fenced("console", "$ echo one\ntwo"), "the page shows"),
        (fenced("console", "$ false"), "exits with 1"),
        (fenced("console", "$ true  # exits with 1"), "exits with 0"),
        (fenced("console", "$ false\n$ echo $?\n2"), "the page shows"),
        (fenced("console", "echo one"), "must begin with"),
        (f"````{{note}}\n{fenced('console', '$ false')}````", "exits with 1"),
    ],
)
def test_a_wrong_page_fails(page, fault, tmp_path):
    assert has_code(page)
    with pytest.raises(AssertionError, match=fault):
        run_page(page, "page.md", tmp_path)


def test_only_wildcards_and_times_may_differ():
    assert matches("a (0.3 s)\n...\nz ... in 12 s", "a (10.0 s)\nb\nc\nz y in 1 s\n")
    assert matches("a\n...\nz", "a\nz")
    assert not matches("a\n...\nz", "a\nb")
    assert not matches("a", "a\nb")
    assert not matches("3 stone", "4 stone")


@pytest.mark.slow
def test_a_captioned_file_is_there_for_pytest_and_for_python(tmp_path):
    file = ":caption: test_shown.py\n\ndef test_wrong():\n    assert False"
    page = (
        fenced("{code-block} python", file)
        + fenced("console", "$ pytest -q test_shown.py\n...\n1 failed in 9.99s\n$ echo $?\n1")
        + fenced("pycon", ">>> from test_shown import test_wrong")
    )
    assert is_slow(page)
    run_page(page, "page.md", tmp_path)
