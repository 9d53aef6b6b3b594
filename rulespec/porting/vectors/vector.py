"""A vector is a question with its answer, one JSON object a line."""

from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.rules import rules_of
from rulespec.core.tracing import trace
from rulespec.files import in_file
from rulespec.notation.header import at_line
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import FORMAT, expect_format
from rulespec.porting.codec.json_lines import json_objects
from rulespec.porting.protocol.compare import disagreement
from rulespec.porting.protocol.messages import (
    Question,
    ask,
    read_answer,
    read_question,
    write_values,
)
from rulespec.porting.protocol.operations import Values
from rulespec.rulebook.examples import all_examples


@frozen(eq=False, slots=False)
class Vector:
    """`written` is its line, if it was read from a file: that answer is then the one expected."""

    question: Question
    sources: tuple[str, ...] = ()
    written: dict[str, Any] | None = None

    @property
    def id(self) -> str:
        return self.question.id

    @cached_property
    def expected(self) -> Values:
        if self.written is None:
            return self.question.answer()
        return read_answer(self.question, self.written["expect"])

    @cached_property
    def expect(self) -> dict[str, Any]:
        return write_values(self.question.codec, self.expected)

    @cached_property
    def shows(self) -> tuple[str, ...]:
        """The rules that it is the rulebook's example of, the main one first."""
        examples = _examples(self.question.codec.game.name)
        shown = tuple(id for source in self.sources for id in examples.get(source, ()))
        if shown and self.question.op in ("apply", "legal", "outcome"):
            # An example of a move gives two vectors, and each runs only some of its rules.
            ran = exercised(self.question)
            return tuple(id for id in shown if id in ran)
        return shown

    @cached_property
    def rules(self) -> tuple[str, ...]:
        return tuple(sorted(exercised(self.question) | set(self.shows)))

    def line(self) -> str:
        about = {"id": self.id, "format": FORMAT, "sources": self.sources, "rules": self.rules}
        return json_values.compact(
            about
            | self.question.codec.stamp()
            | {"request": self.question.request, "expect": self.expect}
        )


@cache
def _examples(game: str) -> dict[str, tuple[str, ...]]:
    return {f"example {each.id}": each.rules for each in all_examples(game)}


def exercised(question: Question) -> set[str]:
    """The rules whose functions run when the reference answers."""
    codec, given = question.codec, question.given
    if question.op == "edition":
        built_in = question.answer()["edition"] is codec.porting.edition
        made = {rule.id for function in codec.porting.edition_rules for rule in rules_of(function)}
        return made if built_in else set()
    if question.op not in ("legal", "perft"):
        return set(trace(question.answer).rule_ids)
    # Listing goes through caches, so the one definition of legality is traced instead.
    game, state = codec.game, given["state"]
    rules = set(trace(game.to_move, state).rule_ids)
    for move in one_of_each_kind(sorted(game.legal_moves(state), key=str)):
        if given.get("depth", 1) > 1:
            rules |= exercised(ask(codec, "apply", state=state, move=move))
        else:
            rules |= set(trace(game.broken_rules, state, move).rule_ids)
    return rules


def kind_of(move: Any) -> tuple[str, ...]:
    """The words of a move that say what sort it is: not its seats, places or symbols on cards."""
    words = str(move).split()[1:]
    return tuple(word.partition(":")[0] for word in words if word.islower())


def one_of_each_kind(moves: list[Any]) -> list[Any]:
    return list({kind_of(move): move for move in moves}.values())


def vector_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(each for each in path.rglob("*.jsonl") if each.is_file())
    if not files:
        raise InvalidInput("holds no vectors (.jsonl files)", file=str(path))
    return files


def read_vectors(path: Path, edition: Any = None, check: bool = True) -> Iterator[Vector]:
    """The vectors in a file, or in all the `.jsonl` files under a directory."""
    keys = ("request", "expect", "id", "format", "sources", "rules", "house_rules")
    for file in vector_files(path):
        with in_file(file):
            vector = None
            for number, data in json_objects(file):
                with at_line(number):
                    expect_format(data)
                    found = json_values.members(data, "the vector", keys, keys[:2])
                    question = read_question(found["request"], edition, check)
                    sources = json_values.items(found.get("sources", []), "sources")
                    vector = Vector(question, tuple(json_values.text(*s) for s in sources), found)
                    if check:
                        _check(vector)
                yield vector
            if vector is None:
                raise InvalidInput("holds no vectors")


def _check(vector: Vector) -> None:
    """A port is never failed for an answer that the reference gives too."""
    try:
        answer = vector.question.answer()
    except ValueError as error:
        raise InvalidInput(f"the reference cannot answer this vector: {error}") from None
    if wrong := disagreement(vector.question, answer, vector.expected):
        raise InvalidInput(f"this vector expects what the rules do not give: {wrong.summary}")
