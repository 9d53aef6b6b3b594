"""Whether a question speaks of what a rule is about, as a game's `subjects.toml` says it."""

from collections.abc import Collection, Iterator, Sequence, Set
from itertools import pairwise

Way = list[list[str]]
"""One way to name a subject: a concept from each of these lists."""

_ONTO = {"on", "cover", "beat"}
_PASSED_OVER = {"house", "card", "place", "play", "build", "one", "enemy", "own", "several", "not"}


def ways(subject: str) -> list[Way]:
    return [[each.split("|") for each in way.split()] for way in subject.split(",") if way.strip()]


def roles(sentence: Sequence[tuple[str, str]], pieces: Collection[str]) -> Iterator[str]:
    """What grammar adds: "wood on straw" has `wood>` and `>straw`, and "Armies" has `army+`."""
    terms = [term for term, _ in sentence]
    for term, written in sentence:
        if term in pieces and (written.endswith("s") or terms.count(term) > 1):
            yield f"{term}+"
    kept = [each for each in terms if each not in _PASSED_OVER and not each.startswith("~")]
    for before, after in pairwise(kept):
        if before in pieces and after in _ONTO:
            yield f"{before}>"
        elif before in _ONTO and after in pieces:
            yield f">{after}"


def concept_in(role: str) -> str:
    return role.strip(">+")


def accounted_for(subject: Sequence[Way], spoken_of: Set[str]) -> set[str]:
    """The concepts of a question that go to name the subject, in any way that is whole."""
    whole = (way for way in subject if not any(map(spoken_of.isdisjoint, way)))
    return {concept_in(x) for way in whole for either in way for x in either if x in spoken_of}
