"""A game with one small change, and the rest played as nearly as before as the rules allow."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from rulespec.core.bounds import shape_of
from rulespec.core.frozen import evolve
from rulespec.search.deals import DEAL_COST, Dealer
from rulespec.search.fitting import mended
from rulespec.search.growing import GAIN, Grower, Style
from rulespec.search.playing import DeadEnd, Line
from rulespec.search.tastes import echoing, kind_of

T = TypeVar("T")


class Varier:
    def __init__(
        self, dealer: Dealer, grower: Grower, other_options: Callable[[Any], Any], random: Random
    ) -> None:
        self._setups = dealer.changed, dealer.resized, other_options
        """Each gives a set-up near to the one that it is given, or None."""
        self._dealer, self._grower, self._random = dealer, grower, random
        self._tries, self._gains = Counter[Any](), Counter[Any]()
        """By seat and kind of move."""
        self._move: Any = None
        self._card: Any = None
        """What the last change brought into the game."""

    def varied(self, old: Line, change: str, at: int, style: Style, longest: int) -> Line:
        """The game changed at one of its moves. Raises `DeadEnd` if that comes to nothing.

        A game that was over is played to its end again.
        """
        random, players = self._random, len(style.policies)
        line, script, spare = old.cut(at), old.moves[at:], list[Any]()
        self._move = self._card = None
        if change == "deal":
            line.budget.pay(DEAL_COST)
            if (setup := random.choice(self._setups)(old.setup)) is None:
                raise DeadEnd
            line, script = Line.dealt(old.game, old.goal, old.budget, setup), old.moves[:]
        elif change == "swap":
            later = [n for n, x in enumerate(script) if x.seat == script[0].seat and x != script[0]]
            other = self._one_of(later[: random.choice([1, None])])
            script[0], script[other] = script[other], script[0]
            line = mended(line, script[0], self._dealer, tries=3) or line
        elif change == "drop":
            spare, script = script[:players], script[players:]
        elif change == "add":
            line.play(script.pop(0))
            for _ in range(min(players, longest - at - 1)):
                seat = self._one_of(line.to_move())
                move = self._picked(old, None, line.legal_moves(seat))
                if not script:
                    line, move = self._grower.bettered(line, move, style, (), longest)
                line.play(move)
        else:
            spare = [script.pop(0)]
            if change == "best":
                line, move = self._grower.bettered(line, spare[0], style, script, longest)
            else:
                line, move = self._instead(old, line, spare[0], change)
            if move == spare[0]:
                raise DeadEnd
            line.play(move)
        self._replay(line, script, spare, longest, to_the_end=not old.to_move())
        return line

    def learn(self, gain: float) -> None:
        """From how much nearer the last change brought its game."""
        if self._move is not None:
            self._grower.tastes.note(self._move, gain > 0)
            kind = self._move.seat, kind_of(self._move)
            self._tries[kind] += 1
            self._gains[kind] += gain > 0
        if self._card is not None and gain >= GAIN:
            self._dealer.favour(self._card)

    def _instead(self, old: Line, line: Line, move: Any, change: str) -> tuple[Line, Any]:
        """Another move for the same seat, and a line that allows it."""
        legal, known = line.legal_moves(move.seat), {move}
        if change == "draw":
            dealt, self._card = self._grower.dealt_late(line, move.seat)
            if dealt is None:
                raise DeadEnd
            line, known = dealt, {move, *legal}
            legal = line.legal_moves(move.seat)
        line.budget.pay(len(legal) / 30)
        # Another deal is best spent on a move that it makes legal.
        legal = [x for x in legal if x not in known] or [x for x in legal if x != move]
        self._move = self._picked(old, move if change == "alike" else None, legal)
        return line, self._move

    def _picked(self, old: Line, model: Any, legal: Sequence[Any]) -> Any:
        """One like the model. With none, any, or one that promises well, or one like another."""
        chance = self._random.random()
        if model is None and chance < 0.15 and legal:
            return self._grower.tastes.some(legal, 4)[0]
        moves = self._of_a_kind(legal)
        old.budget.pay(len(moves) / 15)
        if model is not None:
            moves = echoing(model, moves, self._random)
        if chance > 0.35:  # Moves bear on each other where they name the same thing.
            moves = echoing(self._random.choice(old.moves), moves, self._random)
        return self._random.choice(moves)

    def _of_a_kind(self, moves: Sequence[Any]) -> list[Any]:
        """A kind is as likely as it has been to gain for this seat, however many moves it has."""
        kinds = defaultdict(list)
        for move in moves:
            kinds[move.seat, kind_of(move)].append(move)
        if not kinds:
            raise DeadEnd
        weights = [(self._gains[each] + 1) / (self._tries[each] + 30) for each in kinds]
        return self._random.choices(list(kinds.values()), weights)[0]

    def _one_of(self, choices: Sequence[T]) -> T:
        if not choices:
            raise DeadEnd
        return self._random.choice(choices)

    def _replay(
        self, line: Line, script: list[Any], spare: list[Any], longest: int, to_the_end: bool
    ) -> None:
        """`spare` has the moves that were left out, whose cards a later move may use instead."""
        while (seats := line.to_move()) and len(line.moves) < longest:
            last = line.moves[-1].seat if line.moves else None
            while script and script[0].seat == last and last not in seats and len(seats) == 1:
                del script[0]  # It no longer has a further move.
            index = next((n for n, move in enumerate(script) if move.seat in seats), None)
            if index is None and not to_the_end:
                return
            if index is not None and line.allows(script[index]):
                line.play(script.pop(index))
            elif index is None or (index and script[index].seat == last):
                line.play(self._random.choice(self._of_a_kind(line.legal_moves(seats[0]))))
            else:
                line.play(self._repaired(line, script.pop(index), spare))

    def _repaired(self, line: Line, move: Any, spare: list[Any]) -> Any:
        spare.append(move)
        for index in range(len(spare) - 2, -1, -1):
            if spare[index].seat == move.seat:
                line.budget.pay(1)
                for each in (*_blends(move, spare[index]), spare[index]):
                    if line.allows(each):
                        del spare[index]
                        return each
        return self._grower.like(line, move)


def _blends(move: Any, other: Any) -> Iterator[Any]:
    """The move with one of its fields as the other has it."""
    mine, theirs = (getattr(shape_of(type(each)), "fields", {}) for each in (move, other))
    for name, shape in mine.items():
        if theirs.get(name) == shape and getattr(move, name) != getattr(other, name):
            yield evolve(move, **{name: getattr(other, name)})
