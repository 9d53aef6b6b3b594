"""The search: keep the nearest game for each table size, and try changes to it.

A change is one of two kinds. The game is cut anywhere and grown again greedily, or its deal, its
options or a few of its moves are altered and the rest is played as before. A table size whose game
has stopped improving starts afresh, and some of the budget always goes on plain sampling.
"""

from collections.abc import Iterable
from contextlib import suppress
from math import inf
from random import Random
from typing import Any

from attrs import define, evolve

from rulespec.contract.game import AnyGame
from rulespec.contract.play import LONGEST_SAMPLE, random_options
from rulespec.core.options import chosen_options, make_options
from rulespec.records import Record
from rulespec.search.deals import DEAL_COST, Dealer
from rulespec.search.growing import Grower, Peak, Style, one_sided
from rulespec.search.playing import Budget, DeadEnd, Distance, Found, Goal, Line, Spent

__all__ = ["Distance", "Search", "find"]

_SAMPLING = 0.15
"""The share of the budget that goes on games which no distance guides."""
_STALE = 6_000
"""The fewest moves spent on a game without improving it, before starting afresh."""


def find(
    game: AnyGame,
    distance: Distance,
    budget: int,
    *,
    seed: int = 0,
    players: int | None = None,
    options: Any = None,
    edition: Any = None,
) -> Record | None:
    """A legal game at whose last position `distance` is 0, or None after `budget` moves tried.

    Any table size and options may be used, unless they are given. The same arguments always give
    the same game.
    """
    fixed = {"players": players, "options": options, "edition": edition}
    return Search(game, Goal(distance), Budget(budget), seed=seed, **fixed).run()


@define
class _Table:
    """The work on one table size."""

    players: int
    peak: Peak | None = None
    nearest: float = inf
    """The least distance yet, in any fresh start."""
    spent: float = 0
    began: float = 0
    improved: float = 0
    """What had been spent at the last fresh start, and at the last gain."""

    def offer(self, peak: Peak | None) -> None:
        # An equal game takes over too, so that the search drifts across a plateau.
        if peak and (self.peak is None or peak.distance <= self.peak.distance):
            if self.peak is None or peak.distance < self.peak.distance:
                self.improved = self.spent
            self.peak, self.nearest = peak, min(self.nearest, peak.distance)

    @property
    def is_stale(self) -> bool:
        return self.spent - self.improved > max(_STALE, self.improved - self.began, self.began / 2)


