"""The word lists agree with the rules, and with what was prepared from them."""

import pytest

from rulespec.games import all_rules, game_names
from rulespec.rulebook.lookup import ask, prepared, search_words, vocabulary
from rulespec.rulebook.lookup.index import FORMS
from rulespec.rulebook.lookup.matching import EVERYWHERE
from rulespec.rulebook.lookup.reading import read_question
from rulespec.rulebook.lookup.scope import signs
from rulespec.rulebook.lookup.subjects import concept_in, ways
from rulespec.rulebook.lookup.text import LANGUAGES

each_game = pytest.mark.parametrize("game", game_names())


@each_game
def test_no_id_is_missing_or_dangling(game):
    listed = {f"{game}.{name}" for name in vocabulary.questions(game)}
    assert listed == {rule.id for rule in all_rules(game)}
    assert vocabulary.subjects(game).keys() == vocabulary.questions(game).keys()


@each_game
def test_a_subject_is_made_of_concepts(game):
    concepts = {*vocabulary.glossary(), *vocabulary.glossary(game)}
    for name, subject in vocabulary.subjects(game).items():
        used = {concept_in(x) for way in ways(subject) for either in way for x in either}
        assert used, name
        assert used <= concepts, name


@each_game
def test_every_rule_is_asked_about_in_several_ways_in_both_languages(game):
    for name, asked in vocabulary.questions(game).items():
        assert set(asked) == set(LANGUAGES), name
        assert all(len(set(questions)) >= 3 for questions in asked.values()), name


@pytest.mark.parametrize("game", [None, *game_names()])
def test_every_concept_has_words_in_both_languages(game):
    for concept, lists in vocabulary.glossary(game).items():
        assert set(lists) == set(LANGUAGES), concept
        assert all(lists.values()), concept
        assert all(word == word.lower() for words in lists.values() for word in words), concept


def test_the_concepts_that_the_code_names_exist():
    concepts = {each for game in (None, *game_names()) for each in vocabulary.glossary(game)}
    assert FORMS | EVERYWHERE | {"goal"} <= concepts
    assert all("name" in vocabulary.pieces(game) for game in game_names())


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Défifoo's prepared file, as a build would write it, but outside the checkout."""
    monkeypatch.setattr(prepared, "path", lambda game: tmp_path / "prepared.json")
    prepared.path("defifoo").write_text(prepared.file_text("defifoo"), encoding="utf-8")
    return prepared.path("defifoo")


def test_what_was_prepared_is_what_would_be_read_afresh(stored):
    ready = prepared.load("defifoo")
    for rule in all_rules("defifoo"):
        assert all(text in ready[language] for text, language in prepared.phrasings(rule))
        assert list(prepared.read_phrasings(rule, ready)) == list(prepared.read_phrasings(rule, {}))


@pytest.mark.parametrize("fault", ["missing", "cut short", "other word lists", "other code"])
def test_a_missing_or_stale_prepared_file_is_not_used(stored, monkeypatch, fault):
    assert prepared.load("defifoo")
    if fault == "missing":
        stored.unlink()
    elif fault == "cut short":
        stored.write_bytes(stored.read_bytes()[:100])
    elif fault == "other word lists":
        monkeypatch.setattr(vocabulary, "everyday", lambda: {"filler": {"en": ["wall"]}})
    else:
        stored.with_name("reading.py").write_text("changed = True")
        monkeypatch.setattr(prepared, "__file__", str(stored))
    assert prepared.load("defifoo") == {}


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_a_rule_is_found_by_its_title(rule):
    assert rule in ask(rule.title, rule.game)


@each_game
def test_no_sign_of_another_subject_turns_away_a_listed_question(game):
    lists = (each for asked in vocabulary.questions(game).values() for each in asked.values())
    questions = (question for each in lists for question in each)
    assert [each for each in questions if signs(read_question(each)).keys() - {"hint"}] == []


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("defifoo.straw-placement", {"paille", "hay"}),
        ("defifoo.lightning", {"foudre", "éclair", "bolt"}),
        ("forfort.ram", {"bélier", "battering"}),
        ("forfort.build", {"muraille", "rampart"}),
        ("forfort.open-discards", {"défausse", "graveyard"}),
    ],
)
def test_search_words_are_everyday_and_french(id, words):
    assert words <= set(search_words(id))
    assert not {"the", "le"} & set(search_words(id))
