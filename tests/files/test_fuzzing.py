"""Whatever a parser is given, it refuses briefly or gives a value that reads back the same."""

import json
import re
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulespec import InvalidInput, Record, forfort, load_record, read_record, write_record
from rulespec.files import parse_json
from rulespec.forfort.editions.reading import read_edition
from rulespec.forfort.editions.writing import write_edition

TESTS = Path(__file__).parents[1]
RECORDS = [
    (TESTS / "files/samples" / n).read_text() for n in ("defifoo-3.txt", "forfort-six-turns.txt")
]
EDITIONS = [path.read_text() for path in sorted((TESTS / "editions").glob("*.toml"))]
ODD = [*"\n\r\t\0:#@/+=.,-\"'[]{}\\²٣İ\ud800\ufeff\x85", "", "0", "-1", "9" * 5000, "1e999", "nan"]
ODD += ["[[a]]", "{}", "[]", "true", "1979-05-27", '"""', "game", "P0", "P3:", "edition: x\n"]


@st.composite
def damaged(draw, texts):
    tokens = re.findall(r"\w+|\W", draw(st.sampled_from(texts)))
    other = st.sampled_from(ODD) | st.sampled_from(tokens) | st.text(max_size=4)
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        start = random.randrange(len(tokens))
        tokens[start : start + random.choice([0, 1, 1, 3])] = [draw(other)]
    return "".join(tokens)


def read_or_refused(read, text):
    try:
        return read(text)
    except InvalidInput as error:
        message = str(error)
    assert len(message) < 1000
    assert message.isprintable()
    return None


def check_record(text):
    if record := read_or_refused(read_record, text):
        assert read_record(write_record(record)) == record


def check_edition(text):
    if edition := read_or_refused(read_edition, text):
        assert read_edition(write_edition(edition)) == edition


def check_json(text):
    value = read_or_refused(parse_json, text)
    assert parse_json(json.dumps(value)) == value


PARSERS = {
    "record": (check_record, RECORDS),
    "edition": (check_edition, EDITIONS),
    "json": (check_json, ['{"a": [1, -2.5e3, null, {"b": "\\u00e9\\""}],\n"c": true}']),
}


@pytest.mark.parametrize("examples", [100, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("parser", PARSERS)
def test_damaged_text(parser, examples):
    check, texts = PARSERS[parser]
    settings(max_examples=examples)(given(damaged(texts))(check))()


@settings(suppress_health_check=list(HealthCheck))
@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"game: defifoo\n"]), st.binary())
def test_any_bytes_are_refused_with_the_files_name(tmp_path, start, rest):
    (tmp_path / "a").write_bytes(start + rest)
    with pytest.raises(InvalidInput) as raised:
        load_record(tmp_path / "a")
    assert raised.value.file == str(tmp_path / "a")


@given(st.text(max_size=8) | st.text(' a:,."#-é\u200b', max_size=5))
def test_any_accepted_name_survives_a_header(name):
    edition = evolve(forfort.STAND_IN_EDITION, name=name)
    if setup := read_or_refused(lambda each: forfort.new_setup(seed=1, edition=each), edition):
        assert read_record(write_record(Record(setup)), edition).setup == setup