class Search:
    """One goal's search. No game that it tries has more than `longest` moves."""

    def __init__(
        self,
        game: AnyGame,
        goal: Goal,
        budget: Budget,
        *,
        seed: int = 0,
        players: int | None = None,
        options: Any = None,
        edition: Any = None,
        longest: int = LONGEST_SAMPLE,
    ) -> None:
        self.game, self.goal, self.budget, self.longest = game, goal, budget, longest
        self._random = Random(seed)
        self._options = options
        self._edition = {} if edition is None else {"edition": edition}
        self._tables = {n: _Table(n) for n in ([players] if players else game.players)}
        self.dealer = Dealer(game, self._draw, self._random)
        self._grower = Grower(self.dealer, self._random)
        self._sampled = 0.0

    def run(self, starts: Iterable[Record] = ()) -> Record | None:
        """Search until the budget is spent. `starts` are games to try first, legal or not.

        It may be run again once the goal has moved, and goes on from the games that it has.
        """
        try:
            self._judge_again()
            for record in starts:
                self._follow(record)
            while True:
                self._step()
        except Found as found:
            return found.record
        except Spent:
            return None

    def _judge_again(self) -> None:
        for table in self._tables.values():
            old, table.peak, table.nearest = table.peak, None, inf
            if old and len(old.line.moves) <= self.longest:
                table.offer(Peak(old.line.judge(), old.line))

    def _follow(self, record: Record) -> None:
        table = self._tables[self.game.player_count(record.setup)]
        for width in (0, 0, 8):
            style = evolve(self._greedy(table.players, 0), width=width, deals=width)
            line = self._dealt(record.setup)
            table.offer(self._grower.grow(line, style, self.longest, record.moves))

    def _step(self) -> None:
        before = self.budget.spent
        if self._sampled <= _SAMPLING * before:
            table = self._random.choice(list(self._tables.values()))
            policy = self._random.choice(list(self.game.policies.values()))
            line = self._fresh(table.players)
            table.offer(self._grower.grow(line, Style([policy] * table.players), self.longest))
            self._sampled += self.budget.spent - before
            return
        # The nearer a table size has come, the more of the budget it gets.
        ranked = sorted(self._tables.values(), key=lambda each: (each.nearest, each.players))
        table = min(ranked, key=lambda each: each.spent * (1 + ranked.index(each)) ** 1.5)
        if table.is_stale:
            table.peak, table.began, table.improved = None, table.spent, table.spent
        peak = None
        with suppress(DeadEnd):
            peak = self._changed(table)
        self.budget.pay(1)
        table.spent += self.budget.spent - before
        table.offer(peak)

    def _changed(self, table: _Table) -> Peak | None:
        random, grow = self._random, self._grower.grow
        if table.peak is None or random.random() < 0.05:
            line = self._fresh(table.players)
            return grow(line, self._greedy(table.players, 0), self.longest)
        old = table.peak.line
        length = len(old.moves)
        style = self._greedy(table.players, length, is_over=not old.to_move())
        back = int(random.expovariate(1 / (2 * table.players)))
        cut = random.choice([random.randint(0, length), max(0, length - back)])
        if random.random() < 0.4:
            return grow(old.cut(cut), style, self.longest)

        line, script, lapse = old.cut(cut), old.moves[cut:], 0.0
        style = evolve(style, patience=min(style.patience, table.players))
        match random.choice(["deal", "options", "lapse", "lapse", "one", "drop", "swap"]):
            case "deal" if setup := self.dealer.changed(old.setup):
                line, script = self._dealt(setup), old.moves
            case "options" if (options := self._other_options(old.setup)) is not None:
                line, script = self._dealt(self.game.with_options(old.setup, options)), old.moves
            case "drop":
                script = script[table.players * random.choice([1, 1, 2, 4]) :]
            case "swap" if later := [n for n, x in enumerate(script) if x.seat == script[0].seat]:
                other = random.choice(later)
                script[0], script[other] = script[other], script[0]
            case "one" if script:
                line.play(random.choice(line.legal_moves(script.pop(0).seat)))
            case _:
                lapse = random.choice([1, 2, 4]) / (len(script) + 1)
        return grow(line, style, self.longest, script, lapse)

    def _greedy(self, players: int, length: int, is_over: bool = False) -> Style:
        choice = self._random.choice
        policies = [*self.game.policies.values(), one_sided(), one_sided()]
        return Style(
            policies=[choice(policies) for _ in range(players)],
            width=choice([3, 8, 20, 60]),
            deals=choice([0, 1, 3, 6]),
            is_eager=choice([True, True, False]),
            looks_a_round_ahead=choice([False, False, False, True]),
            patience=players * choice([1, 2, 4]),
            plays_out=is_over or choice([True, False, False]) or not length,
        )

    def _dealt(self, setup: Any) -> Line:
        return Line.dealt(self.game, self.goal, self.budget, setup)

    def _fresh(self, players: int) -> Line:
        line = self._dealt(self._draw(players))
        self.budget.spent += DEAL_COST * players
        return line

    def _draw(self, players: int) -> Any:
        kind = self.game.options_type
        options: Any = kind() if self._random.random() < 0.5 else random_options(kind, self._random)
        options = self._options or options
        draw = self.game.dealing.varied_setup
        return draw(self._random, players=players, options=options, **self._edition)

    def _other_options(self, setup: Any) -> Any:
        """Its options with one changed, or None."""
        kind, old = self.game.options_type, chosen_options(self.game.options_of(setup))
        drawn = chosen_options(random_options(kind, self._random))
        names = [name for name in old if drawn[name] != old[name]]
        if self._options or not names:
            return None
        name = self._random.choice(names)
        options: Any = make_options(kind, old | {name: drawn[name]})
        return options if self.dealer.is_valid(self.game.with_options(setup, options)) else None
