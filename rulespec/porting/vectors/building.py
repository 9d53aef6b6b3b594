"""The whole suite: stored questions, the rulebook's examples and the provers' games."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.contract.play import varied_game
from rulespec.core.tracing import trace
from rulespec.games import as_played, games_played
from rulespec.porting.codec.game_codec import Codec, codec_of
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.protocol.operations import OPERATIONS
from rulespec.porting.vectors.mining import Miner
from rulespec.porting.vectors.stored import stored_lines, stored_questions
from rulespec.porting.vectors.traces import failed_checks
from rulespec.porting.vectors.vector import Vector
from rulespec.records import Record, read_record
from rulespec.rulebook.examples import Worked, all_examples, run_example
from rulespec.verify import catalogue

_MINED_GAMES = 12
_MOST_GAMES, _MOST_MOVES = 300, 3_000
"""Where no questions are stored, whole games are added until either limit is met."""


def build_suite(games: Iterable[AnyGame] | None = None, edition: Any = None) -> list[Vector]:
    """Each game's vectors, simplest operation first. An `edition` replaces its game's own."""
    return [
        vector
        for game in (games_played() if games is None else map(as_played, games))
        for vector in _merged(_vectors(codec_of(game, edition), edition))
    ]


def _vectors(codec: Codec, edition: Any) -> Iterator[Vector]:
    own = type(edition) is codec.game.edition_type and edition != codec.porting.edition
    if own or codec.porting.edition is not None:
        yield Vector(ask(codec, "edition", name=codec.editions[-1].name), ("edition",))
    # What comes with a game was played in its built-in edition, and under no house rules.
    is_standard = not (own or codec.game.house_rules)
    lines = stored_lines(codec) if is_standard else []
    if is_standard:
        yield from _examples(codec)
        yield from _witnesses(codec)
    if own:
        played = _mined(codec, edition)
    else:
        played = stored_questions(codec, lines) if lines else chain(_mined(codec), _endings(codec))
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


def _mined(codec: Codec, edition: Any = None) -> Iterator[Question]:
    """For what has no stored games: a user's edition, or a game that has stored none yet."""
    miner = Miner(codec, Random(0))
    for seed in range(_MINED_GAMES):
        fixed = {} if edition is None else {"edition": edition}
        if seed < _MINED_GAMES // 3:
            fixed["options"] = codec.game.options_type()
        setup, moves, states = varied_game(codec.game, seed, **fixed)
        yield from miner.mine(Record(setup, moves, game=codec.game)).questions(codec, states)


def _endings(codec: Codec) -> Iterator[Question]:
    """Mining goes by what the rule functions return, so it takes many endings to be alike."""
    game, played = codec.game, 0
    for seed in range(_MOST_GAMES):
        setup, moves, states = varied_game(game, seed)
        yield ask(codec, "start", setup=setup)
        yield ask(codec, "play", setup=setup, moves=moves)
        yield ask(codec, "outcome", state=states[-1])
        yield ask(codec, "view", state=states[-1], seat=seed % game.player_count(setup))
        if moves:
            yield ask(codec, "legal", state=states[-2])
            yield ask(codec, "apply", state=states[-2], move=moves[-1])
        if (played := played + len(moves)) > _MOST_MOVES:
            return


def _examples(codec: Codec) -> Iterator[Vector]:
    for example in all_examples(codec.game.name):
        for question in _shown(codec, run_example(example)):
            yield Vector(question, (f"example {example.id}",))


def _shown(codec: Codec, worked: Worked) -> Iterator[Question]:
    """The step that an example shows and, after a move, what can be said of the position."""
    if worked.record is None:
        if codec.porting.refused_setup is not None:
            reading = trace(read_record, worked.text, worked.edition)
            check = next(failed_checks(reading.calls, set(worked.example.rules)))
            yield ask(codec, "start", setup=codec.porting.refused_setup(check.arguments))
    elif worked.kind == "setup":
        yield ask(codec, "start", setup=worked.record.setup)
    elif worked.kind == "view":
        yield ask(codec, "view", state=worked.after, seat=worked.seat)
    elif worked.kind.startswith("series"):
        ends = [list(record.states())[-1] for record in worked.earlier]
        yield ask(codec, "series", outcomes=[*map(codec.game.outcome, ends), worked.outcome])
    else:
        yield ask(codec, "apply", state=worked.before, move=worked.move)
        if worked.after is not None:
            yield ask(codec, "outcome" if worked.outcome else "legal", state=worked.after)


def _witnesses(codec: Codec) -> Iterator[Vector]:
    for theorem in catalogue(codec.game.name):
        for text in theorem.records:
            record = read_record(text)
            *earlier, last = record.states()
            questions = [ask(codec, "play", setup=record.setup, moves=record.moves)]
            if earlier:
                questions.append(ask(codec, "apply", state=earlier[-1], move=record.moves[-1]))
            questions.append(ask(codec, "outcome", state=last))
            yield from (Vector(each, (f"witness {theorem.name}",)) for each in questions)
