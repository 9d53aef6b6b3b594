"""What `rulespec replay` does with each file."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

from attrs import Factory, define, frozen

from rulespec.cli.inputs import house_rules_key, inferred_key
from rulespec.cli.output import complain, say, say_json
from rulespec.contract.game import AnyGame
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.core.words import seat_name
from rulespec.files import in_file
from rulespec.records import Record, load_record

REPLAYED, FINDING, UNREADABLE = range(3)


@define
class Tally:
    """A series so far. It is scored no further once one of its files has failed."""

    outcomes: list[Any] = Factory(list)
    standing: Any = None
    unfinished: bool = False
    broken: bool = False

    def add(self, game: AnyGame, outcome: Any) -> None:
        if game.series is None:
            raise InvalidInput(f"{game.title} has no series")
        if self.unfinished:
            raise InvalidInput("the series cannot go on: the game before this one is not finished")
        self.unfinished = outcome is None
        if outcome is not None:
            standing = game.series([*self.outcomes, outcome])
            # Forgetting the games that changed nothing keeps a long series linear.
            if standing != self.standing:
                self.outcomes.append(outcome)
                self.standing = standing


@frozen
class Replayer:
    edition: Any
    as_json: bool
    steps: bool
    check: bool
    tally: Tally | None

    def replay(self, file: str) -> int:
        """Replay one file, and give the exit status that it calls for."""
        try:
            with in_file(file):
                status = self._play(file, load_record(file, self.edition))
        except InvalidInput as error:
            complain(str(error))
            status = UNREADABLE
        if self.tally is not None and status != REPLAYED:
            self.tally.broken = True
        return status

    def _play(self, file: str, record: Record) -> int:
        game, status = record.game, REPLAYED
        if self.edition is not None and _edition(record) not in (None, self.edition):
            used = f"is a record of the edition {_edition(record).name!r}, and is replayed with it"
            complain(f"{file}: {used}; to use yours, add 'edition: {self.edition.name}'")
        step, state = 0, None
        try:
            for step, (state, violated) in enumerate(self._audited(record)):
                if violated:
                    where = f"line {record.lines[step - 1]}" if step else "the deal"
                    complain(f"{file}: {where}: violates {', '.join(violated)}")
                    status = FINDING
                if step < len(record.moves):
                    self._show(file, record, step, state, violated)
        except IllegalMove as illegal:
            self._refuse(file, record, step, state, illegal)
            return FINDING
        standing = None
        try:
            if self.tally is not None and not self.tally.broken:
                self.tally.add(game, game.outcome(state))
                standing = self.tally.standing
        finally:
            self._show(file, record, step, state, violated, standing)
        return status

    def _audited(self, record: Record) -> Iterator[tuple[Any, tuple[str, ...]]]:
        """Each position, with the theorems that it or the move to it violates."""
        if not self.check:
            return zip(record.states(), repeat(()))
        from rulespec.verify import audit_game

        return zip(record.states(), audit_game(record.game.start(record.setup), record.moves))

    def _show(
        self,
        file: str,
        record: Record,
        step: int,
        state: Any,
        violated: tuple[str, ...],
        standing: Any = None,
    ) -> None:
        if self.as_json:
            position = {
                "file": file,
                "step": step,
                **_position(record, step, state),
                **house_rules_key(),
            }
            position |= inferred_key(record)
            position |= {"violated": violated} if self.check else {}
            say_json(position | ({"series": _series(standing)} if standing else {}))
        elif self.steps or step == len(record.moves):
            _draw(file, record, step, state, standing)

    def _refuse(self, file: str, record: Record, step: int, state: Any, why: IllegalMove) -> None:
        line = record.lines[step]
        if self.as_json:
            error = {"line": line, "rule": why.rule, "message": why.message}
            say_json(
                {"file": file, "step": step, "error": error, **house_rules_key()}
                | inferred_key(record)
            )
            return
        if not self.steps:
            _draw(file, record, step, state)
        whatever = "; no deal allows it" if record.inferred else ""
        complain(f"{file}: line {line}: illegal move {why}{whatever}")


def _edition(record: Record) -> Any:
    return record.game.edition_of(record.setup)


def _position(record: Record, step: int, state: Any) -> dict[str, Any]:
    game = record.game
    result = game.outcome(state)
    position = {
        # The legal moves would give away hands and arrows that are only a guess.
        "legal": None
        if record.inferred and not result
        else list(map(str, game.legal_moves(state))),
        "winners": result and [seat_name(seat) for seat in result.winners],
        "scores": result and result.scores,
    }
    if edition := _edition(record):
        position["edition"] = edition.name
    if step == 0 and (notice := game.notice(state)):
        position["notice"] = notice
    return position


def _series(standing: Any) -> dict[str, Any]:
    return {
        "won": [[str(each) for each in theirs] for theirs in standing.won],
        "winners": [seat_name(seat) for seat in standing.winners] or None,
    }


def _draw(file: str, record: Record, step: int, state: Any, standing: Any = None) -> None:
    where = f"after move {step}, {record.moves[step - 1]}" if step else "before the first move"
    say(f"{file}, {where}")
    if record.inferred and (unseen := record.game.notation.unseen):
        say(f"{unseen.describe(state, record.inferred.seats)}\n{record.inferred.notice}")
    else:
        say(record.game.describe(state))
    if record.game.house_rules:
        say(record.game.house_rules.notice)
    if standing:
        series = _series(standing)
        won = (f"{seat_name(n)} {' '.join(each) or 'none'}" for n, each in enumerate(series["won"]))
        say(f"Won so far in the series: {'; '.join(won)}")
        winners = series["winners"]
        say(f"Series won by {' and '.join(winners)}" if winners else "The series goes on")
    say()
