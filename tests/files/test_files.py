import os
import tracemalloc
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from rulespec import InvalidInput, load_record
from rulespec.files import new_directory, new_file, parse_json, read_lines, read_text, write_text
from rulespec.files.junit import JUnitCase, junit_xml
from rulespec.games import load_edition


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_lines_are_the_same_in_any_encoding(tmp_path, encoding):
    (tmp_path / "a").write_bytes("Défifoo\r\n\r\n€\rend".encode(encoding))
    assert list(read_lines(tmp_path / "a")) == ["Défifoo", "", "€", "end"]
    assert read_text(tmp_path / "a") == "Défifoo\n\n€\nend"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_a_long_file_loses_nothing_between_its_blocks(tmp_path, encoding):
    lines = [f"line {n} of a game at Zoé's 🎉" for n in range(30_000)]
    (tmp_path / "a").write_bytes("\r\n".join(lines).encode(encoding))
    assert list(read_lines(tmp_path / "a")) == lines


@pytest.mark.parametrize(
    "odd", ["犯伶叭憋犯伶", "\x1b[32mBoîte\x1b[0m", "a\u200b" * 30, "“x”", "É", "BMW é"]
)
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, defifoo_text, odd):
    for text in (odd, f"# {odd}\n{defifoo_text}"):
        (tmp_path / "a").write_bytes(text.encode())
        assert read_text(tmp_path / "a") == text


def test_an_accent_far_down_a_file_is_read(tmp_path):
    (tmp_path / "a").write_bytes(b"P1 straw A1\n" * 30_000 + "# déjà 5 €".encode("cp1252"))
    assert read_text(tmp_path / "a").endswith("A1\n# déjà 5 €")


@pytest.mark.parametrize("title", ["ÿ", "BMW à l'œuvre", "\x1b[32mBoîte\x1b[0m" * 20])
def test_a_title_that_looks_binary_does_not_stop_the_reading(tmp_path, defifoo_text, title):
    (tmp_path / "a").write_bytes(f"{title}\n{defifoo_text}".encode("cp1252"))
    assert read_text(tmp_path / "a").endswith(defifoo_text)


def test_a_comment_in_an_old_code_page_does_not_stop_the_reading(tmp_path, defifoo_text):
    (tmp_path / "a").write_bytes(f"# chez Hélène\n{defifoo_text}".encode("mac_roman"))
    assert read_text(tmp_path / "a").endswith(defifoo_text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04word", "zip archive"),
        (b"{\\rtf1 game}", "rich text"),
        (b"one\ntwo\0 and more", "line 2: .* NUL"),
    ],
)
def test_what_is_not_text_is_named(tmp_path, data, cause):
    (tmp_path / "a").write_bytes(data)
    for read in (read_text, lambda path: list(read_lines(path))):
        with pytest.raises(InvalidInput, match=cause):
            read(tmp_path / "a")


@pytest.mark.parametrize(
    "read", [load_record, load_edition, read_text, lambda path: list(read_lines(path))]
)
def test_a_huge_file_is_refused_without_being_read(tmp_path, read):
    with open(tmp_path / "a", "wb") as file:
        file.write(b"x" * 10_000)
        file.truncate(200_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(InvalidInput, match="too large: the limit is"):
            read(tmp_path / "a")
        assert tracemalloc.get_traced_memory()[1] < 40_000_000
    finally:
        tracemalloc.stop()


def test_endless_blank_lines_are_refused(tmp_path):
    (tmp_path / "a").write_text("\n" * 100_001)
    with pytest.raises(InvalidInput, match="100,000 blank lines"):
        list(read_lines(tmp_path / "a"))


def test_json_as_typed():
    assert parse_json('\ufeff{\xa0"é\xa0"\u202f:\t[1, 2.5]}') == {"é\xa0": [1, 2.5]}
    assert parse_json(f'["{"[" * 99}\\"{"{" * 99}"]') == ["[" * 99 + '"' + "{" * 99]
    assert str(parse_json("[" * 64 + "9" * 100 + "]" * 64)).count("9") == 100


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 65 + "]" * 65, "the limit is 64 levels"),
        ('{"a":' * 100_000, "the limit is 64 levels"),
        ("9" * 101, "the limit is 100 characters"),
        ("0." + "1" * 101, "the limit is 100 characters"),
        ("1e999", "too large"),
        ("NaN", "not a number"),
        ('{"a": 1, "a": 2}', "'a' is given twice"),
        ('{\n"a": oops}', "line 2: not JSON: expecting value at column 6"),
        ("", "^not JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_json_gets_its_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse_json(text)


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "new" / "a"
    write_text(path, "é")
    path.chmod(0o600)
    with pytest.raises(InvalidInput, match="--overwrite"):
        write_text(path, "second")
    assert path.read_bytes() == "é".encode()
    write_text(path, "third", overwrite=True)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("third", 0o600)
    assert os.listdir(path.parent) == ["a"]


def test_what_is_new_has_the_usual_modes(tmp_path):
    (tmp_path / "usual").mkdir()
    (tmp_path / "usual" / "a").touch()
    with new_directory(tmp_path / "ours") as draft:
        write_text(draft / "a", "")
    for name in ("", "a"):
        ours, usual = (tmp_path / folder / name for folder in ("ours", "usual"))
        assert ours.stat().st_mode == usual.stat().st_mode


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    with pytest.raises(InvalidInput, match="already exists"), new_file(tmp_path / "a"):
        (tmp_path / "a").write_text("theirs")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


def test_interrupted_output_leaves_all_as_it_was(tmp_path):
    write_text(tmp_path / "a", "old")
    with suppress(KeyboardInterrupt), new_file(tmp_path / "a", overwrite=True) as file:
        file.write("half")
        raise KeyboardInterrupt
    for target in (tmp_path, tmp_path / "new"):
        with suppress(KeyboardInterrupt), new_directory(target, overwrite=True) as draft:
            write_text(draft / "a", "half")
            raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_overwriting_a_directory_removes_no_other_file(tmp_path):
    for name in ("a", "deep/b"):
        write_text(tmp_path / name, "old")
    with pytest.raises(InvalidInput, match="--overwrite"), new_directory(tmp_path):
        pass
    with new_directory(tmp_path, overwrite=True) as draft:
        for name in ("a", "deep/c"):
            write_text(draft / name, "new")
    found = {path.name: path.read_text() for path in tmp_path.rglob("*") if path.is_file()}
    assert found == {"a": "new", "b": "old", "c": "new"}


def test_an_impossible_path_is_an_error_that_names_it(tmp_path):
    write_text(tmp_path / "a", "")
    for path in (tmp_path, tmp_path / "a" / "b", tmp_path / ("x" * 999)):
        with pytest.raises(InvalidInput, match="cannot be written") as raised:
            write_text(path, "", overwrite=True)
        assert raised.value.file == str(path)


def test_any_text_stays_text_in_junit():
    text = '</testcase>]]>&"\x00\x1b\ud800\uffff'
    cases = [
        JUnitCase("passed"),
        JUnitCase(text, failure=text),
        JUnitCase("b", error="x"),
        JUnitCase("c", skipped=""),
    ]
    suite = ElementTree.fromstring(junit_xml(text, cases).encode())[0]
    assert suite[1][0].text == '</testcase>]]>&"\\x00\\x1b\\ud800\\uffff'
    assert [suite.get(n) for n in ("tests", "failures", "errors", "skipped")] == list("4111")
