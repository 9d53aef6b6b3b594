"""The words by which a plain text search should find a rule."""

from rulespec.games import find_rule
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.reading import translator
from rulespec.rulebook.lookup.text import LANGUAGES, words


def search_words(rule_id: str) -> tuple[str, ...]:
    """A rule's everyday and French words: single words, in lower case, with their accents.

    They are the words of the questions about it, and the synonyms of the words of its title.
    """
    rule = find_rule(rule_id)
    asked = vocabulary.questions_on(rule)
    texts = [question for questions in asked.values() for question in questions]
    glossaries = (vocabulary.glossary(), vocabulary.glossary(rule.game))
    for _, concepts in translator(rule.game).read(words(rule.title), "en"):
        for concept in concepts or ():
            for glossary in glossaries:
                for synonyms in glossary.get(concept, {}).values():
                    texts += [synonym for synonym in synonyms if " " not in synonym]
    filler = vocabulary.everyday()["filler"]
    found = {word for text in texts for word in words(text)}
    return tuple(sorted(found.difference(*(filler[language] for language in LANGUAGES))))
