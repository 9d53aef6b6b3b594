"""Whatever is made under house rules says so, and needs them."""

import json
from pathlib import Path

import pytest

from rulespec import InvalidInput, Record, find_game, read_record, write_record

FILES = Path(__file__).parent / "files"
HOT, OWN = (("--house-rules", FILES / f"{name}.py") for name in ("hot", "own"))


def test_a_record_needs_its_own_house_rules(variants):
    hot, setup = variants["hot"], find_game("defifoo").new_setup(seed=1)
    text, plain = (write_record(Record(setup, game=game)) for game in (hot, None))
    assert f"house-rules: {hot.house_rules}\n" in text
    assert "house" not in plain
    assert read_record(text, game=hot).game is hot
    assert read_record(text, game=hot) == Record(setup, game=hot) != read_record(plain)
    above = f"house-rules: {hot.house_rules}\n{plain}"
    for record in (text, above):
        for game in (None, hot.standard, variants["own"]):
            with pytest.raises(InvalidInput, match=f"needs the house rules {hot.house_rules}"):
                read_record(record, game=game)
    with pytest.raises(InvalidInput, match=f"add the line 'house-rules: {hot.house_rules}'"):
        read_record(plain, game=hot)
    assert read_record(f"House rules: none tonight\n{plain}") == read_record(plain)


def test_simulate_replay_explain_and_rule(cli, variants, tmp_path):
    record, stamp = tmp_path / "game.txt", str(variants["hot"].house_rules)
    before = cli("simulate", "defifoo", "--players", 4)
    assert stamp in cli("simulate", "defifoo", "--players", 4, "--out", record, *HOT)[1]
    for command in ("replay", "explain"):
        status, out, _ = cli(command, record, *HOT)
        assert (status, stamp in out) == (0, True)
        lines = cli(command, record, "--json", *HOT)[1].splitlines()
        assert {json.loads(line)["house_rules"] for line in lines} == {stamp}
        for others in ((), OWN):
            status, out, err = cli(command, record, *others)
            assert (status, out) == (2, "")
            assert "pass their file with --house-rules" in err
    shown = json.loads(cli("rule", "defifoo.stone-does-not-burn", "--json", *HOT)[1])
    assert (shown["title"], shown["standing"]) == ("Fire burns stone", "house")
    assert "stone-does-not-burn  " not in cli("rule", *HOT)[1]
    assert cli("simulate", "defifoo", "--players", 4) == before


def test_ask_answers_with_house_rules(cli, variants):
    def ids(*arguments):
        return [each["id"] for each in json.loads(cli("ask", "--json", *arguments)[1])["answers"]]

    assert ids("does stone burn?", *HOT)[0] == "defifoo.house.fire-burns-stone"
    assert ids("does stone burn?")[0] == "defifoo.stone-does-not-burn"
    assert "Never on your own house" in cli("ask", "can I burn my own hut?", *OWN)[1]
    (added,) = json.loads(cli("ask", "--json", "can I burn my own hut?", *OWN)[1])["added_checks"]
    assert added["id"] == "defifoo.house.not-your-own"
    assert variants["hot"].house_rules.notice in cli("ask", "does stone burn?", *HOT)[1]
