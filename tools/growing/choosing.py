"""Choosing from the pool what to store: whatever adds the most coverage for its bytes."""

from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import count

from growing.pool import KEPT, Position
from rulespec.porting.codec.json_values import compact
from rulespec.porting.coverage.contexts import contexts_of
from rulespec.porting.coverage.observing import LISTED
from rulespec.porting.coverage.outcomes import is_judgement
from rulespec.porting.vectors.stored import StoredGame
from rulespec.records import Record

WORTH = (1.0, 0.3, 0.2)
"""Of a cell's first, second and third vector."""
BUILT_IN_WORTH = (0.4, 0.1)
"""What is added for its first and second in the built-in edition."""
MAIN_WORTH = (1.0, 1.0, 1.0, 0.5, 0.5)
"""Of the vectors of a main cell, which are chosen first. Not each shows a given bug."""

RAREST = 8
MAIN_GROUPS = ("Kind of move", "When")


class Sizes:
    """Rough numbers of bytes in the written suite."""

    def __init__(self, codec):
        self.codec, self.game = codec, codec.game
        self.in_play, self.on_state = cache(self._in_play), cache(self._on_state)
        self.of_game = cache(lambda deal: 6_000 + 1.4 * self._of("setup", deal.setup))

    def _of(self, kind, value):
        return len(compact(self.codec.write(kind, value)))

    def _in_play(self, find):
        game, state = self.game, find.position.state
        if find.op == "legal":
            return 100 + sum(len(str(move)) + 3 for move in game.legal_moves(state))
        if find.more is None if find.op == "outcome" else self._is_refused(find):
            return 150
        views = game.player_count(state) if find.op == "start" else 1
        return 200 + views * self._of("view", game.view(state, 0))

    def _is_refused(self, find):
        return find.op == "apply" and not self.game.is_legal(find.position.state, find.more)

    def _on_state(self, find):
        is_move = find.op == "apply" and not self._is_refused(find)
        return (1 + is_move) * (500 + self._of("state", find.position.state))


@dataclass(eq=False)
class Chosen:
    """A game to store."""

    end: Position
    probes: list = field(default_factory=list)
    in_play: list = field(default_factory=list)
    cells: int = 0
    """Each counts once for a game, whose questions tend to show a bug or hide it together."""


class Choice:
    def __init__(self, pool):
        self.pool, self.sizes, self.tally = pool, Sizes(pool.codec), deepcopy(pool.stored)
        self.games, self._owners, self._taken, self._order = [], {}, set(), count()
        self._width = len(pool.columns)

    def _cells(self, rows, names):
        columns = sum(1 << self.pool.columns[name] for name in names)
        return sum(columns << 2 * self._width * self.pool.rows[row] for row in rows)

    def for_steps(self, budget, in_play):
        """The rarest changes to a position, by when and by what means, whatever each costs."""
        pool, contexts = self.pool, contexts_of(self.pool.codec.game)
        names = [x for x, each in contexts.items() if each.group == "When" or x == "any-Power"]
        steps = [row for row in pool.rows if row.words.startswith("runs")]

        def well_covered(row):
            return (self._cells([row], contexts) & pool.stored.levels[2]).bit_count()

        rare_steps = sorted(steps, key=well_covered)[:RAREST]
        # A bug of order among Armies shows in no rule's outcome, but only in such a context.
        armies = [name for name in contexts if name.endswith("army-leaves")]
        usual = sorted(pool.rows, key=pool.times.__getitem__)[-1:]
        cells = self._cells(rare_steps, names) | self._cells(usual, armies)
        self._spend(budget, in_play, [(cells | cells << self._width, (1.0,) * KEPT)])

    def for_main_cells(self, budget, in_play):
        """What moves do, by kind of move and by when; and every context, with any outcome.

        Among all cells these few would count for little, though a port is likeliest to fail there.
        """
        pool, contexts = self.pool, contexts_of(self.pool.codec.game)
        names = [name for name, each in contexts.items() if each.group in MAIN_GROUPS]
        rows = [row for row in pool.rows if not (is_judgement(row) or row.words == LISTED)]
        usual = sorted(pool.rows, key=pool.times.__getitem__)[-1:]
        cells = self._cells(rows, names) | self._cells(usual, contexts)
        self._spend(budget, in_play, [(cells, MAIN_WORTH), (cells << self._width, WORTH)])

    def for_all_cells(self, budget, in_play):
        cells = self._cells(self.pool.rows, self.pool.columns)
        self._spend(budget, in_play, [(cells, WORTH), (cells << self._width, BUILT_IN_WORTH)])

    def _spend(self, budget, in_play, worths):
        """Greedily. A find's worth is only worked out again when it comes to the top."""
        self._in_play, self._worths = in_play, worths
        self._note_wants()
        heapify(heap := [self._entry(find) for find in self.pool.finds])
        while heap and budget > 0:
            find = heappop(heap)[-1]
            if find in self._taken or not (now := self._entry(find))[0]:
                continue
            if heap and now[0] > heap[0][0]:
                heappush(heap, now)
                continue
            budget -= self._price(find)
            # What else was found along a new game has just become cheaper.
            for position in self._take(find):
                for other in position.found:
                    heappush(heap, self._entry(other))

    def _note_wants(self):
        levels = [-1, *self.tally.levels]
        self._wants = [
            (half & levels[n] & ~levels[n + 1], worth)
            for half, worths in self._worths
            for n, worth in enumerate(worths)
        ]

    def _game_for(self, position):
        """The chosen game that has the position, or that can be played on to it."""
        joins = next((each for each in position.path() if each in self._owners), None)
        game = self._owners.get(joins)
        return game if game and joins in (position, game.end) else None

    def _price(self, find):
        own = self.sizes.in_play(find) + (0 if self._in_play else self.sizes.on_state(find))
        is_new = self._game_for(find.position) is None
        return own + is_new * self.sizes.of_game(find.position.back(len(find.position.moves)))

    def _new_cells(self, find):
        game = self._game_for(find.position)
        return find.cells & ~game.cells if game else find.cells

    def _entry(self, find):
        cells = self._new_cells(find)
        gain = sum((cells & wanted).bit_count() * worth for wanted, worth in self._wants)
        # One move runs many rules and one refusal few, though either may hide one bug.
        return -(gain**0.6) / self._price(find), next(self._order), find

    def _take(self, find):
        """Returns the positions that are now stored and were not."""
        self._taken.add(find)
        self.tally.add(self._new_cells(find))
        self._note_wants()
        if (game := self._game_for(find.position)) is None:
            self.games.append(game := Chosen(find.position))
        new = [each for each in find.position.path() if each not in self._owners]
        self._owners |= dict.fromkeys(new, game)
        game.end = find.position if new else game.end
        game.cells |= find.cells
        probe = len(find.position.moves), find.op, find.more
        (game.in_play if self._in_play else game.probes).append(probe)
        return new

    def stored_games(self):
        for game in self.games:
            record = Record(game.end.setup, game.end.moves, game=self.pool.codec.game)
            asked = (
                tuple(sorted(x, key=lambda probe: probe[0])) for x in (game.probes, game.in_play)
            )
            yield StoredGame(record, *asked)
