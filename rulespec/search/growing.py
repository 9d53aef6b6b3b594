"""Playing a game on, greedily: of a few legal moves, the one that comes nearest to the goal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import Any

from attrs import frozen

from rulespec.contract.parts import Policy
from rulespec.search.deals import DEAL_COST, Dealer
from rulespec.search.fitting import mended
from rulespec.search.playing import DeadEnd, Line
from rulespec.search.tastes import Tastes, kind_of, most_like

GAIN = 0.5
"""What an eager style is content with. Less is a near miss made nearer, and there may be better."""
_ENDING = 100
"""What a style that dawdles adds for a move that ends the game short of the goal."""
_CURIOSITY = 0.01
"""The most that a rare kind of move is preferred by, which only breaks ties."""


@frozen
class Style:
    """How one game is grown. No style suits every goal, so each game draws its own."""

    policies: Sequence[Policy[Any, Any]]
    """Each seat's, for the first move that it tries."""
    width: int = 0
    """How many other moves it tries."""
    deals: int = 0
    """How many other cards it may try having drawn."""
    is_eager: bool = True
    """Whether it takes the first move that is a clear gain."""
    is_curious: bool = False
    """Whether it looks in any case for a move that gives its seat another."""
    dawdles: bool = False
    """Whether it puts off ending the game, since there may be more to gain first."""
    looks_a_round_ahead: bool = False
    patience: float = inf
    allowance: float = inf
    """It stops trying other moves after so many that gain nothing, or once this much is spent."""
    plays_out: bool = True
    """Whether it then plays on to the end."""
    is_wary: bool = False
    """Whether it then still avoids moves that do harm."""
    lapse: float = 0
    """The chance that a move of the script is chosen afresh."""
    unscripted: Sequence[int] = ()
    """The seats whose moves all are."""


