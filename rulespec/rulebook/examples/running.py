"""Really playing an example, and holding it to what it says."""

from functools import lru_cache
from typing import Any

from attrs import evolve, field, frozen

from rulespec.book.examples import (
    Contrast,
    Example,
    Facts,
    InSeries,
    Plays,
    Refused,
    Sees,
    SetupRefused,
    Starts,
    WrongExample,
)
from rulespec.contract.game import AnyGame
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.core.options import chosen_options, option_values
from rulespec.core.rules import Rule
from rulespec.core.tracing import Trace, trace
from rulespec.games import find_game, find_rule
from rulespec.records import Record, read_record, write_record
from rulespec.rulebook.examples.scripts import facts_of, header_text, played, staging_of


@frozen(kw_only=True, eq=False)
class Worked:
    """What came of playing an example. `kind` says which fields are set; the rest are None.

    | kind | fields |
    |---|---|
    | `setup` | `after`, the position as dealt |
    | `setup-refused` | `refusal`, `refused_by`; there is no `record` |
    | `move` | `before`, `move`, `after` |
    | `score` | as `move`, and `outcome` |
    | `refused` | `before`, `move`, `refusal`, `refused_by` |
    | `view` | `after`, `seat`, `view` |
    | `series` | as `score`, and `earlier`, `series` |
    | `series-refused` | as `score`, and `earlier`, `refusal`, `refused_by` |

    `record` and `text` hold the whole game, ending with `move` even if that is refused. `text`
    needs `edition` to be read, unless that is None. `ran` is the ids of the rules that ran in the
    step on show.
    """

    example: Example
    kind: str
    text: str = field(repr=False)
    edition: Any = field(default=None, repr=False)
    record: Record | None = field(default=None, repr=False)
    before: Any = field(default=None, repr=False)
    move: Any = None
    after: Any = field(default=None, repr=False)
    refusal: str | None = None
    refused_by: Rule | None = None
    seat: int | None = None
    view: Any = field(default=None, repr=False)
    outcome: Any = field(default=None, repr=False)
    earlier: tuple[Record, ...] = field(default=(), repr=False)
    series: Any = None
    ran: tuple[str, ...] = field(default=(), repr=False)


@lru_cache(maxsize=1024)
def run_example(example: Example) -> Worked:
    """Play an example. Raises `WrongExample` unless it goes as stated and its rules really run."""
    try:
        _insist(bool(example.rules), "it names no rule")
        worked = _run(find_game(example.game), example)
        for id in example.rules:
            _insist(find_rule(id).id in worked.ran, f"the function of {id} did not run")
    except (InvalidInput, IllegalMove, WrongExample) as error:
        raise WrongExample(f"the example {example.id} is wrong: {error}") from None
    return worked


def run_contrast(contrast: Contrast) -> dict[str, Worked]:
    """Play a contrast under each value. Raises `WrongExample` unless only the results differ."""
    runs = {value: run_example(each) for value, each in contrast.examples.items()}
    game = find_game(next(iter(runs.values())).example.game)
    games, results = set(), set()
    try:
        values = option_values(game.options_type).get(contrast.option)
        _insist(tuple(runs) == values, f"its values are not {values}")
        for value, worked in runs.items():
            if worked.record is None:
                raise WrongExample("a set-up is refused")
            options = chosen_options(game.options_of(worked.record.setup))
            _insist(options.pop(contrast.option) == value, f"{worked.example.id} is not {value}")
            setup = game.with_options(worked.record.setup, game.options_type())
            games.add((setup, worked.record.moves, tuple(options.items())))
            facts = facts_of(game, worked.after) if worked.after else {}
            results.add((worked.refusal, tuple(facts.items())))
        _insist(len(games) == 1, "the deals or the moves differ")
        _insist(len(results) == len(runs), "two values give the same result")
    except WrongExample as error:
        raise WrongExample(f"the contrast for {contrast.option} is wrong: {error}") from None
    return runs


def _run(game: AnyGame, example: Example) -> Worked:
    if isinstance(example.expect, Starts | SetupRefused):
        return _dealt(game, example)
    record, edition = _record(game, example, example.script)
    worked = Worked(example=example, kind="", text=write_record(record), edition=edition)
    worked = evolve(worked, record=record)
    match example.expect:
        case Plays():
            _insist(bool(example.expect.after), "it states no fact")
            return _moved(game, worked, record, example.expect.after)
        case Refused():
            return _moved(game, worked, record, None)
        case Sees():
            return _seen(game, worked, record, example.expect)
        case InSeries():
            return _in_series(game, _moved(game, worked, record, {}), example.expect)


