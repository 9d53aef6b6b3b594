"""Playing a game on, greedily: of a few legal moves, the one that comes nearest to the goal."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import Any

from attrs import frozen

from rulespec.contract.parts import Policy
from rulespec.contract.play import best
from rulespec.search.deals import DEAL_COST, Dealer, parts_in
from rulespec.search.fitting import mended
from rulespec.search.playing import DeadEnd, Line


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
    """Whether it takes the first move that gains anything."""
    looks_a_round_ahead: bool = False
    patience: float = inf
    """After this many moves that gain nothing, it stops trying others."""
    plays_out: bool = True
    """Whether it then plays on to the end."""


@frozen
class Peak:
    """A game, up to the position in it that is nearest to the goal."""

    distance: float
    line: Line


class Grower:
    def __init__(self, dealer: Dealer, random: Random) -> None:
        self._dealer, self._random = dealer, random
        self._choices = Counter[int]()
        self._gains = Counter[int]()
        """By seat: how often it tried several moves, and how often that mattered."""
        self._planned: dict[int, Any] = {}
        """The move that each seat is expected to make, in looking ahead."""

    def grow(
        self, line: Line, style: Style, longest: int, script: Sequence[Any] = (), lapse: float = 0
    ) -> Peak | None:
        """Play on from `line`: by the script where it is legal, but for a chance of `lapse`."""
        peak, left, self._planned = None, list(script), {}
        distance = bar = inf
        idle = 0
        with suppress(DeadEnd):
            while True:
                seats = line.to_move()
                is_last = not seats or len(line.moves) >= longest
                move = None if is_last else _next_in(left, line, seats)
                if move is not None and self._random.random() < lapse:
                    move = None
                if move is not None:
                    fitted = mended(line, move, self._dealer, tries=style.deals)
                    if not fitted:
                        self._planned[move.seat] = self._like(line, move)
                    line, move = (fitted, move) if fitted else (line, None)
                # A script was best at its end, so its earlier positions are not worth judging.
                if move is None or len(left) < 2:
                    before, distance = distance, line.judge()
                    bar = distance if distance != before else min(bar, distance)
                    idle += 1
                    if peak is None or distance < peak.distance:
                        peak, idle = Peak(distance, line.cut(len(line.moves))), 0
                is_tired = idle > style.patience and not left
                if is_last or (is_tired and not style.plays_out):
                    break
                if move is None:
                    seat = self._random.choice([x for x in seats if x in self._planned] or seats)
                    move = self._expected(line, seat, style)
                    if style.width and not is_tired and self._matters(seat):
                        line, move, bar = self._best(line, move, style, bar, longest)
                self._planned.pop(move.seat, None)
                line.play(move)
        return peak

    def _expected(self, line: Line, seat: int, style: Style) -> Any:
        move = self._planned.get(seat)
        if move is None or not line.allows(move):
            legal = line.legal_moves(seat)
            line.budget.pay(0.5 + len(legal) / 50)
            try:
                move = style.policies[seat](line.states[-1], legal, self._random)
            except Exception:  # A policy may rely on a rule that has been replaced.
                move = self._random.choice(legal)
            self._planned.setdefault(seat, move)
        return move

    def _like(self, line: Line, move: Any) -> Any:
        """A legal move that has as much as any in common with this one."""
        legal, parts = line.legal_moves(move.seat), {type(move), *parts_in(move)}
        line.budget.pay(0.5 + len(legal) / 10)
        return best(legal, lambda x: len(parts & {type(x), *parts_in(x)}), self._random)

    def _matters(self, seat: int) -> bool:
        """Seats whose choice has seldom mattered mostly play the first move that comes."""
        rates = {each: (self._gains[each] + 1) / (n + 1) for each, n in self._choices.items()}
        return self._random.random() < 0.15 + rates.get(seat, 1) / max(rates.values(), default=1)

    def _best(
        self, line: Line, first: Any, style: Style, bar: float, longest: int
    ) -> tuple[Line, Any, float]:
        """The best move found, with the line whose deal allows it, and its worth."""
        seat, tried, dealt = first.seat, {first}, line
        choice = line, first, self._worth(line, first, style, longest)
        for attempt in range(style.deals + 1):
            if choice[2] < bar and (attempt or style.is_eager):
                break
            if attempt:
                line.budget.pay(DEAL_COST)
                setup = self._dealer.late(line.setup, line.states[-1], seat)
                if setup is None or len((dealt := line.redealt(setup)).moves) < len(line.moves):
                    continue
                if seat not in dealt.to_move():
                    continue
            legal = dealt.legal_moves(seat)
            line.budget.pay(0.5 + len(legal) / 25)
            for move in self._some([x for x in legal if x not in tried], style.width):
                tried.add(move)
                if (worth := self._worth(dealt, move, style, longest)) < choice[2]:
                    choice = dealt, move, worth
                    if worth < bar and style.is_eager:
                        break
        self._choices[seat] += 1
        self._gains[seat] += choice[1] is not first
        return choice

    def _some(self, moves: list[Any], most: int) -> list[Any]:
        """A sample that has one of each class of move before it has more."""
        self._random.shuffle(moves)
        firsts = {type(move): move for move in moves}
        rest = (move for move in moves[: 2 * most] if firsts[type(move)] is not move)
        return [*firsts.values(), *rest][:most]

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
        line.take_back_to(length)
        return worth


def _next_in(script: list[Any], line: Line, seats: Sequence[int]) -> Any:
    """Take from a script the next move of a seat that may act."""
    for index, move in enumerate(script):
        if move.seat in seats:
            # A seat that moves again at once may be doing what the script did not have to.
            is_extra = index > 0 and bool(line.moves) and line.moves[-1].seat == move.seat
            return None if is_extra and not line.allows(move) else script.pop(index)
    script.clear()
    return None


def one_sided() -> Policy[Any, Any]:
    """A policy with a fixed taste among the classes of move, such as always to discard."""
    tastes: dict[Any, float] = {}

    def policy(state: Any, moves: Sequence[Any], random: Random) -> Any:
        kinds = {type(move): None for move in moves}
        for kind in kinds:
            if kind not in tastes:
                tastes[kind] = random.random()
        liked = max(kinds, key=tastes.__getitem__)
        return random.choice([move for move in moves if type(move) is liked])

    return policy
