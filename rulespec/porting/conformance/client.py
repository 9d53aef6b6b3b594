"""Putting questions to a port, and narrowing a wrong answer down to a single step."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.porting.codec.json_values import brief
from rulespec.porting.conformance.process import PortFault
from rulespec.porting.protocol.abilities import HELLO, read_abilities
from rulespec.porting.protocol.compare import Disagreement, judge
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.protocol.operations import Values, states_of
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
    """A failed vector, and the smallest question behind it."""

    verdict: Verdict
    cause: Verdict


class Client:
    def __init__(self, port: Ask) -> None:
        self._port = port
        self.asking: Question | None = None
        """The last question asked: after a fault, the one that brought it on."""
        answer = port(HELLO)
        try:
            if (said := answer.pop("error", None)) is not None:
                raise InvalidInput(f"it is the error {brief(said, 300)}")
            self.abilities = read_abilities(answer)
        except InvalidInput as error:
            raise PortFault(f"The port's answer to hello cannot be used: {error}") from None

    def examine(self, vector: Vector) -> Verdict:
        question = self.asking = vector.question
        answer = self._port(question.request)
        return Verdict(vector, *judge(question, vector.expected, vector.expect, answer))

    def failures(self, questions: Iterable[Question]) -> Iterator[Verdict]:
        """The verdict on each that the port can be asked and gets wrong, as they are asked."""
        asked = (self.examine(Vector(each)) for each in questions if not self.abilities.lack(each))
        return (verdict for verdict in asked if verdict.wrong)

    def cause(self, verdict: Verdict) -> Verdict:
        """The smallest question behind a wrong list, game or count that the port gets wrong too."""
        question, wrong = verdict.question, verdict.wrong
        assert wrong is not None
        if question.op == "play":
            return self._in_game(verdict)
        if question.op not in ("legal", "perft"):
            return verdict
        codec, state = question.codec, question.position
        moves = wrong.extra[:1] + wrong.missing[:1]
        smaller = [ask(codec, "apply", state=state, move=move) for move in moves]
        if question.op == "perft":
            smaller.append(ask(codec, "legal", state=state))
        if wrong.kind == "counts" and question.given["depth"] > 1:
            after = codec.game.apply(state, wrong.extra[0])
            smaller.append(ask(codec, "legal", state=after))
            smaller.append(question.but(state=after, depth=question.given["depth"] - 1))
        found = next(self.failures(smaller), None)
        return verdict if found is None else self.cause(found)

    def _in_game(self, verdict: Verdict) -> Verdict:
        question = verdict.question
        codec, setup, moves = question.codec, question.given["setup"], question.given["moves"]
        steps = zip(states_of(codec, setup, moves), moves)
        singles = [ask(codec, "apply", state=state, move=move) for state, move in steps]
        for found in self.failures([ask(codec, "start", setup=setup), *singles]):
            return found
        right, wrong = -1, len(moves)
        while wrong - right > 1:
            middle = (right + wrong) // 2
            if shorter := next(self.failures([question.but(moves=moves[:middle])]), None):
                verdict, wrong = shorter, middle
            else:
                right = middle
        return verdict
