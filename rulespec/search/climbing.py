"""The search: keep the nearest game for each table size, and try changes to it.

It also keeps the nearest game that ends in each kind of move, since what a distance cannot see
often turns on a move that is seldom legal.

A game is cut anywhere and grown again greedily; or its deal, its options or some of its moves are
altered and the rest is played as before; or it walks by many small changes. A table size whose game
has stopped improving is pushed another way, and then starts afresh. Some of the budget always goes
on plain sampling.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from math import inf, pow
from random import Random
from typing import Any

from attrs import evolve

from rulespec.contract.game import AnyGame
from rulespec.contract.play import LONGEST_SAMPLE, random_options
from rulespec.core.options import chosen_options, make_options
from rulespec.record import Record
from rulespec.search.annealing import Annealer
from rulespec.search.deals import DEAL_COST, Dealer
from rulespec.search.growing import Grower, Style
from rulespec.search.niches import Niche
from rulespec.search.playing import Budget, DeadEnd, Distance, Found, Goal, Line, Spent
from rulespec.search.tastes import kind_of, one_sided
from rulespec.search.varying import Varier

__all__ = ["Distance", "Search", "find"]

_SHARES = {"samples": 0.075, "tables": 0.325, "walks": 0.5, "endings": 0.1}
"""How the budget is split: games that no distance guides, large and small changes to the game of a
table size, and games that end in a rare move."""
_CHANGES = {
    **{"regrow": 6, "fresh": 2, "lapse": 2, "insert": 1, "extend": 1},
    **{"deal": 1, "rivals": 2, "drop": 1, "swap": 1, "borrow": 2},
}
_WIDTHS = {6: 2, 0: 1, 24: 2}
"""The ways of changing a game and the numbers of moves tried at a time, each with its share."""
_WALKS_WAIT = 40_000.0
"""Walks begin as if they had spent this much, since a short search does better without them."""
_RULED_OUT = 10
"""A table size that is this far behind another is most likely one that the claim excludes."""
_RARE = 0.3
_MOST_SEEN = 2_000
_FRESH_STARTS = {2 * n * (n + 1) for n in range(1, 100)}
"""The stalls at which a table size starts afresh: ever rarer, as some goals need a long climb."""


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


def _is_no_longer(new: Line, old: Line) -> bool:
    return len(new.moves) <= len(old.moves)


class Search:
    """One goal's search. No game that it tries has more than `longest` moves.

    A thrifty one does not keep games for their rare moves, often puts off ending a game, and walks
    twice as much.
    """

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
        is_thrifty: bool = False,
    ) -> None:
        self.game, self.goal, self.budget, self.longest = game, goal, budget, longest
        self._random = Random(seed)
        self._options, self.is_thrifty = options, is_thrifty
        self._edition = {} if edition is None else {"edition": edition}
        self.dealer = Dealer(game, self._draw, self._random)
        self._grower = Grower(self.dealer, self._random)
        varier = Varier(self.dealer, self._grower, self._other_options, self._random)
        self._annealer = Annealer(varier, self._random)
        self._tables = {size: Niche() for size in ([players] if players else game.players)}
        self._finished = {size: Niche() for size in self._tables}
        self._ends = [0, 0]
        """How many games' last move did not bring them nearer, and how many games' did."""
        self._endings: dict[tuple[type, ...], Niche] = {}
        """By the kind of a game's last move."""
        self._seen: set[int] = set()
        self._last_new = 0.0
        """What had been spent when a position was last new, or there were too many to tell."""
        self._spent = dict.fromkeys(_SHARES, 0.0) | {"walks": _WALKS_WAIT}
        changes = [each for each in _CHANGES if each != "borrow" or len(self._tables) > 1]
        ways = [(change, width) for change in changes for width in _WIDTHS]
        self._ways = {way: [0.0, 0.0] for way in ways}
        """What each way of changing a game has cost, and how often it has gained."""

    def run(self, starts: Iterable[Record] = ()) -> Record | None:
        """Search until the budget is spent. `starts` are games to try first, legal or not.

        It may be run again once the goal has moved, and goes on from the games that it has.
        """
        try:
            for niche in (
                *self._tables.values(),
                *self._finished.values(),
                *self._endings.values(),
            ):
                old, niche.record, niche.repeats = niche.line, inf, 0
                niche.empty()
                if old and len(old.moves) <= self.longest:
                    niche.offer(old.judge(), old, self._prefers)
            for record in starts:
                for width in (0, 0, 8):
                    style = self._style(self.game.player_count(record.setup), width)
                    self._grow(
                        self._dealt(record.setup), evolve(style, plays_out=True), record.moves
                    )
            self._last_new = self.budget.spent
            # A small game soon has no position left that has not been seen many times.
            while self.budget.spent < 2 * self._last_new + self.budget.moves / 20 + 1_000:
                self._step()
        except Found as found:
            return found.record
        except Spent:
            pass
        return None

    def _step(self) -> None:
        shares = _SHARES | {"walks": 1} if self.is_thrifty else _SHARES
        work = min(shares, key=lambda each: self._spent[each] / shares[each])
        before, rarity = self.budget.spent, self._grower.rarity
        with suppress(DeadEnd):
            rare = {k: x for k, x in self._endings.items() if x.line and rarity(k) > _RARE}
            if work == "samples":
                self._sample()
            elif work == "endings" and rare:
                self._improve_an_ending(rare[min(rare, key=lambda k: rare[k].spent / rarity(k))])
            else:
                self._improve_a_table(by_walking=work == "walks")
        self.budget.pay(1)
        self._spent[work] += self.budget.spent - before

    def _sample(self) -> None:
        random = self._random
        players = random.choice(list(self._tables))
        policies = [random.choice(list(self.game.policies.values()))] * players
        if random.random() < 0.4:
            policies = list(self._style(players, 0).policies)
        self._grow(self._fresh(players), Style(policies))

    @property
    def _needs_the_end(self) -> bool:
        """Whether the goal seems to need a finished game, whose middle may yet seem nearer."""
        if self.goal.reads_the_outcome():
            return self._ends[0] < 10 * (1 + self._ends[1])
        return self._ends[1] > 2 * self._ends[0]

    def _improve_a_table(self, by_walking: bool) -> None:
        """The nearer a table size has come, the more it gets, unless that seems to be its limit."""
        needs_the_end = self._needs_the_end and self._random.random() < 0.85
        tables = self._finished if needs_the_end else self._tables
        ranked = sorted(tables, key=lambda size: tables[size].nearest)

        def use(size: int) -> float:
            niche, least = tables[size], tables[ranked[0]].nearest
            behind = niche.nearest - least if least < inf else 0
            # At equal distances the smaller tables come first.
            rank = 1 + ranked.index(size) + (behind / 2 if behind < _RULED_OUT else 100)
            return niche.spent * rank * pow(1 + niche.repeats, 1.5)

        players = min(tables, key=use)
        niche = tables[players]
        if niche.stalls_now():
            self._unstick(niche, players)
        if by_walking and niche.line and niche.line.moves:
            astray = niche.astray if self._random.random() < 0.7 else None
            self._walk(niche, astray or niche.line, players)
        else:
            self._improve(niche, players, _CHANGES)

    def _unstick(self, niche: Niche, players: int) -> None:
        """Stress what its game lacks. Then at times start afresh, or insist on a longer game."""
        line, niche.shortest = niche.line, 0
        if line is None:
            return
        if self.goal.stress and not (self._needs_the_end and line.to_move()):
            niche.note_stall(self.goal.stress(line.setup, line.moves, line.states))
            for each in (self._tables[players], self._finished[players], *self._endings.values()):
                each.distance = each.line.judge() if each.line else inf
        else:
            niche.note_stall(niche.distance)
        if niche.stalls in _FRESH_STARTS:
            niche.empty()
        elif line.to_move() and self._random.random() < 0.4:
            # Further rounds often do harm until the whole game is made to suit them.
            niche.empty(min(len(line.moves) + players * self._random.randint(1, 5), self.longest))
            self._grow(line.cut(len(line.moves)), evolve(self._style(players, 6), plays_out=True))

    def _walk(self, niche: Niche, start: Line, players: int) -> None:
        before, style = self.budget.spent, self._style(players, 6)
        for distance, line in self._annealer.walk(start, style, niche.shortest, self.longest):
            self._tables[players].offer(distance, line, _is_no_longer)
            if not line.to_move():
                self._finished[players].offer(distance, line, _is_no_longer)
            niche.astray = line
        niche.spent += self.budget.spent - before

    def _improve_an_ending(self, niche: Niche) -> None:
        """Try other last moves, and then a change."""
        line = niche.line
        assert line
        earlier, spent = line.cut(len(line.moves) - 1), self.budget.spent
        legal = earlier.legal_moves(line.moves[-1].seat)
        for move in self._random.sample(legal, min(len(legal), 12)):
            earlier.play(move)
            earlier.glance()
            earlier.take_back_to(len(line.moves) - 1)
        niche.spent += self.budget.spent - spent
        self._improve(niche, self.game.player_count(line.setup), ("rivals", "drop", "extend"))

    def _improve(self, niche: Niche, players: int, changes: Collection[str]) -> None:
        """Each way of changing a game gets its share, and more for each time that it gains."""
        ways = [way for way in self._ways if way[0] in (changes if niche.line else ["fresh"])]
        way = min(ways, key=self._use_of)
        before, distance = self.budget.spent, niche.distance
        try:
            style = self._style(players, way[1])
            if niche.line is None or way[0] == "fresh":
                self._grow(self._fresh(players), evolve(style, plays_out=True))
            elif way[0] == "borrow":
                self._borrow(players, style)
            else:
                self._grow(*self._changed(niche.line, way[0], style))
        finally:
            self._ways[way][0] += self.budget.spent - before + 1
            self._ways[way][1] += niche.distance < distance < inf
            niche.spent += self.budget.spent - before + 1

    def _borrow(self, players: int, style: Style) -> None:
        """Play the game of the next table size at this one, with a seat more or fewer."""
        game, tables = self.game, self._finished if self._needs_the_end else self._tables
        near = [x for size, x in tables.items() if abs(size - players) == 1]
        other = self._fresh(players).setup
        if not (old := min(near, key=lambda x: x.distance * (1 - self._random.random())).line):
            return
        other = game.with_options(other, game.options_of(old.setup))
        if self.dealer.is_valid(other):
            new = range(game.player_count(old.setup), players)
            style = evolve(style, unscripted=new, plays_out=not old.to_move())
            script = [move for move in old.moves if move.seat < players]
            self._grow(self._dealt(self.dealer.reseated(old.setup, other)), style, script)

    def _use_of(self, way: tuple[str, int]) -> float:
        cost, gains = self._ways[way]
        return float(cost / (_CHANGES[way[0]] * _WIDTHS[way[1]] * (1 + gains) ** 0.7))

    def _changed(self, old: Line, change: str, style: Style) -> tuple[Line, Style, list[Any]]:
        """Where to play on from, how, and by what script."""
        random, length, players = self._random, len(old.moves), len(style.policies)
        back = int(random.expovariate(1 / (2 * players)))
        anywhere, late = random.randint(0, length), max(0, length - back)
        cut = random.choice([anywhere, anywhere, late, late, 0])
        line, script = old.cut(cut), old.moves[cut:]
        if not old.to_move():
            style = evolve(style, plays_out=True)
        if change in ("regrow", "extend"):
            return old.cut(length) if change == "extend" and old.to_move() else line, style, []
        style = evolve(style, patience=min(style.patience, players))
        if change == "deal":
            setup = self._other_options(old.setup) if random.random() < 0.3 else None
            self.budget.pay(DEAL_COST)
            if (setup := setup or self.dealer.changed(old.setup)) is not None:
                return self._dealt(setup), style, old.moves
        elif change == "rivals" and script and players > 1:
            rivals = [seat for seat in range(players) if seat != script[-1].seat]
            some = random.sample(range(players), random.randint(1, max(1, players // 2)))
            policies = random.choice([style.policies, [one_sided()] * players])
            style = evolve(style, unscripted=random.choice([rivals, some, some]), policies=policies)
            return old.cut(cut // 2), style, old.moves[cut // 2 :]
        elif change == "insert":
            for _ in range(players):
                if seats := line.to_move():
                    seat = random.choice(seats)
                    if random.random() < 0.5:
                        line = self._grower.dealt_late(line, seat)[0] or line
                    line.play(one_sided()(line.states[-1], line.legal_moves(seat), random))
        elif change == "drop":
            script = script[players * random.choice([1, 1, 2, 4]) :]
        elif change == "swap" and script:
            other = random.choice([n for n, x in enumerate(script) if x.seat == script[0].seat])
            script[0], script[other] = script[other], script[0]
        elif change == "lapse":
            style = evolve(style, lapse=random.choice([1, 2, 4]) / (len(script) + 1))
        return line, style, script

    def _grow(self, start: Line, style: Style, script: Sequence[Any] = ()) -> None:
        """Play one game, and offer each niche the first of its nearest positions."""
        players = self.game.player_count(start.setup)
        peaks: dict[Any, tuple[float, Line]] = {}
        for distance, line in self._grower.grow(start, style, self.longest, script):
            self._note(line)
            for key in (None, kind_of(line.moves[-1])) if line.moves else (None,):
                is_wanted = key or not self._tables[players].is_too_short(line)
                if is_wanted and (key not in peaks or distance < peaks[key][0]):
                    peaks[key] = distance, line.cut(len(line.moves))
            if line.moves and not line.to_move():
                ended = line.cut(len(line.moves))
                self._finished[players].offer(distance, ended, self._prefers)
                if sum(self._ends) < 40:
                    self._ends[distance < line.cut(len(line.moves) - 1).judge()] += 1
        for key, peak in peaks.items():
            niche = self._endings.setdefault(key, Niche()) if key else self._tables[players]
            niche.offer(*peak, self._prefers)

    def _prefers(self, new: Line, old: Line) -> bool:
        """Of two games equally near, mostly that with more rare kinds of move, or the shorter.

        Rare moves lead to some goals, and waste the cards that others need.
        """
        if self.is_thrifty:
            return len(new.moves) <= len(old.moves) or self._random.random() < 0.3

        def merit(line: Line) -> tuple[int, int]:
            kinds = set(map(kind_of, line.moves))
            return sum(self._grower.rarity(each) > _RARE for each in kinds), -len(line.moves)

        return merit(new) >= merit(old) or self._random.random() < 0.1

    def _note(self, line: Line) -> None:
        if (seen := len(self._seen)) < _MOST_SEEN:
            self._seen.add(hash((len(line.moves), line.states[-1])))
        if len(self._seen) > seen or seen == _MOST_SEEN:
            self._last_new = self.budget.spent

    def _style(self, players: int, width: int) -> Style:
        choice = self._random.choice
        policies = [*self.game.policies.values(), one_sided(), one_sided()]
        # Mostly, all seats but one or two play alike.
        by_seat = [choice(policies)] * players
        for seat in self._random.sample(range(players), min(players, choice([1, 1, 2, players]))):
            by_seat[seat] = choice(policies)
        is_curious = choice([True, False])
        return Style(
            policies=by_seat,
            width=width,
            deals=choice([4, 8] if is_curious else [0, 2, 4]),
            is_eager=choice([True, True, False]),
            is_curious=is_curious,
            dawdles=self.is_thrifty and is_curious,
            looks_a_round_ahead=choice([False, False, False, True]),
            patience=players * choice([1, 2, 4, 8]),
            is_wary=self._needs_the_end and choice([True, True, False]),
            allowance=choice([0.3, 1]) * (6_000 + min(self.budget.spent / 20, 15_000)),
            plays_out=choice([True, False, False]),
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
        """The set-up with one of its options changed, or None."""
        kind, old = self.game.options_type, chosen_options(self.game.options_of(setup))
        drawn = chosen_options(random_options(kind, self._random))
        names = [name for name in old if drawn[name] != old[name]]
        if self._options or not names:
            return None
        name = self._random.choice(names)
        made = self.game.with_options(setup, make_options(kind, old | {name: drawn[name]}))
        return made if self.dealer.is_valid(made) else None
