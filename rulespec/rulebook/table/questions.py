"""Following a game's questions as far as the player has answered them.

A game asks in straight-line code. It is run again for each tap, and stopped at the first question
that has no answer yet.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from attrs import frozen

from rulespec.book.tabletop import Ask, Face
from rulespec.rulebook.table.position import Table
from rulespec.rulebook.table.words import Say

T = TypeVar("T")
Script = Callable[[Ask], Any]


@frozen
class Question:
    text: str
    choices: Mapping[str, Any]
    show: Callable[[Any], Face | None] | None


@frozen
class Progress:
    """The questions so far, and the keys that answer all but the last, unless there is a result."""

    questions: Sequence[Question]
    picks: Sequence[str]
    result: Any = None


class _Unanswered(Exception):
    pass


def follow(script: Script, picks: Sequence[str], *, has_palette: bool = False) -> Progress:
    """A palette is the questions before the first tap on the board. Each has a default."""
    questions: list[Question] = []
    taken: list[str] = []

    def ask(
        question: str, choices: Mapping[str, T], show: Callable[[T], Face | None] | None = None
    ) -> T:
        questions.append(Question(question, choices, show))
        if len(taken) < len(picks) and picks[len(taken)] in choices:
            taken.append(picks[len(taken)])
        elif has_palette and all(each.show for each in questions):
            taken.append(next(iter(choices)))
        else:
            raise _Unanswered
        return choices[taken[-1]]

    try:
        return Progress(questions, taken, script(ask))
    except _Unanswered:
        return Progress(questions, taken)


def palette_of(progress: Progress) -> list[str]:
    size = next(n for n, each in enumerate(progress.questions) if each.show is None)
    return list(progress.picks[:size])


def results(script: Script, picks: Sequence[str]) -> Iterator[Any]:
    """All that these picks could still lead to."""
    progress = follow(script, picks)
    if progress.result is not None:
        yield progress.result
    else:
        for key in progress.questions[-1].choices:
            yield from results(script, [*progress.picks, key])


def composing(table: Table, seat: int) -> Script:
    game, state, tabletop = table.game, table.now.state, table.tabletop
    if tabletop:
        view = game.view(state, seat)
        return lambda ask: tabletop.compose(view, ask)
    moves = {str(move): move for move in game.legal_moves(state, seat)}
    return lambda ask: ask(Say.WHICH_MOVE(), moves, lambda move: Face(str(move)))


def editing(table: Table) -> Script:
    tabletop = table.tabletop
    assert tabletop is not None
    return lambda ask: tabletop.edit(table.sketch, ask)
