"""The errors that users can meet."""

from rulespec.core.wording import Rule


class RulespecError(Exception):
    """The base of every error that rulespec raises on purpose."""


class InvalidInput(RulespecError, ValueError):
    """A value or a text that is not a move, a set-up, a state or a record at all.

    It is a `RulespecError` and a `ValueError`. `message` gives the cause, and `line` and `file`
    the place, or None where they do not apply.

    `rule` is the id of the rule that refuses it, as for a set-up with too many players, or None.
    """

    def __init__(
        self,
        message: str,
        line: int | None = None,
        file: str | None = None,
        *,
        rule: str | None = None,
    ) -> None:
        super().__init__(message, line, file)
        self.rule = rule
        self.message = message
        self.line = line
        self.file = file

    def __str__(self) -> str:
        file = "" if self.file is None else f"{self.file}: "
        line = "" if self.line is None else f"line {self.line}: "
        return f"{file}{line}{self.message}"


class IllegalMove(RulespecError, ValueError):
    """A move that the rules forbid. It is a `RulespecError` and a `ValueError`.

    `broken` holds every `Rule` that `move` breaks, `rule` is the id of the first, and `message`
    says why.
    """

    def __init__(self, move: object, broken: tuple[Rule, ...]) -> None:
        super().__init__(move, broken)
        self.move = move
        self.broken = broken
        self.rule = broken[0].id
        self.message = f"{move}: {broken[0].refusal}"

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]"
