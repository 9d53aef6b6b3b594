"""Finding a legal game for a claim. Whatever finds the game, the real code replays it."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from rulespec.core.errors import IllegalMove, InvalidInput, RulespecError
from rulespec.core.tracing import trace
from rulespec.records import Record, read_kept_record, write_record
from rulespec.search.climbing import Search
from rulespec.search.playing import Budget
from rulespec.search.shrinking import shrink
from rulespec.symbolic.refusals import Refusal
from rulespec.verify.claims.declaring import Theorem, further, subject
from rulespec.verify.search.auditing import move_to_play
from rulespec.verify.search.budgeting import Attempt, attempts
from rulespec.verify.search.goals import Sought
from rulespec.verify.search.measures import best_game
from rulespec.verify.search.playing import is_shown, planned
from rulespec.verify.settings import Settings

__all__ = [
    "best_game",
    "find_game_for",
    "illegal_move_shown",
    "rules_replayed",
    "settle_by_game",
    "values_shown",
]

_SHRINKING = 120_000
"""The most moves that are spent on making a game smaller."""


def find_game_for(theorem: Theorem, settings: Settings, only: int | None = None) -> Record | None:
    """A shrunk legal game that answers the question or breaks the claim, or the one offered.

    Every attempt is made in turn, or `only` the one with that number.
    """
    settings, sought = settings.for_claim(theorem), Sought(theorem)
    if settings.witness:
        return _offered(settings, [sought])[0]
    return _searched(sought, settings, only)


def _searched(
    sought: Sought, settings: Settings, only: int | None, starts: Sequence[Record] = ()
) -> Record | None:
    chosen = (each for each in attempts(settings.search) if only in (None, each.number))
    return next(filter(None, (_attempted(sought, settings, x, starts) for x in chosen)), None)


def _attempted(
    sought: Sought, settings: Settings, attempt: Attempt, starts: Sequence[Record]
) -> Record | None:
    game, budget = sought.theorem.of, Budget(attempt.moves)
    fixed: dict[str, Any] = {"players": settings.players, "options": settings.options}
    edition = settings.edition_for(game)
    if not sought.readings:
        return None
    how = {"seed": attempt.number, "is_thrifty": attempt.is_thrifty, "edition": edition}
    found = Search(game, sought.goal, budget, **how, **fixed).run(starts)
    if found is None:
        return None
    if starts:  # They were shrunk when they were kept.
        return _confirmed(sought, found)
    # What was hard to find is worth more work, and needs it.
    effort = min(20_000 + budget.spent + 300 * len(found.moves), settings.search / 8, _SHRINKING)
    return _confirmed(sought, shrink(found, sought.goal, effort, **fixed))


def _confirmed(sought: Sought, record: Record) -> Record | None:
    """The record, if it is legal and the user's own function says that it shows the claim."""
    game, states = record.game, list[Any]()
    try:
        states += record.states()
    except Exception as error:
        is_last = len(states) == len(record.moves) and not isinstance(error, IllegalMove)
        return record if is_last and sought.theorem.rechecks else None
    if not (shown := sought.shown_at(record.setup, list(record.moves), states)):
        return None
    claim, rest = shown
    move = move_to_play(game, claim, (states[-1], *rest))
    return record if move is None else evolve(record, moves=(*record.moves, move))


def illegal_move_shown(theorem: Theorem, record: Record) -> Any:
    """The move that shows the claim after its record, if it is one that no record can hold."""
    sought, game = Sought(theorem), record.game
    if theorem.rechecks or not any(each.takes_a_move for each in sought.readings):
        return None
    *_, state = record.states()
    moves = (x for x in (sought.shown_by(record) or (None, ()))[1] if isinstance(x, game.move_type))
    return next((move for move in moves if not game.is_legal(state, move)), None)


def values_shown(theorem: Theorem, record: Record) -> dict[str, Any]:
    """By name, the further arguments with which the record shows the claim, but for its move."""
    if theorem.rechecks:
        return {}
    sought, earlier = Sought(theorem), evolve(record, moves=record.moves[:-1])
    # The move that a claim about a position takes may have been played to end the record.
    shown = sought.shown_by(record) or sought.shown_by(earlier)
    if shown is None:
        return {}
    claim, rest = shown
    names = list(further(claim))
    values = dict(zip(names[len(names) - len(rest) :], rest))  # A ghost's history comes first.
    moves = record.game.move_type if subject(claim) == ("state",) else ()
    return {name: x for name, x in values.items() if not isinstance(x, moves)}


