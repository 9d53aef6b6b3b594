"""Following a series from the outcomes of its games."""

from collections.abc import Iterable

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import with_ints
from rulespec.core.rules import refuse_input
from rulespec.core.validation import as_tuple
from rulespec.defifoo.rules.scoring import Outcome
from rulespec.defifoo.rules.series import Series, add_game, against_next_game, new_series


def series(outcomes: Iterable[Outcome]) -> Series:
    """How a series stands after finished games with these outcomes, in order."""
    standing = None
    for number, result in enumerate(as_tuple(outcomes, "outcomes"), start=1):
        if result is None:
            raise InvalidInput(f"game {number} of the series is not finished")
        result = with_ints(result, Outcome)
        expect(result, Outcome, f"outcome {number}")
        standing = standing or new_series(len(result.scores))
        refuse_input(against_next_game(standing, result))
        standing = add_game(standing, result)
    if standing is None:
        raise InvalidInput("a series needs at least one game")
    return standing
