"""From words to concepts, so that "hut", "house" and "cabane" are one term."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulespec.rulebook.lookup.text import LANGUAGES, fold, stem, words
from rulespec.rulebook.lookup.vocabulary import Lists

Concepts = tuple[str, ...]

_PARTICLES = {"over", "back", "up", "down", "out", "off", "away", "aside", "around"}
_OBJECT_STARTS = {"it", "them", "him", "her", "me", "the", "a", "an", "my", "his", "their", "our"}


class Lexicon:
    """The words and phrases of one language. Of several glossaries, the later ones win."""

    def __init__(self, language: str, glossaries: Sequence[Lists]) -> None:
        self.language = language
        entries: dict[str, Concepts] = {}
        for glossary in glossaries:
            found: defaultdict[str, Concepts] = defaultdict(tuple)
            for concept, lists in glossary.items():
                for entry in lists.get(language, ()):
                    found[entry] += (concept,)
            entries |= found

        self.words: dict[str, Concepts] = {}
        self._phrases: defaultdict[str, list[tuple[list[str], Concepts]]] = defaultdict(list)
        for entry, concepts in entries.items():
            first, *rest = (entry,) if entry.isalnum() else words(entry)
            if rest:
                self._phrases[fold(first)[:3]].append(([first, *rest], concepts))
            else:
                self.words[first] = concepts
        for phrases in self._phrases.values():
            phrases.sort(key=lambda phrase: -len(phrase[0]))

        # Stemming every word would add 0.2 s to each start, so it waits for a near miss.
        self._by_start: defaultdict[str, list[str]] = defaultdict(list)
        for word, concepts in list(self.words.items()):
            self.words.setdefault(fold(word), concepts)
            self._by_start[fold(word)[:4]].append(word)

    def concepts(self, word: str) -> Concepts | None:
        return self.words.get(word) or self.words.get(fold(word)) or self.inflected(word)

    def inflected(self, word: str) -> Concepts | None:
        """The concepts of a listed word that this one is a form of."""
        plain = fold(word)
        # By its stem alone, "maisons" would be a form of "mais".
        if word.endswith("s") and len(word) > 4 and (singular := self.words.get(word[:-1])):
            return singular
        near = [
            listed for size in (4, 3) for listed in self._by_start.get(plain[:size], ())
        ] + self._by_start.get(plain[:3] + "e", [])
        for listed in near:
            if self._is_form(plain, listed):
                return self.words[listed]
        return None

    def _is_form(self, word: str, listed: str) -> bool:
        root = stem(listed, self.language)
        if self.language == "fr" and word in (root + "ent", root + "ons"):
            return True
        return word.startswith(root[:-1]) and stem(word, self.language) == root

    def phrase(self, text: Sequence[str], at: int) -> tuple[int, Concepts] | None:
        """The length and concepts of the longest phrase that starts at this word."""
        for phrase, concepts in self._phrases.get(fold(text[at])[:3], ()):
            there = text[at : at + len(phrase)]
            if len(there) == len(phrase) and all(map(self._fits, there, phrase)):
                return len(phrase), concepts
        return None

    def _fits(self, word: str, listed: str) -> bool:
        if word == listed:
            return True
        word, listed = fold(word), fold(listed)
        if self.language == "fr" or len(listed) < 3:
            # By their stems "de piocher" (to draw) would be taken for "de pioche" (of the pile).
            return word == listed or (len(listed) > 3 and word == listed + "s")
        return word[:3] == listed[:3] and stem(word, "en") == stem(listed, "en")

    def rejoined(self, text: Sequence[str]) -> list[str]:
        """The text with split verbs made whole: "turn the cards over" is "turn over the cards"."""
        whole = list(text)
        for at, verb in enumerate(whole[:-2]):
            if whole[at + 1] in _OBJECT_STARTS and verb not in ("is", "s"):
                for end in range(at + 2, min(at + 5, len(whole))):
                    if whole[end] in _PARTICLES and self.phrase([verb, whole[end]], 0):
                        whole.insert(at + 1, whole.pop(end))
                        break
        return whole

    def phrase_words(self) -> Iterator[str]:
        for phrases in self._phrases.values():
            for phrase, _ in phrases:
                yield from phrase


class Translator:
    """Both languages, since a question in one often borrows from the other."""

    def __init__(self, glossaries: Sequence[Lists]) -> None:
        self.lexicons = {language: Lexicon(language, glossaries) for language in LANGUAGES}

    def concepts(self, word: str, language: str) -> Concepts | None:
        """What a word stands for, or None if no glossary has it."""
        if found := self.lexicons[language].concepts(word):
            return found
        for other in self.lexicons.values():
            if found := other.words.get(word) or other.words.get(word.removesuffix("s")):
                return found
        return None

    def read(self, text: Sequence[str], language: str) -> Iterator[tuple[str, Concepts | None]]:
        """Each word or phrase of a text, with its concepts."""
        text = self.lexicons[language].rejoined(text)
        at = 0
        while at < len(text):
            found = self.lexicons[language].phrase(text, at)
            size, concepts = found or (1, self.concepts(text[at], language))
            yield " ".join(text[at : at + size]), concepts
            at += size
