"""A vector is a question with its answer, one JSON object a line."""

from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.rules import rules_of
from rulespec.core.tracing import trace
from rulespec.files import in_file, read_lines
from rulespec.notation.header import at_line
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import FORMAT, expect_format
from rulespec.porting.codec.json_lines import objects_in, past_title
from rulespec.porting.protocol import messages
from rulespec.porting.protocol.compare import judge
from rulespec.porting.protocol.messages import Question, ask, probed, write_values
from rulespec.porting.protocol.operations import Values
from rulespec.rulebook.examples import all_examples


@frozen(eq=False, slots=False)
class Vector:
    question: Question
    sources: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.question.id

    @cached_property
    def expected(self) -> Values:
        return self.question.answer()

    @cached_property
    def expect(self) -> dict[str, Any]:
        return write_values(self.question.codec, self.expected)

    @cached_property
    def shows(self) -> tuple[str, ...]:
        """The rules that it is the rulebook's example of, the main one first."""
        examples = examples_shown(self.question.codec.game.name)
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
        exchange = {"request": self.question.request, "expect": self.expect}
        return json_values.compact(about | self.question.codec.stamp() | exchange)


@cache
def examples_shown(game: str) -> dict[str, tuple[str, ...]]:
    """By the source of its vectors, the rules that each worked example shows."""
    return {f"example {each.id}": each.rules for each in all_examples(game)}


def exercised(question: Question) -> set[str]:
    """The rules whose functions run when the reference answers."""
    codec, given = question.codec, question.given
    if question.op == "edition":
        built_in = question.answer()["edition"] is codec.porting.edition
        made = {rule.id for function in codec.porting.edition_rules for rule in rules_of(function)}
        return made if built_in else set()
    if question.op == "follow" and given["steps"]:
        found: set[str] = set()
        for index, each in probed(question):
            # Saying who is to move takes none of the checks that a list of moves does.
            if each.op == "legal" and given["steps"][index].op == "to_move":
                found.update(trace(codec.game.to_move, each.position).rule_ids)
            else:
                found |= exercised(each)
        return found
    if question.op not in ("legal", "perft"):
        return set(trace(question.answer).rule_ids)
    # Listing takes short cuts, so the one definition of legality is traced instead.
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


def read_vectors(path: Path, edition: Any = None) -> Iterator[Vector]:
    """The vectors in a file, or in all the `.jsonl` files under a directory."""
    files = sorted(filter(Path.is_file, path.rglob("*.jsonl"))) if path.is_dir() else [path]
    if not files:
        raise InvalidInput("holds no vectors (.jsonl files)", file=str(path))
    for file in files:
        with in_file(file):
            vector = None
            for number, data in objects_in(past_title(enumerate(read_lines(file), start=1))[1]):
                with at_line(number):
                    vector = _read_vector(data, edition)
                yield vector
            if vector is None:
                raise InvalidInput("holds no vectors")


def _read_vector(data: Any, edition: Any) -> Vector:
    """Its answer must be the reference's, so that no port is failed for a right one."""
    expect_format(data)
    keys = ("request", "expect", "id", "format", "sources", "rules", "house_rules")
    found = json_values.members(data, "the vector", keys, keys[:2])
    question = messages.read_question(found["request"], edition)
    sources = json_values.items(found.get("sources", []), "sources")
    vector = Vector(question, tuple(json_values.text(*each) for each in sources))
    try:
        answer = vector.expected
    except ValueError as error:
        raise InvalidInput(f"the reference cannot answer this vector: {error}") from None
    if wrong := judge(question, answer, vector.expect, found["expect"])[1]:
        raise InvalidInput(f"this vector expects what the rules do not give: {wrong.lines[0]}")
    return vector
