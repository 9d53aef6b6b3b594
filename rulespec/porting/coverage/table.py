"""The coverage table: how many vectors bring each outcome about in each context."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.core.rules import rules_of
from rulespec.games import all_rules
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.coverage.contexts import contexts_of
from rulespec.porting.coverage.observing import Cell, observe
from rulespec.porting.coverage.outcomes import RuleOutcome
from rulespec.porting.protocol.messages import Question
from rulespec.porting.vectors.stored import StoredGame, probe_at

SEVERAL = 3
"""A cell is full with this many vectors."""
_MOST = 9
"""Counts stop here, so that each is one digit."""
_COUNTED = ("start", "apply", "legal", "view", "outcome")
"""The operations that ask about one step, so that a wrong outcome is sure to be looked at."""


@frozen
class Coverage:
    game: AnyGame
    totals: dict[RuleOutcome, int]
    """The vectors of each outcome, in the order of the rules."""
    counts: dict[Cell, int]
    """The cells that are not empty."""

    def written(self) -> dict[str, Any]:
        """For JSON: after each outcome its total, and a digit for each context."""
        names = list(contexts_of(self.game))
        digits = {row: [self.counts.get((row, name), 0) for name in names] for row in self.totals}
        rows = {str(row): f"{n} {''.join(map(str, digits[row]))}" for row, n in self.totals.items()}
        return {"contexts": " ".join(names), "outcomes": rows}


def count_cells(codec: Codec, cases: Iterable[StoredGame | Question]) -> Coverage:
    totals: Counter[RuleOutcome] = Counter()
    counts: Counter[Cell] = Counter()
    counted: set[str] = set()
    for questions in (each for case in cases for each in by_vector(codec, case)):
        seen = [observe(each) for each in questions if each.id not in counted]
        counted.update(each.id for each in questions)
        totals.update({row for each in seen for row in each.deciding})
        counts.update({cell for each in seen for cell in each.cells})
    order = {rule.id: index for index, rule in enumerate(all_rules(codec.game))}
    rows = sorted(totals, key=lambda row: (order.get(row.rules[0], len(order)), row.words))
    # A detail that holds whenever its outcome does would only repeat that row.
    rows = [row for row in rows if totals[row] != totals[_without_detail(row)]]
    kept = set(rows)
    filled = {cell: min(count, _MOST) for cell, count in counts.items() if cell[0] in kept}
    return Coverage(codec.game, {row: min(totals[row], _MOST) for row in rows}, filled)


def by_vector(codec: Codec, case: StoredGame | Question) -> list[list[Question]]:
    """A case's questions, in lists that count as one vector each. All those in play are one."""
    if isinstance(case, Question):
        return [[case]]
    ask = partial(probe_at, codec, case.record, list(case.record.states()))
    alone = [[ask(probe)] for probe in case.probes if probe[1] in _COUNTED]
    return [*alone, list(map(ask, case.in_play))]


def _without_detail(row: RuleOutcome) -> RuleOutcome:
    return RuleOutcome(row.rules, row.words.rpartition("; ")[0])


def read_coverage(game: AnyGame, written: dict[str, Any]) -> Coverage:
    functions = {rule.id: rule.function for rule in all_rules(game) if rule.function}
    totals: dict[RuleOutcome, int] = {}
    counts: dict[Cell, int] = {}
    for label, figures in written["outcomes"].items():
        id, _, words = label.partition(": ")
        row = RuleOutcome(tuple(each.id for each in rules_of(functions[id])), words)
        total, digits = figures.split()
        totals[row] = int(total)
        cells = zip(written["contexts"].split(), map(int, digits), strict=True)
        counts |= {(row, name): count for name, count in cells if count}
    return Coverage(game, totals, counts)
