import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulespec.core.errors import InvalidInput
from rulespec.games import find_rule
from rulespec.rulebook.examples import examples_for
from rulespec.rulebook.lookup import ask
from rulespec.rulebook.lookup.reading import read_question


@pytest.mark.parametrize(
    ("question", "id"),
    [
        ("can I burn my own hut?", "defifoo.colour-never-matters"),
        ("CAN I BURN MY OWN HUT", "defifoo.colour-never-matters"),
        ("can my obnoxious uncle Gustav burn a stone house", "defifoo.stone-does-not-burn"),
        ("dose a wachtower stop an amry", "forfort.watchtower-stops-army"),
        ("can I take my card back before the timer ends", "defifoo.placed-card-stays"),
        ("can wood go on straw", "defifoo.wood-placement"),
        ("can straw go on wood", "defifoo.straw-placement"),
        ("à quoi sert le bélier ?", "forfort.ram"),
        ("a quoi sert le belier", "forfort.ram"),
        ("a\u0300 quoi sert le be\u0301lier", "forfort.ram"),
        ("what does the maçon do", "forfort.mason"),
        ("how many players in Défifoo Orange", "defifoo.players"),
        ("how many players in forfrot", "forfort.players"),
        ("in Forfort, is there a limit to stacking walls as in Jenga", "forfort.fort"),
        ("what is Forfort?", "forfort.complete-fort"),
        ("can Zebulon burn stone", "defifoo.stone-does-not-burn"),
        ("can my pesky army zigzag", "forfort.army-heading"),
        ("can I fire the catapult at his deck", "forfort.trebuchet-dungeon"),
        ("j'ai le droit d'attaquer mon fort ?", "forfort.anyone-may-attack"),
        ("un mur droit dans un coin ?", "forfort.wall-shape"),
        ("can powers chain", "forfort.chained-powers"),
        ("can we chain games", "defifoo.series"),
        ("army watchtowr", "forfort.watchtower-stops-army"),
        ("does wood beat stone", "defifoo.wood-placement"),
        ("voir les maisons que j'ai en main ?", "defifoo.secret"),
        (
            "We bought pizza and my son lost a tooth. It drove us up the wall for forty minutes. "
            "Can I burn my own hut?",
            "defifoo.colour-never-matters",
        ),
        ("I used my mason. Then I used a drawbridge. What does the ram do?", "forfort.ram"),
    ],
)
def test_the_best_answer(question, id):
    assert ask(question)[0].id == id


def test_a_question_in_words_that_many_rules_share_has_its_rule_among_the_answers():
    assert "forfort.invade" in [rule.id for rule in ask("can two armys be in one fort")]


@pytest.mark.parametrize(
    ("question", "ids"),
    [
        ("how many players?", {"defifoo.players", "forfort.players"}),
        ("what if my deck is empty", {"defifoo.empty-pile", "forfort.out"}),
        ("on commence avec combien de cartes", {"defifoo.deal", "forfort.deal"}),
    ],
)
def test_a_question_that_fits_both_games_gets_both_answers(question, ids):
    assert ids <= {rule.id for rule in ask(question)}
    for game in ("defifoo", "forfort"):
        assert {rule.game for rule in ask(question, game)} == {game}
        assert {rule.game for rule in ask(f"{game}: {question}")} == {game}


@pytest.mark.parametrize(
    "question",
    [
        "how much does forfort cost",
        "what is the best strategy with the trebuchet",
        "quel temps fait-il demain",
        "how many cards do you start with in uno",
        "how much wood for a settlement",
        "can I stack a +2 on a +4",
        "how many cards do I draw in Zorblax",
        "combien vaut le valet d'atout",
        "can I burn a house in forfort",
        "how do I feed my army",
        "can giraffes destroy stone",
        "does the kraken destroy walls",
        "can we talk during the game",
        "how many armies for Asia",
        "on a le droit ?",
    ],
)
def test_it_declines(question):
    assert ask(question) == ()


def test_it_declines_a_question_on_a_game_that_was_ruled_out():
    assert ask("how many players in forfort", "defifoo") == ()


@pytest.mark.parametrize(
    ("typed", "read"),
    [("hoise", "house"), ("huose", "house"), ("horse", "horse"), ("stonewall", "stone wall")],
)
def test_only_likely_slips_are_mended(typed, read):
    assert " ".join(read_question(f"the {typed}").words[1:]) == read


@given(
    st.text()
    | st.lists(st.sampled_from(["in", "a", "wall", "up", "é", "'", "İ", " "])).map("".join)
)
def test_any_text_gets_at_most_three_different_rules(text):
    answers = ask(text)
    assert len(set(answers)) == len(answers) <= 3


def test_a_question_must_be_text():
    with pytest.raises(InvalidInput, match="question"):
        ask(None)


def test_json_is_one_object_with_exactly_the_promised_keys(cli):
    status, out, _ = cli("ask", "--json", "can I burn my own hut?")
    answers = [
        {"id": rule.id, "title": rule.title, "text": rule.text, "standing": rule.standing.value}
        for rule in ask("can I burn my own hut?")
    ]
    assert answers
    assert (status, json.loads(out)) == (0, {"answers": answers})


@pytest.mark.parametrize(
    "question",
    [
        "",
        " ",
        "???",
        "\x1b[2J\udcff",
        "🔥",
        "x" * 10**6,
        "\ufdfa" * 10**4,
        "who is the king of Spain",
    ],
    ids=lambda question: ascii(question[:12]),
)
def test_declining_is_no_error(cli, question):
    assert cli("ask", "--json", question) == (0, '{"answers": []}\n', "")
    status, out, _ = cli("ask", question)
    assert status == 0
    assert "do not seem to answer" in out


def test_quotes_are_optional(cli):
    assert cli("ask", "what", "does", "fire", "do") == cli("ask", "what does fire do")


def test_each_answer_shows_its_standing_and_an_example(cli):
    out = " ".join(cli("ask", "can powers chain")[1].split())
    ruling = find_rule("forfort.chained-powers")
    assert f"{ruling.text} Standing: ruled (the publisher's rulebook is silent" in out
    assert examples_for(ruling.id)[0].caption in out
    assert out.count("Standing:") == out.count("Example:") == len(ask("can powers chain"))
    assert "Stand-in edition" in out


def test_the_game_option(cli):
    out = cli("ask", "--game", "Défifoo", "--json", "how many players")[1]
    assert {each["id"].split(".")[0] for each in json.loads(out)["answers"]} == {"defifoo"}
    status, _, complaint = cli("ask", "--game", "forfrot", "how many players")
    assert status == 2
    assert "did you mean 'forfort'" in complaint


def test_asking_loads_nothing_heavy():
    code = (
        "import sys; from rulespec.cli import run; run(['ask', 'what does the ram do']);"
        "sys.exit(', '.join({'z3', 'sphinx', 'hypothesis', 'rapidfuzz'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
