"""Following one logged game with the rules and the theorems."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from operator import eq
from typing import Any

from rulespec.authoring.ending import checked_outcome
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.porting.codec.differences import differences
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.protocol.compare import Disagreement, disagreement
from rulespec.porting.protocol.following import LEGAL, Reached, Step, answer_to
from rulespec.porting.protocol.messages import Question, ask, on_state
from rulespec.verify.search.auditing import Audit, Breach, names_in, proved
from rulespec.verify.search.twins import Twins

_NAMES = {"legal": "list of legal moves", "to_move": "list of seats to move"}
_MOST_PASSED = 40
"""The right answers before a wrong one that blame weighs it against."""


class LogFault(Exception):
    """Something in a log that the rules do not allow. It ends the checking of its game."""


class LoggedGame:
    """Starts from a set-up or a state. Theorems that need the game's history need its set-up."""

    def __init__(self, codec: Codec, start: Any, twins: Twins) -> None:
        self.codec, self.game = codec, codec.game
        self._start = start
        self._passed: deque[Question] = deque(maxlen=_MOST_PASSED)
        dealt = type(start) is self.game.setup_type
        try:
            self._here = Reached(self.game.start(start) if dealt else start)
        except InvalidInput as error:
            raise LogFault(f"the set-up is refused: {error.message}") from None
        self._check = twins[self.game.check_state]
        self._audit = Audit(proved(self.game), twins=twins)
        self._move: Any = None
        self._check_state()
        self._expect_none((self._audit.start if dealt else self._audit.position)(self.state))

    def play(self, move: Any) -> None:
        before, self._move = self.state, move
        try:
            self._here = self._here.after(self.game, move)
        except IllegalMove as illegal:
            raise LogFault(f"illegal move {illegal}") from None
        self._check_state()
        self._expect_none(self._audit.step(before, move, self.state))

    def compare(self, key: str, logged: Any, seat: int = 0) -> None:
        """Hold what the port logged under a key of a trace to the reference's answer."""
        step, here = Step(key, seat=seat), self._here
        if key == "view" and not 0 <= seat < self.game.player_count(self.state):
            raise LogFault(f"the view{self._when} is of seat {seat}, which is not in the game")
        ours = {key: self.state} if key == "state" else answer_to(self.game, self.state, step)
        found = dict.fromkeys(ours, logged)
        question = self._leading_to(here) if key == "state" else on_state(self.codec, here, step)
        if (wrong := disagreement(question, ours, found)) is None:
            self._passed.append(question)
            return
        if key in ("state", "view") and (cause := self._last_to_change(step, wrong)):
            question, found = self._leading_to(cause), found if cause is here else {}
        answer = found if question.operation.gives in found else None
        lines = [*wrong.lines, *self._blamed(question, answer, wrong)]
        told = "".join(f"\n  {line}" for line in lines)
        raise LogFault(f"the {_NAMES.get(key, key)}{self._when} is not what the rules give:{told}")

    def _blamed(self, question: Question, answer: Any, wrong: Disagreement) -> Iterator[str]:
        # These take a fifth of start-up, and a sound log never needs them.
        from rulespec.porting.conformance.blame.grouping import blame
        from rulespec.porting.conformance.client import Failure, Verdict
        from rulespec.porting.vectors.vector import Vector

        verdict = Verdict(Vector(question), answer, wrong)
        passed = [Verdict(Vector(each), None, None) for each in self._passed]
        for group in blame([Failure(verdict, verdict)], passed):
            if group.rule:
                yield f"Likely rule: {group.rule.text} [{group.rule.id}]"
            if group.related:
                yield f"See also {', '.join(rule.id for rule in group.related)}"

    def _leading_to(self, place: Reached) -> Question:
        if place.before:
            return on_state(self.codec, place.before, Step("move", place.move))
        if type(self._start) is self.game.setup_type:
            return ask(self.codec, "start", setup=self._start)
        return on_state(self.codec, place, LEGAL)

    def _last_to_change(self, step: Step, wrong: Disagreement) -> Reached | None:
        """A log need not show every position, so the move at fault may be an earlier one."""

        def shown(place: Reached) -> Any:
            return place.state if step.op == "state" else self.game.view(place.state, step.seat)

        for before, place in reversed([*pairwise(self._here.path)]):
            changes = differences(
                self.codec, self.codec.types[step.op], shown(before), shown(place)
            )
            for change, fault in product(changes, wrong.differences):
                if all(map(eq, change.path, fault.path)):
                    return place
        return self._here if self._here.before else None

    @property
    def state(self) -> Any:
        return self._here.state

    @property
    def _when(self) -> str:
        return "" if self._move is None else f" after {self._move}"

    def _check_state(self) -> None:
        try:
            self._check(self.state)
        except Exception:  # A twin is only believed when it finds nothing wrong.
            try:
                self.game.check_state(self.state)
            except InvalidInput as error:
                raise LogFault(error.message) from None
        if not self.game.to_move(self.state):
            checked_outcome(self.game, self.state, "a logged game")

    def _expect_none(self, breaches: Iterable[Breach]) -> None:
        if violated := names_in(breaches):
            raise LogFault(f"the game{self._when} violates {', '.join(violated)}")