class Grower:
    def __init__(self, dealer: Dealer, random: Random) -> None:
        self._dealer, self._random, self.tastes = dealer, random, Tastes(random)
        self._choices = Counter[int]()
        self._gains = Counter[int]()
        """By seat: how many moves it has tried, and how often it has made a clear gain."""
        self._played = Counter[tuple[type, ...]]()
        self._planned: dict[int, Any] = {}
        """The move that each seat is expected to make, in looking ahead."""

    def grow(
        self, line: Line, style: Style, longest: int, script: Sequence[Any] = ()
    ) -> Iterator[tuple[float, Line]]:
        """Play on from `line`, by the script where it can. Yields each position that is judged."""
        left, self._planned = list(script), {}
        budget = line.budget
        nearest = distance = bar = inf
        idle, due, limit = 0, 0.0, budget.spent + style.allowance
        with suppress(DeadEnd):
            while True:
                seats = line.to_move()
                is_last = not seats or len(line.moves) >= longest
                move = None
                if left and not is_last:
                    line, move = self._scripted(line, left, seats, style)
                is_tired = (idle > style.patience and not left) or budget.spent > limit
                is_last |= is_tired and not left and not style.plays_out
                is_choosing = move is None and style.width > 0 and (style.is_wary or not is_tired)
                # Judging can cost many moves. It is kept to about the cost of playing, except
                # where the distance is needed, and around the end of a script, where it was least.
                if is_choosing or is_last or (len(left) < 2 and (move or budget.spent >= due)):
                    spent, before, distance = budget.spent, distance, line.judge()
                    due = budget.spent + (budget.spent - spent) / 2
                    bar = distance if distance != before else min(bar, distance)
                    if distance < nearest:
                        nearest, idle = distance, 0
                    yield distance, line
                elif move is None:
                    line.glance()
                if is_last:
                    break
                if move is None:
                    seat = self._random.choice([x for x in seats if x in self._planned] or seats)
                    move = self._expected(line, seat, style)
                    if is_choosing:
                        line, move, bar = self._best(line, move, style, bar, longest, is_tired)
                self._planned.pop(move.seat, None)
                line.play(move)
                self._played[kind_of(move)] += 1
                idle = 0 if left else idle + 1

    def bettered(
        self, line: Line, move: Any, style: Style, script: Sequence[Any], longest: int
    ) -> tuple[Line, Any]:
        """A move that does better than this one at once, if one is found, and a line for it."""
        self._planned = {each.seat: each for each in reversed(script[: len(style.policies) - 1])}
        return self._best(line, move, style, None, longest, is_tired=False)[:2]

    def rarity(self, kind: tuple[type, ...]) -> float:
        """1 for a kind of move that has never been played, and a half for one move in 100."""
        return 1 / (1 + 100 * self._played[kind] / (1 + self._played.total()))

    def _scripted(
        self, line: Line, script: list[Any], seats: Sequence[int], style: Style
    ) -> tuple[Line, Any]:
        """Take a seat's next move from the script: None, or the move and a line that allows it."""
        index = next((n for n, move in enumerate(script) if move.seat in seats), None)
        if index is None:
            if set(seats).isdisjoint(style.unscripted):
                script.clear()
            return line, None
        move = script[index]
        # A seat that moves again at once may be doing what the script did not have to.
        if index and line.moves and line.moves[-1].seat == move.seat and not line.allows(move):
            return line, None
        del script[index]
        if move.seat in style.unscripted or self._random.random() < style.lapse:
            self._expected(line, move.seat, style)
            return line, None
        if fitted := mended(line, move, self._dealer, tries=6):
            return fitted, move
        self._planned[move.seat] = self.like(line, move)
        return line, None

    def _expected(self, line: Line, seat: int, style: Style) -> Any:
        move = self._planned.get(seat)
        if move is None or not line.allows(move):
            legal = line.legal_moves(seat)
            if style.width and (card := self._dealer.favourite()) is not None:
                legal = self.tastes.sparing(card, legal)
            try:
                move = style.policies[seat](line.states[-1], legal, self._random)
            except Exception:  # A policy may rely on a rule that has been replaced.
                move = self._random.choice(legal)
            self._planned.setdefault(seat, move)
        return move

    def _matters(self, seat: int) -> bool:
        """A seat that has seldom gained is mostly content with a move that does no harm."""
        rates = {each: (self._gains[each] + 1) / (n + 10) for each, n in self._choices.items()}
        share = rates.get(seat, 1) / max(rates.values(), default=1)
        return self._random.random() < 0.05 + share**2

    def _best(
        self, line: Line, first: Any, style: Style, bar: float | None, longest: int, is_tired: bool
    ) -> tuple[Line, Any, float]:
        """The best move found, with the line whose deal allows it, and its worth."""
        seat, plain = first.seat, self._worth(line, first, style, longest)
        bar = plain if bar is None else bar
        best_line, best, least, best_card = line, first, plain, None
        is_keen = not is_tired and self._matters(seat)
        enough = (bar - GAIN if style.is_eager else 0) if is_keen else bar + _CURIOSITY
        known, tried = {first}, 1
        is_curious = is_keen and style.is_curious and not line.game.is_simultaneous
        for attempt in range(style.deals + 1 if is_keen else 1):
            if least <= enough and not is_curious:
                break
            dealt, card = self.dealt_late(line, seat) if attempt else (line, None)
            if dealt is None:
                continue
            legal = dealt.legal_moves(seat)
            # Another deal is only worth the moves that it makes legal.
            new = [move for move in legal if move not in known]
            known.update(new)
            line.budget.pay(len(legal) / 30)
            # What follows such a move is drawn at random, so it is worth trying twice.
            moves = 2 * self._with_a_sequel(dealt, new) if is_curious else []
            sequels = len(moves)
            for index, move in enumerate(moves + self.tastes.some(new, style.width)):
                if least <= enough and index >= sequels:
                    break
                worth, tried = self._worth(dealt, move, style, longest), tried + 1
                self.tastes.note(move, worth < plain - _CURIOSITY)
                if worth < least:
                    best_line, best, least, best_card = dealt, move, worth, card
        self._choices[seat] += tried
        self._gains[seat] += least <= bar - GAIN
        if best_card is not None and least <= bar - GAIN:
            self._dealer.favour(best_card)
        return best_line, best, least

    def _with_a_sequel(self, line: Line, moves: list[Any]) -> list[Any]:
        """A few after which the same seat moves again. They are rare, and cheap to recognise."""
        found, length = [], len(line.moves)
        for move in self._random.sample(moves, min(len(moves), 30)):
            with suppress(DeadEnd):
                line.play(move)
                found += [move] * (move.seat in line.to_move())
            line.take_back_to(length)
        return found[:3]

    def dealt_late(self, line: Line, seat: int) -> tuple[Line | None, Any]:
        """The same game had the seat just drawn another card, or None; and that card.

        It may be one that was played before. That move then gives way to one like it.
        """
        line.budget.pay(DEAL_COST)
        setup, card = self._dealer.late(line.setup, line.states[-1], seat)
        if setup is None:
            return None, card
        dealt, changed = Line.dealt(line.game, line.goal, line.budget, setup), 0
        for move in line.moves:
            if dealt.allows(move):
                dealt.play(move)
            elif (changed := changed + 1) <= 2 and move.seat in dealt.to_move():
                dealt.play(self.like(dealt, move))
            else:
                return None, card
        return dealt if seat in dealt.to_move() else None, card

    def like(self, line: Line, move: Any) -> Any:
        """A legal move that is as like this one as any."""
        legal = line.legal_moves(move.seat)
        line.budget.pay(len(legal) / 15)
        return self._random.choice(most_like(move, legal))

    def _worth(self, line: Line, move: Any, style: Style, longest: int) -> float:
        """The distance after a move, or after what is bound to follow it if that is less.

        In a simultaneous game, the other seats act and the cards are turned up. In any other, the
        same seat makes the further moves that this one gives it.
        """
        length, others = len(line.moves), [x for x in line.to_move() if x != move.seat]
        worth = inf
        with suppress(DeadEnd):
            line.play(move)
            if not others or style.looks_a_round_ahead:
                worth = line.judge(roughly=True)
            for _ in range(min(len(style.policies), longest - length - 1)):
                seats = line.to_move()
                if line.game.is_simultaneous:
                    seats = [each for each in others if each in seats]
                    others = seats[1:]
                elif (move.seat in seats) == style.looks_a_round_ahead:
                    break
                if not seats:
                    break
                line.play(self._expected(line, seats[0], style))
            if worth == inf or len(line.moves) > length + 1:
                worth = min(worth, line.judge(roughly=True))
            if style.dawdles and not others and not line.to_move():
                worth += _ENDING
            worth -= _CURIOSITY * max(map(self.rarity, map(kind_of, line.moves[length:])))
        line.take_back_to(length)
        return worth
