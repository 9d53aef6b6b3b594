"""From a session to the position that it shows. Every tap asks again, so each step is cached."""

from functools import cached_property, lru_cache
from typing import Any

from attrs import evolve, frozen

from rulespec.book.tabletop import Sketch, Tabletop
from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.core.errors import InvalidInput
from rulespec.core.language import spoken
from rulespec.core.options import read_options
from rulespec.games import policy_name
from rulespec.record import Inferred
from rulespec.records import Record, read_record
from rulespec.rulebook.explain import Explanation, as_inferred, explain_move
from rulespec.rulebook.table.session import EVERYONE, PLAY, SCORE, SETTING, Session
from rulespec.rulebook.table.words import Say

MOST_MOVES = 2_000


@frozen(eq=False)
class Step:
    """A position, and the move that led to it. A refused move leaves the position as it was."""

    game: AnyGame
    state: Any
    before: "Step | None" = None
    move: Any = None
    is_refused: bool = False
    record: Record | None = None
    """The one that dealt the cards, which may have had to guess them."""

    def told(self) -> Explanation:
        return _told(self, spoken())


@lru_cache(maxsize=64)
def _told(step: Step, language: str) -> Explanation:
    assert step.before is not None
    told = explain_move(step.before.state, step.move, game=step.game)
    return as_inferred(told, step.record) if step.record else told


@lru_cache(maxsize=2 * MOST_MOVES)
def step_after(before: Step, text: str) -> Step:
    game = before.game
    move = game.read_move(text)
    if not game.is_legal(before.state, move):
        return Step(game, before.state, before, move, is_refused=True, record=before.record)
    return Step(game, game.apply(before.state, move), before, move, record=before.record)


@lru_cache(maxsize=8)
def read_edition(game: AnyGame, text: str) -> Any:
    return game.editions.read(text) if text and game.editions else None


@lru_cache(maxsize=8)
def _dealt(game: AnyGame, deal: str, edition: str, *moves: str) -> tuple[Record, Step]:
    record = read_record("\n".join([deal, *moves]), read_edition(game, edition), game=game)
    return evolve(record, moves=()), Step(game, game.start(record.setup), record=record)


@lru_cache(maxsize=32)
def _checked(game: AnyGame, state: Any) -> Step:
    game.check_state(state)
    return Step(game, state)


@frozen(eq=False, slots=False)
class Table:
    """A session in a game. What is wrong with it is raised by whichever property first meets it."""

    game: AnyGame
    session: Session

    @property
    def tabletop(self) -> Tabletop | None:
        declared = self.game.book.tabletop
        return loaded(declared) if declared else None

    @property
    def edition(self) -> Any:
        return read_edition(self.game, self.session.edition)

    @property
    def record(self) -> Record:
        """The deal, without the moves."""
        return self._start[0]

    @property
    def _start(self) -> tuple[Record, Step]:
        """A shuffle that nobody noted is chosen to fit the moves."""
        dealing = self.game, self.session.deal, self.session.edition
        start = _dealt(*dealing)
        return _dealt(*dealing, *self.session.moves[:MOST_MOVES]) if start[0].inferred else start

    @property
    def inferred(self) -> Inferred | None:
        return self.record.inferred if self.session.deal else None

    @cached_property
    def players(self) -> int:
        if self.session.deal:
            return self.game.player_count(self.record.setup)
        players = self.session.players or self.game.players[0]
        if players not in self.game.players:
            self.game.new_setup(players)  # The game's own rule says what is wrong.
        return players

    @cached_property
    def options(self) -> Any:
        if self.session.deal:
            return self.game.options_of(self.record.setup)
        return read_options(self.game.options_type, self.session.options)

    @cached_property
    def sketch(self) -> Sketch:
        facts = {key: value for key, _, value in (x.partition(": ") for x in self.session.facts)}
        return Sketch(self.players, self.options, self.edition, facts, self.session.mode == SCORE)

    @property
    def is_undealt(self) -> bool:
        return self.session.mode == PLAY and not self.session.deal

    @property
    def is_laying_out(self) -> bool:
        session = self.session
        is_setting = session.stage == SETTING or session.mode == SCORE
        return is_setting and session.mode != PLAY and not session.deal

    @cached_property
    def steps(self) -> list[Step]:
        """The start, then one for each move, undone or not. A refused move is the last."""
        if len(self.session.moves) > MOST_MOVES:
            raise InvalidInput(Say.TOO_LONG(count=MOST_MOVES))
        if self.session.deal:
            steps = [self._start[1]]
        elif self.tabletop:
            steps = [_checked(self.game, self.tabletop.fill_in(self.sketch))]
        else:
            raise InvalidInput(Say.NO_TABLETOP())
        for text in self.session.moves:
            if not steps[-1].is_refused:
                steps.append(step_after(steps[-1], text))
        return steps

    @property
    def at(self) -> int:
        return min(self.session.at, len(self.steps) - 1)

    @property
    def now(self) -> Step:
        return self.steps[self.at]

    @cached_property
    def bots(self) -> tuple[str, ...]:
        named = self.session.bots if self.session.mode == PLAY else ()
        seated = (*named, *[""] * self.players)[: self.players]
        return tuple(name and policy_name(self.game, name) for name in seated)

    def people_to_move(self, step: Step) -> list[int]:
        return [seat for seat in self.game.to_move(step.state) if not self.bots[seat]]

    @property
    def is_bots_turn(self) -> bool:
        """Where all move at once, the people go first."""
        if self.is_undealt or self.now.is_refused or self.at < len(self.session.moves):
            return False
        return bool(self.game.to_move(self.now.state)) and not self.people_to_move(self.now)

    def acting(self, chosen: int | None) -> int | None:
        """The seat that the person at the screen moves for, given any that they have chosen."""
        seats = self.people_to_move(self.now)
        if self.session.mode != PLAY and self.session.viewer != EVERYONE:
            seats = [seat for seat in seats if seat == self.session.viewer]
        if self.inferred:  # Tapping a move would show a hand that is only a guess.
            seats = [seat for seat in seats if seat not in self.inferred.seats]
        if chosen in seats:
            return chosen
        must_say_who = self.session.mode == PLAY and self.bots.count("") > 1
        return seats[0] if seats and not must_say_who else None

    def shown(self, chosen: int | None) -> list[int]:
        """The seats whose secrets may be on the screen."""
        seats = list(range(self.players))
        if self.session.mode != PLAY:
            return [seat for seat in seats if self.session.viewer in (seat, EVERYONE)]
        people = [seat for seat in seats if not self.bots[seat]]
        if not people or not self.game.to_move(self.now.state):
            return seats
        return [seat for seat in people if len(people) == 1 or seat == self.acting(chosen)]