def _record(game: AnyGame, example: Example, script: str) -> tuple[Record, Any]:
    edition = example.edition() if example.edition else None
    setup = read_record(header_text(game, example, script, edition), edition).setup
    return played(game, setup, script), edition


def _last(record: Record) -> Any:
    return list(record.states())[-1]


def _dealt(game: AnyGame, example: Example) -> Worked:
    making = trace(example.edition or (lambda: None))
    edition = making.result
    text = header_text(game, example, example.script, edition)
    run = trace(lambda: game.start(read_record(text, edition).setup))
    ran = tuple(dict.fromkeys(making.rule_ids + run.rule_ids))
    worked = Worked(example=example, kind="setup", text=text, edition=edition, ran=ran)
    if not isinstance(example.expect, Starts):
        # There is no set-up here for `write_record` to take the notice from.
        notice = game.notice(edition or game.new_setup(game.players[0], seed=0))
        worked = evolve(worked, text=f"# {notice}\n{text}" if notice else text)
        return _refused(worked, "setup-refused", run)
    _hold(example.expect.after, facts_of(game, _result(run)), "after the deal")
    record = read_record(text, edition)
    return evolve(worked, record=record, text=write_record(record), after=run.result)


def _moved(game: AnyGame, worked: Worked, record: Record, expected: Facts | None) -> Worked:
    _insist(bool(record.moves), "it has no move")
    before, move = _last(Record(record.setup, record.moves[:-1])), record.moves[-1]
    _hold(worked.example.given, facts_of(game, before), f"before {move}")

    def step() -> tuple[Any, Any]:
        after = game.apply(before, move)
        game.to_move(after)
        return after, game.outcome(after)

    run = trace(step)
    worked = evolve(worked, before=before, move=move, ran=run.rule_ids)
    if expected is None:
        return _refused(worked, "refused", run)
    after, outcome = _result(run)
    _hold(expected, facts_of(game, after), f"after {move}")
    return evolve(worked, kind="score" if outcome else "move", after=after, outcome=outcome)


def _seen(game: AnyGame, worked: Worked, record: Record, expect: Sees) -> Worked:
    state = _last(record)
    run = trace(game.view, state, expect.seat)
    _hold(expect.shown, staging_of(game).view_facts(_result(run)), "in the view")
    if expect.same_after is not None:
        other = _last(_record(game, worked.example, expect.same_after)[0])
        _insist(other != state, "its two scripts lead to the same position")
        _insist(game.view(other, expect.seat) == run.result, "the seat can tell its scripts apart")
    return evolve(
        worked, kind="view", after=state, seat=expect.seat, view=run.result, ran=run.rule_ids
    )


def _in_series(game: AnyGame, worked: Worked, expect: InSeries) -> Worked:
    if game.series is None:
        raise WrongExample(f"{game.title} has no series")
    earlier = tuple(_record(game, worked.example, script)[0] for script in expect.earlier)
    run = trace(game.series, [*(game.outcome(_last(each)) for each in earlier), worked.outcome])
    worked = evolve(worked, earlier=earlier, ran=run.rule_ids)
    if expect.after is None:
        return _refused(worked, "series-refused", run)
    _hold(expect.after, staging_of(game).series_facts(_result(run)), "in the series")
    return evolve(worked, kind="series", series=run.result)


def _refused(worked: Worked, kind: str, run: Trace) -> Worked:
    rule = find_rule(worked.example.rules[0])
    _insist(run.error is not None, f"it should be refused under {rule.id}, but is accepted")
    cited = isinstance(run.error, InvalidInput | IllegalMove) and run.error.rule == rule.id
    _insist(cited, f"it should be refused under {rule.id}, but the refusal is: {run.error}")
    return evolve(worked, kind=kind, refusal=rule.refusal, refused_by=rule)


def _result(run: Trace) -> Any:
    if run.error is not None:
        raise run.error
    return run.result


def _hold(stated: Facts, found: Facts, when: str) -> None:
    for key, value in stated.items():
        _insist(key in found, f"{when}, there is no fact {key!r}")
        _insist(found[key] == value, f"{when}, {key} is {found[key]!r}, not {value!r}")


def _insist(holds: bool, fault: str) -> None:
    if not holds:
        raise WrongExample(fault)
