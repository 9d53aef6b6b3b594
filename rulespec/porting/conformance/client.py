"""Putting questions to a port, and judging its answers."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.porting.codec.json_values import brief
from rulespec.porting.conformance.process import PortFault
from rulespec.porting.protocol.abilities import HELLO, read_abilities
from rulespec.porting.protocol.compare import Disagreement, judge
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.protocol.operations import Values
from rulespec.porting.vectors.vector import Vector

Ask = Callable[[dict[str, Any]], dict[str, Any]]


@frozen(eq=False)
class Verdict:
    """`found` is the port's answer, if it could be read. `wrong` is None if it was right."""

    vector: Vector
    found: Values | None
    wrong: Disagreement | None

    @property
    def question(self) -> Question:
        return self.vector.question


@frozen(eq=False)
class Failure:
    """A failed vector, and the smallest question behind it.

    For a `follow` vector, `played` is a `follow` request that ends at the first step that the port
    gets wrong. `cause` is then that step as a question about the reference's state, which the port
    was never asked. If the step is a wrong view, it is the move that led to the view.
    """

    verdict: Verdict
    cause: Verdict
    played: Verdict | None = None


class Client:
    def __init__(self, port: Ask) -> None:
        self._port: Ask = lambda request: port(self.abilities.as_sent(request))
        self.asking: Question | None = None
        """The last question asked: after a fault, the one that brought it on."""
        answer = port(HELLO)
        try:
            if (said := answer.pop("error", None)) is not None:
                raise InvalidInput(f"it is the error {brief(said, 300)}")
            self.abilities = read_abilities(answer)
        except InvalidInput as error:
            raise PortFault(f"The port's answer to hello cannot be used: {error}") from None
        self.scoring = {
            name
            for name, ability in self.abilities.games.items()
            if "follow" in ability.operations and "outcome" in ability.questions
        }
        """The games in which the port gives the outcome of a position that it reached itself."""

    def examine(self, vector: Vector) -> Verdict:
        question = self.asking = vector.question
        answer = self._follow(vector) if question.op == "follow" else self._port(question.request)
        has_score = question.op == "play" and "outcome" in answer
        score = {"outcome": answer.pop("outcome")} if has_score else None
        found, wrong = judge(question, vector.expected, vector.expect, answer)
        if score and not wrong:
            self.scoring.add(question.codec.game.name)
            end = Vector(ask(question.codec, "outcome", state=vector.expected["state"]))
            if (judged := judge(end.question, end.expected, end.expect, score))[1]:
                found, wrong = judged
        return Verdict(vector, found, wrong)

    def _follow(self, vector: Vector) -> dict[str, Any]:
        """The port's answer, with the reference's in place of any question that it is spared."""
        request = vector.question.request
        spared = self.abilities.games[request["game"]].spared
        steps = [step for step in request["steps"] if step["op"] not in spared]
        answer = self._port(request | {"steps": steps})
        if spared and type(said := answer.get("answers")) is list:
            for index, step in enumerate(request["steps"]):
                if step["op"] in spared and index <= len(said):
                    said.insert(index, vector.expect["answers"][index])
        return answer

    def failures(self, questions: Iterable[Question]) -> Iterator[Verdict]:
        """The verdict on each that the port can be asked and gets wrong, as they are asked."""
        asked = (self.examine(Vector(each)) for each in questions if not self.abilities.lack(each))
        return (verdict for verdict in asked if verdict.wrong)
