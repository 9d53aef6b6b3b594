"""Which positions of an example are worth a picture."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from rulespec.book.examples import Example
from rulespec.contract.game import AnyGame
from rulespec.core.tracing import Call, trace
from rulespec.games import find_game
from rulespec.rulebook.examples.running import Worked
from rulespec.rulebook.examples.scripts import TO_THE_END, staging_of


@frozen
class Moments:
    """Each is a state, or None if it has nothing to show."""

    before: Any
    deciding: Any
    """The position on which the example's first rule ran, in the middle of the move."""
    after: Any


def stated_facts(example: Example) -> set[str]:
    """The names of the facts that an example states, which are what it is about."""
    return {*example.given, *(getattr(example.expect, "after", None) or ())}


def moments(worked: Worked) -> Moments:
    example = worked.example
    if worked.before is None or worked.after is None:
        return Moments(worked.before, None, worked.after)
    if example.script.endswith(TO_THE_END) and not example.given:
        return Moments(None, None, worked.after)  # The last move is only a pass.
    return Moments(worked.before, _deciding(find_game(example.game), worked), worked.after)


def _deciding(game: AnyGame, worked: Worked) -> Any:
    """A move may set the scene and be undone by a rule, as a watchtower is built and stops an Army.

    Then the stated facts are, when the rule runs, neither as they were nor as they will be.
    """
    staging = staging_of(game)
    if not staging.draws_mid_move:
        return None
    calls = trace(game.rules.resolve, worked.before, worked.move).calls
    runs = list(_runs(game, calls, worked.example.rules[0], worked.before))
    # A check runs for each piece, and it is the one that it finds that matters.
    state = next((state for call, state in runs if call.result), runs[0][1] if runs else None)
    if state is None:
        return None
    names = sorted(stated_facts(worked.example))
    then, *ends = (
        list(map(staging.facts(each).get, names)) for each in (state, worked.before, worked.after)
    )
    return None if then in ends else state


def _runs(
    game: AnyGame, calls: Iterable[Call], rule_id: str, state: Any
) -> Iterator[tuple[Call, Any]]:
    """Each run of a rule, with the state that it, or else the nearest call around it, was given."""
    for call in calls:
        given = (each for each in call.arguments.values() if isinstance(each, game.state_type))
        inner = next(given, state)
        if any(rule.id == rule_id for rule in call.rules):
            yield call, inner
        yield from _runs(game, call.calls, rule_id, inner)
