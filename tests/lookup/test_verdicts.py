"""Yes or no: right when it is given, and withheld when part of the question was not read."""

import json
from itertools import product
from typing import get_args

import pytest

from rulespec import find_game
from rulespec.book.lookup import Pair, Relation
from rulespec.defifoo.book import trials as defifoo_trials
from rulespec.forfort.book import trials as forfort_trials
from rulespec.rulebook.lookup.answers import look_up
from rulespec.rulebook.lookup.verdicts import tried


def answer(question):
    found = look_up(question)
    if found.verdict is None:
        return None
    assert found.rules[0] == found.verdict.rule
    return f"{'yes' if found.verdict.is_yes else 'no'} {found.verdict.rule.id.partition('.')[2]}"


ANSWERED = {
    "Peut-on poser une maison en bois sur une maison en paille ?": "yes wood-placement",
    "Peut-on poser une maison en paille sur une maison en bois ?": "no straw-placement",
    "Sur une maison en paille, peut-on poser du bois ?": "yes wood-placement",
    "la paille peut-elle être recouverte par du bois ?": "yes wood-placement",
    "Peut-on poser sur une maison en paille une maison en bois ?": "yes wood-placement",
    "can a ram hit a wall with a watchtower": "no watchtower",
    "can I cover wood with straw": "no straw-placement",
    "can straw be covered by wood": "yes wood-placement",
    "can fier go on stone": "no stone-does-not-burn",
    "la pierre brûle-t-elle ?": "no stone-does-not-burn",
    "can wood be burnt": "yes fire",
    "can I burn my own straw house": "yes colour-never-matters",
    "can I play fire on an empty space": "no fire-needs-a-house",
    "in Défifoo, can stone go on a burnt space?": "no burnt-space",
    "does stone stop lightning": "no lightning",
    "does a watchtower stop an army": "yes watchtower-stops-army",
    "is an army stopped by a watchtower": "yes watchtower-stops-army",
    "une armée peut-elle traverser une tour de guet ?": "no watchtower-stops-army",
    "does a wall stop an army": "no march",
    "does an army block an army": "yes army-blocks-army",
    "can I put an army on a wall": "no army-enters-empty",
    "can I build a wall on an army": "no no-building-on-army",
    "can I build a wall on my camp": "yes build",
    "can I put a camp on a wall": "no drawbridge-location",
    "can a trebuchet hit a watchtower": "no watchtower",
    "can the trebuchet's power hit a watchtower": "yes trebuchet-power-beats-watchtower",
    "can the ram's power hit a watchtower": "no watchtower",
    "can a trebuchet hit the dungeon": "yes trebuchet-dungeon",
    "can a trebuchet 3 hit the dungeon": "no trebuchet-range",
    "can a trebuchet hit an army": "no army-is-no-target",
    "can a ram hit the dungeon": "no ram-range",
    "can I ram my own wall": "no anyone-may-attack",
    "can his ram hit my own wall": "yes ram",
    "can my ram hit your wall": "yes ram",
    "can he hit his own wall with a ram": "no anyone-may-attack",
    "can a player hit his own wall with a ram": "no anyone-may-attack",
    "can someone hit my own wall with a ram": "yes ram",
    "il peut attaquer mon propre mur avec un bélier ?": "yes ram",
    "can I ram your wall": "yes ram",
    "can you ram my wall": "yes ram",
    "can you ram your own wall": "no anyone-may-attack",
    "can I attack your dungeon with a trebuchet": "yes trebuchet-dungeon",
    "does your watchtower stop my army": "yes watchtower-stops-army",
    "can I hit another player's own wall with a ram": "yes ram",
    "puis-je attaquer mon propre mur avec un bélier": "no anyone-may-attack",
    "can I put wood over straw": "yes wood-placement",
    "can a siege tower hit a wall": "no siege",
    "does a watchtower stop a siege tower": "no siege",
}


@pytest.mark.parametrize("question", ANSWERED)
def test_the_answer_and_the_rule_that_decides(question):
    assert answer(question) == ANSWERED[question]


