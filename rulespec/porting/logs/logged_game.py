"""Following one logged game with the rules and the theorems."""

from typing import Any

from rulespec.authoring.ending import checked_outcome
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.porting.codec.differences import differences
from rulespec.porting.codec.game_codec import Codec
from rulespec.verify import audit, audit_game, audit_move


class LogFault(Exception):
    """Something in a log that the rules do not allow. It ends the checking of its game."""


class LoggedGame:
    """Starts from a set-up or a state. Theorems that need the game's history need its set-up."""

    def __init__(self, codec: Codec, start: Any) -> None:
        self.codec, self.game = codec, codec.game
        dealt = type(start) is self.game.setup_type
        try:
            self.state = self.game.start(start) if dealt else start
        except InvalidInput as error:
            raise LogFault(f"the set-up is refused: {error.message}") from None
        self._check_state()
        self._move: Any = None
        moves = iter(lambda: self._move, None)
        self._history = audit_game(self.state, moves) if dealt else None
        self._expect_none(next(self._history) if self._history else audit(self.state))

    def play(self, move: Any) -> None:
        before, self._move = self.state, move
        try:
            self.state = self.game.apply(before, move)
        except IllegalMove as illegal:
            raise LogFault(f"illegal move {illegal}") from None
        self._check_state()
        if self._history:
            self._expect_none(next(self._history))
        else:
            self._expect_none((*audit_move(before, move), *audit(self.state)))

    def compare(self, kind: str, logged: Any) -> None:
        """Hold the port's own state or outcome to the reference's."""
        ours = self.state if kind == "state" else self.game.outcome(self.state)
        if ours != logged and (
            wrong := differences(self.codec, self.codec.types[kind], ours, logged)
        ):
            lines = "".join(f"\n  {each.line(self.codec, kind)}" for each in wrong[:6])
            raise LogFault(f"the {kind}{self._when} is not what the rules give:{lines}")

    @property
    def _when(self) -> str:
        return "" if self._move is None else f" after {self._move}"

    def _check_state(self) -> None:
        try:
            self.game.check_state(self.state)
        except InvalidInput as error:
            raise LogFault(error.message) from None
        if not self.game.to_move(self.state):
            checked_outcome(self.game, self.state, "a logged game")

    def _expect_none(self, violated: tuple[str, ...]) -> None:
        if violated:
            raise LogFault(f"the game{self._when} violates {', '.join(dict.fromkeys(violated))}")
