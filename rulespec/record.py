"""A set-up and the moves played from it. `rulespec.records` reads and writes it as text."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import field, frozen

from rulespec.authoring.drawing import draw_state, text_picture
from rulespec.authoring.notebooks import folded, paragraphs
from rulespec.contract.game import AnyGame
from rulespec.core.errors import IllegalMove
from rulespec.core.language import _
from rulespec.core.rules import Rule
from rulespec.core.validation import as_tuple
from rulespec.core.words import printable, seat_name
from rulespec.games import game_of, variant_in_force


@frozen
class Inferred:
    """What to know of a deal that was chosen to fit the moves, since nobody noted the real one."""

    seats: tuple[int, ...]
    """Those whose shuffles are a guess."""
    result_may_differ: bool = False
    """Whether another deal that fits might end the last move with another result or mover."""
    impossible_move: int | None = None
    """The index of the first move that no deal allows."""
    broken: tuple[Rule, ...] = field(default=(), repr=False)
    """What that move breaks even under the deal that suits it best."""

    @property
    def notice(self) -> str:
        """What to tell whoever sees the game."""
        guess = _(
            "The deal was inferred: no shuffle is given for {seats}, so the cards that no move "
            "shows are a guess.",
            seats=", ".join(map(seat_name, self.seats)),
        )
        if self.result_may_differ:
            result = _("What follows the last move, and so the result, may depend on them.")
        else:
            result = _("The result does not depend on them.")
        return f"{guess} {result}"


def _as_moves(moves: Iterable[Any]) -> tuple[Any, ...]:
    return as_tuple(moves, "moves")


def stamp(game: AnyGame | None) -> str | None:
    return game.house_rules.fingerprint if game and game.house_rules else None


@frozen
class Record:
    """A set-up and the moves played from it. `lines` says where in its text each move stood.

    Give `game` if they were played in a variant, under house rules.
    """

    setup: Any
    moves: tuple[Any, ...] = field(default=(), converter=_as_moves)
    lines: tuple[int, ...] = field(default=(), eq=False, repr=False)
    _game: AnyGame | None = field(factory=variant_in_force, eq=stamp, repr=False, kw_only=True)
    inferred: Inferred | None = field(default=None, repr=False, kw_only=True)
    """None unless the text left out some shuffles, which are then a guess in `setup`."""

    @property
    def game(self) -> AnyGame:
        """The game that was played. `game.name` says which it is."""
        found = game_of(self.setup, self._game)
        return found if self._game else found.standard

    def states(self) -> Iterator[Any]:
        """The position before the first move, then after each. Raises at an illegal move."""
        game = self.game
        state = game.start(self.setup)
        yield state
        for index, move in enumerate(self.moves):
            if self.inferred and self.inferred.impossible_move == index:
                raise IllegalMove(move, self.inferred.broken)
            state = game.apply(state, move)
            yield state

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(printable(f"<{self._title()}>"))

    def _repr_html_(self) -> str:
        """For a notebook: the last position that legal moves reach, and the moves folded away."""
        game, states, refusal = self.game, [], None
        try:
            for state in self.states():
                states.append(state)
        except IllegalMove as error:
            refusal = f"Move {len(states)} is illegal: {error}"
        step = len(states) - 1
        if self.inferred and (unseen := game.notation.unseen):
            board = text_picture(game, unseen.describe(states[-1], self.inferred.seats))
        else:
            board = draw_state(states[-1], before=states[-2] if step else None, game=game)
        where = f"After move {step}, {self.moves[step - 1]}:" if step else "Before the first move:"
        notices = game.notice(self.setup), self.inferred.notice if self.inferred else None
        moves = "\n".join(f"{number}. {move}" for number, move in enumerate(self.moves, 1))
        parts = [paragraphs([f"{self._title()}. {where}"]), str(board)]
        parts += [paragraphs([refusal, *notices]), folded("Moves", moves) if moves else ""]
        return f"<div>{''.join(parts)}</div>"

    def _title(self) -> str:
        game, moves = self.game, "1 move" if len(self.moves) == 1 else f"{len(self.moves)} moves"
        return f"{game.title} record, {game.player_count(self.setup)} players, {moves}"