@pytest.mark.parametrize(
    "question",
    [
        "can't wood go on straw",
        "cnat wood go on straw",
        "can wood not go on straw",
        "le bois ne peut pas aller sur la paille ?",
        "is it forbidden to put wood on straw",
        "can wood only go on straw",
        "must wood go on straw",
        "why can wood go on straw",
        "can wood go on straw or stone",
        "can wood go under straw",
        "can wood go on straw that is face down",
        "can wood go on straw in the same round",
        "can fire go on stone with misplaced-card: wasted",
        "can wood go on straw 🚫",
        "can wood go on straw" + " " * 1000 + "twice",
        "can wood go on a house",
        "paille recouverte de bois ?",
        "does wood beat straw",
        "does fire burn?",
        "can I use stone against fire",
        "can wood go on straw in the end",
        "can wood go on straw end",
        "can stone go on stone in Forfort",
        "can an army go on a wall",
        "can I play an army on an army",
        "can an army attack with a ram",
        "can a ram hit a wall in the second line",
        "can a ram hit a wall behind a watchtower",
        "can three trebuchets hit the dungeon",
        "can a siege tower destroy the dungeon",
        "does a siege tower work against a watchtower",
        "can I build a wall on his camp",
        "can I build my wall on your camp",
        "can a player hit their wall with a ram",
        "can a ram hit his own wall",
        "can a trebuchet shoot over a watchtower",
        "le trébuchet peut-il tirer par-dessus un mur",
        "peut-on attaquer son mur avec un bélier",
        "My brother had stone there. Can wood go on straw?",
    ],
    ids=lambda question: ascii(question[:50]),
)
def test_a_question_that_was_not_wholly_read_gets_no_yes_or_no(question):
    assert answer(question) is None


def test_a_yes_is_not_followed_by_a_rule_for_the_other_card():
    assert "defifoo.straw-placement" not in [x.id for x in look_up("bois sur paille ?").rules]


def test_every_card_on_every_card():
    allowed = {"straw": "", "wood": "straw", "stone": "straw wood", "fire": "straw wood"}
    allowed["lightning"] = "straw wood stone fire"
    for card, top in product(allowed, allowed["lightning"].split()):
        assert answer(f"can {card} go on {top}").startswith("yes") == (top in allowed[card])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "trial", "pieces"),
    [
        ("defifoo", defifoo_trials.trial, {*defifoo_trials._CARDS, *defifoo_trials._TOPS}),
        ("forfort", forfort_trials.trial, forfort_trials._PIECES),
    ],
)
def test_every_trial_can_be_played_and_fails_for_no_incidental_reason(game, trial, pieces):
    pairs = product(pieces, get_args(Relation), pieces, (True, False, None))
    trials = {each.script: each for pair in pairs if (each := trial(Pair(*pair)))}
    assert len(trials) > 40
    for each in trials.values():
        verdict = tried(each, find_game(game))
        incidental = {"card-from-hand", "follow-the-arrows", "wall-shape", "your-turn"}
        assert verdict.rule.id.partition(".")[2] not in {*incidental, "power-must-wait"}, each
        assert "{" not in verdict.assumed()


def test_the_command_gives_the_answer_the_rule_and_the_position(cli):
    out = " ".join(cli("ask", "can fier go on stone")[1].split())
    position = "In an earlier round P1 played a stone house on A1. P2 now plays a fire there."
    assert out.startswith(f"No, by the rule “Stone does not burn”. The position tried: {position}")
    assert json.loads(cli("ask", "--json", "can fier go on stone")[1])["verdict"] == {
        "answer": "no",
        "rule": "defifoo.stone-does-not-burn",
        "assumed": f"{position} The options are the default ones.",
    }
    assert cli("ask", "Peut-on poser du bois sur de la paille ?")[1].startswith("Oui")


HOUSE_RULES = """
from rulespec.house_rules import replace_rule

@replace_rule("defifoo.stone-does-not-burn", "Fire burns stone", "Any house burns.")
def fire_burns_stone(top):
    return True

@replace_rule("defifoo.wood-placement", "Wood needs room", "Only a free space.", refusal="no room")
def wood_needs_room(top):
    return top is None
"""


def test_house_rules_change_the_answer(cli, tmp_path):
    (tmp_path / "hot.py").write_text(HOUSE_RULES)

    def verdict(question):
        out = cli("ask", "--json", "--house-rules", str(tmp_path / "hot.py"), question)[1]
        return json.loads(out)["verdict"]

    assert verdict("can fire go on stone")["answer"] == "yes"
    refused = verdict("can wood go on straw")
    assert refused["answer"] == "no"
    assert "wood-needs-room" in refused["rule"]
