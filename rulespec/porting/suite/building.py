"""The whole suite: stored questions, the rulebook's examples and the provers' games."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.contract.play import varied_game
from rulespec.core.tracing import trace
from rulespec.games import all_games
from rulespec.porting.form import Form, form_of
from rulespec.porting.operations import OPERATIONS
from rulespec.porting.suite.cases import stored_lines, stored_questions
from rulespec.porting.suite.mining import Miner
from rulespec.porting.suite.traces import failed_checks
from rulespec.porting.suite.vectors import Vector
from rulespec.porting.wire import Question, ask
from rulespec.records import Record, read_record
from rulespec.rulebook.examples import Worked, all_examples, run_example
from rulespec.verify import catalogue

_FRESH_GAMES = 12


def build_suite(games: Iterable[AnyGame] | None = None, edition: Any = None) -> list[Vector]:
    """Each game's vectors, simplest operation first. An `edition` replaces its game's own."""
    return [
        vector
        for game in (all_games() if games is None else games)
        for vector in _merged(_vectors(form_of(game, edition), edition))
    ]


def _vectors(form: Form, edition: Any) -> Iterator[Vector]:
    own = type(edition) is form.game.edition_type and edition != form.kit.edition
    if own or form.kit.edition is not None:
        yield Vector(ask(form, "edition", name=form.editions[-1].name), ("edition",))
    lines = [] if own else stored_lines(form)
    if not own:
        yield from _examples(form)
        yield from _witnesses(form)
    played = stored_questions(form, lines) if lines else _fresh(form, edition if own else None)
    yield from (Vector(question, ("game",)) for question in played)


def _merged(vectors: Iterable[Vector]) -> list[Vector]:
    """One vector for each question, however many sources ask it."""
    by_id: dict[str, Vector] = {}
    for each in vectors:
        if first := by_id.get(each.id):
            sources = tuple(dict.fromkeys(first.sources + each.sources))
            each = Vector(first.question, sources)
        by_id[each.id] = each
    return sorted(by_id.values(), key=lambda each: list(OPERATIONS).index(each.question.op))


def _fresh(form: Form, edition: Any) -> Iterator[Question]:
    """For what has no stored games: a user's edition, or a game that has stored none yet."""
    miner = Miner(form, Random(0))
    for seed in range(_FRESH_GAMES):
        fixed = {} if edition is None else {"edition": edition}
        if seed < _FRESH_GAMES // 3:
            fixed["options"] = form.game.options_type()
        setup, moves, states = varied_game(form.game, seed, **fixed)
        yield from miner.mine(Record(setup, moves)).questions(form, states)


def _examples(form: Form) -> Iterator[Vector]:
    for example in all_examples(form.game.name):
        for question in _shown(form, run_example(example)):
            yield Vector(question, (f"example {example.id}",))


def _shown(form: Form, worked: Worked) -> Iterator[Question]:
    """The step that an example shows and, after a move, what can be said of the position."""
    if worked.record is None:
        if form.kit.refused_setup is not None:
            reading = trace(read_record, worked.text, worked.edition)
            check = next(failed_checks(reading.calls, set(worked.example.rules)))
            yield ask(form, "start", setup=form.kit.refused_setup(check.arguments))
    elif worked.kind == "setup":
        yield ask(form, "start", setup=worked.record.setup)
    elif worked.kind == "view":
        yield ask(form, "view", state=worked.after, seat=worked.seat)
    elif worked.kind.startswith("series"):
        ends = [list(record.states())[-1] for record in worked.earlier]
        yield ask(form, "series", outcomes=[*map(form.game.outcome, ends), worked.outcome])
    else:
        yield ask(form, "apply", state=worked.before, move=worked.move)
        if worked.after is not None:
            yield ask(form, "outcome" if worked.outcome else "legal", state=worked.after)


def _witnesses(form: Form) -> Iterator[Vector]:
    for theorem in catalogue(form.game.name):
        for text in theorem.records:
            record = read_record(text)
            *earlier, last = record.states()
            questions = [ask(form, "play", setup=record.setup, moves=record.moves)]
            if earlier:
                questions.append(ask(form, "apply", state=earlier[-1], move=record.moves[-1]))
            questions.append(ask(form, "outcome", state=last))
            yield from (Vector(each, (f"witness {theorem.name}",)) for each in questions)
