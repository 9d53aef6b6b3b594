"""Refusing code outside the subset, at a line that the user wrote."""

from pathlib import Path
from types import CodeType

from rulespec.core.errors import InvalidInput
from rulespec.core.places import is_ours


class Refusal(InvalidInput):
    """A claim that cannot be settled as it is written. The message starts with a file and line."""


class OutsideSubset(Refusal):
    """Code that the interpreter does not read."""

    @classmethod
    def at(cls, code: CodeType, line: int, what: str) -> "OutsideSubset":
        error = cls(f"{code.co_filename}:{line}: the prover does not read {what}")
        error.code, error.what = code, what
        return error

    code: CodeType
    what: str

    def called_from(self, code: CodeType, line: int) -> "OutsideSubset":
        """The same refusal, moved from our code to the user's line that led there."""
        if is_ours(code.co_filename) or not is_ours(self.code.co_filename):
            return self
        where = f"{Path(self.code.co_filename).stem}.{self.code.co_name}"
        return self.at(code, line, f"{self.what}, which this reaches in rulespec's {where}")
