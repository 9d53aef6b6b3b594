"""French is asked for, is whole, and changes nothing but words."""

import json
from string import Formatter

import polib
import pytest

from rulespec import cli
from rulespec.book.narration import joined
from rulespec.core.language import catalogue_file, ngettext, speaking, spoken
from rulespec.core.wording import Rule, Standing, worded
from rulespec.games import find_rule
from rulespec.rulebook.examples import all_examples, find_example, run_example
from rulespec.rulebook.explain import explain_move


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_a_translation_has_the_fields_of_its_english():
    for entry in polib.pofile(catalogue_file("fr")).translated_entries():
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fields(text) == fields(entry.msgid), entry.msgid


def test_french_counts_zero_as_singular_and_english_does_not():
    def points():
        return [ngettext("{count} point", "{count} points", count) for count in range(3)]

    with speaking("fr"):
        assert points() == ["0 point", "1 point", "2 points"]
        assert joined("ABC") == "A, B et C"
    assert points() == ["0 points", "1 point", "2 points"]


def test_a_rule_with_no_catalogue_keeps_its_words_even_if_ours_has_the_same():
    ours = find_rule("defifoo.stone-does-not-burn")
    theirs = Rule("mine.stone", ours.title, "Braces such as {these} stay.", Standing.RULED)
    with speaking("fr"):
        assert worded(ours).title == "La pierre ne brûle pas"
        assert worded(theirs) == theirs
        assert find_rule(ours.id).title == "Stone does not burn"


def told(worked):
    explanation = explain_move(worked.before, worked.move)
    return explanation.reasons + explanation.events


def test_a_refusal_and_what_was_found_are_french():
    with speaking("fr"):
        [reason] = told(run_example(find_example("defifoo-straw-on-straw")))
    assert reason.text == (
        "La paille ne peut aller que sur une case libre. Celle-ci porte une maison en paille."
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", ["defifoo", "forfort"])
def test_every_example_is_narrated_in_french_with_the_same_rules(game):
    for worked in map(run_example, all_examples(game)):
        if worked.before is not None:
            with speaking("fr"):
                french = told(worked)
            for english, translated in zip(told(worked), french, strict=True):
                assert translated.rules == english.rules
                assert translated.text != english.text
                assert not {"the", "and", "of", "to", "wall"} & set(translated.text.split())


@pytest.fixture
def run(capsys, monkeypatch):
    def command(*arguments):
        monkeypatch.setattr("sys.argv", ["rulespec", *map(str, arguments)])
        status = cli.run()
        assert spoken() == "en"
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return command


def test_rule_says_that_its_french_is_a_models(run):
    _, text = run("rule", "forfort.ram", "--lang", "fr")
    assert "Le bélier" in text
    assert "Édition de substitution" in text
    assert "modèle de langage" in text


def test_json_is_english_unless_asked_and_its_standing_always(run):
    english = json.loads(run("rule", "forfort.ram", "--json")[1])
    french = json.loads(run("rule", "forfort.ram", "--json", "--lang", "fr")[1])
    assert (english["title"], french["title"]) == ("The ram", "Le bélier")
    assert english["standing"] == french["standing"] == "printed"


def test_explain_refuses_in_french_with_the_same_status(run, tmp_path):
    record = tmp_path / "game.txt"
    record.write_text(run_example(find_example("defifoo-fire-on-stone")).text, encoding="utf-8")
    status, text = run("explain", record, "--lang", "fr")
    assert status == 1
    assert "Le feu ne peut pas aller sur de la pierre." in text


def test_an_unknown_language_is_refused(run):
    assert run("rule", "--lang", "de") == (
        2,
        "rulespec: there is no language 'de': choose en or fr\n",
    )


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        (["Le feu peut-il brûler la pierre ?"], "La pierre ne brûle pas"),
        (["Le feu peut-il brûler la pierre ?", "--lang", "en"], "Stone does not burn"),
        (["Le feu peut-il brûler la pierre ?", "--json"], "Stone does not burn"),
        (["Can fire burn stone?"], "Stone does not burn"),
        (["Can fire burn stone?", "--lang", "fr"], "La pierre ne brûle pas"),
    ],
)
def test_ask_answers_in_the_language_of_the_question(run, arguments, title):
    assert title in run("ask", *arguments)[1]
