import json

import pytest

from rulespec.games import all_rules, find_rule
from rulespec.rulebook.examples import examples_for


def test_every_rule_is_shown_with_its_standing_and_an_example(cli):
    for rule in all_rules():
        status, out, _ = cli("rule", rule.id)
        shown = " ".join(out.split())
        assert status == 0
        assert (
            f"[{rule.id}] {rule.text} Standing: {rule.standing} ({rule.standing.meaning})" in shown
        )
        if rule.function is None:
            assert "lives only at the table" in shown
        else:
            assert any(f"Example: {each.caption}" in shown for each in examples_for(rule.id))
            assert ("Stand-in edition" in shown) == (rule.game == "forfort")


@pytest.mark.parametrize("game", [None, "defifoo", "Forfort", "Défifoo Orange"])
def test_the_list(cli, game):
    arguments = ["rule", game] if game else ["rule"]
    expected = sorted((rule.id, str(rule.standing)) for rule in all_rules(game))
    lines = cli(*arguments)[1].partition("\n\n")[0].splitlines()
    assert [tuple(line.split()[:2]) for line in lines] == expected
    listed = json.loads(cli(*arguments, "--json")[1])["rules"]
    assert [(each["id"], each["standing"]) for each in listed] == expected


def test_json(cli):
    rule = find_rule("forfort.hit")
    shown = json.loads(cli("rule", rule.id, "--json")[1])
    by_default = [each.caption for each in examples_for(rule.id) if not each.options]
    assert shown == {
        "id": rule.id,
        "title": rule.title,
        "text": rule.text,
        "standing": "inferred",
        "option": "hit",
        "example": by_default[0],
    }


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("forfort.watchtowr", "did you mean 'forfort.watchtower'?"),
        ("forfrot.ram", "did you mean 'forfort.ram'?"),
        ("defifoo.ram", "did you mean 'forfort.ram'?"),
        ("ram", "did you mean 'forfort.ram'?"),
        ("players", "did you mean 'defifoo.players' or 'forfort.players'?"),
        ("forfrot", "did you mean 'forfort'?"),
        ("forfort.zzz", "`rulespec rule` lists the ids"),
        ("", "`rulespec rule` lists the ids"),
        pytest.param("\x1b" * 10**5, "`rulespec rule` lists the ids", id="escapes"),
    ],
)
def test_a_wrong_id_gets_advice(cli, typed, advice):
    status, out, complaint = cli("rule", typed)
    assert (status, out) == (2, "")
    assert advice in complaint
    assert len(complaint) < 400