def _offered(settings: Settings, wanted: Sequence[Sought]) -> list[Record | None]:
    """For each, the user's record as far as it takes to show it. It must show at least one."""
    theorem, game = wanted[0].theorem, wanted[0].theorem.of
    assert settings.witness
    record, states = evolve(settings.witness, game=game), list[Any]()
    try:
        states += record.states()
    except IllegalMove as error:
        index = len(states) - 1
        where = f"line {record.lines[index]}" if record.lines else f"move {index + 1}"
        raise Refusal(f"the record offered is not a legal game: at its {where}, {error}") from None
    except InvalidInput as error:
        raise Refusal(f"the record offered is not a legal game: {error}") from None
    except Exception:
        if theorem.rechecks and _confirmed(wanted[0], record):  # The rules raise at its last move.
            return [record]
        raise
    if not _is_within(record, settings):
        raise Refusal(
            f"the record offered is not a game {settings.fixed}, which is what is sought: "
            "give its own with players= and options=, or --players and --option"
        )
    edition = settings.edition_for(game) or game.edition_of(game.new_setup(seed=0))
    if game.edition_of(record.setup) != edition:
        raise Refusal("the record offered is of another edition: give that one as the edition")
    moves, found = list(record.moves), list[Record | None]()
    for sought in wanted:
        ends = range(len(moves) + 1)
        shown = (n for n in ends if sought.shown_at(record.setup, moves[:n], states[: n + 1]))
        end = next(shown, None)
        cut = Record(record.setup, moves[:end], game=game)
        found.append(None if end is None else _confirmed(sought, cut))
    if not any(found):
        result = "true" if theorem.expected == "witnessed" else "false"
        why = f"{theorem.claim.__name__} is never {result} in its {len(moves)} moves"
        if subject(theorem.claim) == ("record",):
            is_over = not game.to_move(states[-1])
            why = f"{theorem.claim.__name__} is not {result} of it" if is_over else "it is not over"
        raise Refusal(f"the record offered is a legal game, but does not show the claim: {why}")
    return found


def _is_within(record: Record, settings: Settings) -> bool:
    game, setup = record.game, record.setup
    is_its_size = settings.players in (None, game.player_count(setup))
    return is_its_size and settings.options in (None, game.options_of(setup))


class _NoGame(Exception):
    """The status and the reason."""


def settle_by_game(theorem: Theorem, settings: Settings, only: int | None = None) -> dict[str, Any]:
    """The fields of the result of a witness or a refutation."""
    try:
        records = _games(theorem, settings.for_claim(theorem), only)
    except _NoGame as missing:
        status, reason = missing.args
        if settings.edition_for(theorem.of) is not None and theorem.records:
            status, reason = (
                "not-applicable",
                f"shown for the stand-in; with this edition, {reason}",
            )
        return {"status": status, "reason": reason}
    return {
        "status": theorem.expected,
        "records": tuple(map(write_record, records)),
        "rules": rules_replayed(records),
        "limits": records[0].game.notice(records[0].setup),
    }


def rules_replayed(records: list[Record]) -> tuple[str, ...]:
    return tuple(sorted({rule for each in records for rule in trace(_replay, each).rule_ids}))


def _replay(record: Record) -> None:
    record.game.outcome(list(record.states())[-1])


def _games(theorem: Theorem, asked: Settings, only: int | None) -> list[Record]:
    game = theorem.of
    edition = asked.edition_for(game)
    settings = evolve(asked, options=asked.options or game.options_type())
    is_as_declared = (asked.players, asked.options) == (theorem.players, theorem.options)
    # Only there must a kept game or a plan still work. Elsewhere another game may show it.
    is_standard = edition is None and game.house_rules is None and is_as_declared
    texts = theorem.records if edition is None else ()
    missing = "failed" if is_as_declared and not game.house_rules else "unknown"
    try:
        kept = [read_kept_record(text, game) for text in texts]
        kept = [record for record in kept if _is_within(record, settings)]
        if subject(theorem.claim) == ("records",):
            if settings.witness:
                raise Refusal("it is about several games, so one record cannot show it")
            if kept and is_shown(theorem, tuple(kept)):
                return kept
            raise _NoGame(missing, "the kept games do not show it")
    except Refusal:
        raise
    except RulespecError as error:
        raise _NoGame(missing, f"a kept game is no longer legal: {error}") from None
    if theorem.plan and not settings.witness:
        found = planned(theorem, edition, settings.effort)
        is_planned = isinstance(found, Record) and _is_within(found, asked)
        if isinstance(found, Record) and is_planned and _still_shows(found, Sought(theorem), True):
            return [found]
        if is_standard and found == "unknown":
            raise _NoGame("unknown", "z3 gave up before it found a game")
        if is_standard:
            raise _NoGame("failed", "no game that follows the plan reaches it")
    wanted = [Sought(theorem, tuple(rest)) for rest in theorem.each]
    offered = _offered(settings, wanted) if settings.witness else [None] * len(wanted)
    records = []
    for sought, record in zip(wanted, offered, strict=True):
        record = record or next((each for each in kept if _still_shows(each, sought)), None)
        # Under house rules, a kept game that they have spoilt is often near to one that will do.
        starts = [each for each in kept if game.house_rules and _can_start(each)]
        record = record or _searched(sought, settings, only, starts)
        if record is None:
            raise _NoGame(missing if texts else "unknown", asked.not_found)
        records.append(record)
    return records


def _can_start(record: Record) -> bool:
    try:
        record.game.start(record.setup)
    except InvalidInput:
        return False
    return True


def _still_shows(record: Record, sought: Sought, is_new: bool = False) -> bool:
    try:
        return sought.shown_by(record) is not None
    except Exception as error:
        if record.game.house_rules or (isinstance(error, RulespecError) and not is_new):
            return False
        raise
