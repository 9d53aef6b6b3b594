"""The whole suite: stored questions, the rulebook's examples and the provers' games."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.contract.play import varied_game
from rulespec.core.tracing import trace
from rulespec.games import as_played, games_played
from rulespec.porting.codec.game_codec import Codec, codec_of
from rulespec.porting.coverage.table import Coverage, count_cells
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.protocol.operations import OPERATIONS
from rulespec.porting.vectors.filling import Filler
from rulespec.porting.vectors.mining import Miner
from rulespec.porting.vectors.scripts import as_play, played_out
from rulespec.porting.vectors.stored import Probe, StoredGame, stored_case, stored_lines
from rulespec.porting.vectors.traces import failed_checks
from rulespec.porting.vectors.vector import Vector
from rulespec.records import Record, read_record
from rulespec.rulebook.examples import Worked, all_examples, run_example

_MINED_GAMES = 12
_MOST_GAMES, _MOST_MOVES = 300, 3_000
"""Where no questions are stored, whole games are added until either limit is met."""

Case = tuple[str, StoredGame | Question]
"""Its origin, such as `example ID` or `game 7` for a stored line, and what it asks."""


def build_suite(
    games: Iterable[AnyGame] | None = None,
    edition: Any = None,
    ids: Collection[str] | None = None,
    unfold: Collection[str] = (),
) -> list[Vector]:
    """Each game's vectors, simplest operation first. An `edition` replaces its game's own.

    With `ids`, only those vectors are made, which is quick if the game's index has them. For the
    games named in `unfold`, what is otherwise only asked in play is asked on states too.
    """
    suite = []
    for game in games_played() if games is None else map(as_played, games):
        codec = codec_of(game, edition)
        if ids is None:
            suite += _merged(codec, _cases(codec, edition), game.name in unfold)
        elif sought := {id for id in ids if id.startswith(f"{game.name}.")}:
            suite += _looked_up(codec, edition, sought)
    return suite


def _looked_up(codec: Codec, edition: Any, ids: set[str]) -> list[Vector]:
    """The index is only a hint, so one that is out of date costs time and nothing else."""
    file, tails = index_file(codec), {id.partition(".")[2] for id in ids}
    index = file.read_text(encoding="utf-8").splitlines() if file and file.exists() else []
    entries = (line.rpartition(":") for line in index)
    origins = {origin for origin, _, listed in entries if not tails.isdisjoint(listed.split())}
    for wanted in (origins, None) if origins else (None,):
        found = [
            v for v in _merged(codec, _cases(codec, edition, wanted), unfold=True) if v.id in ids
        ]
        if len(found) == len(ids):
            break
    return found


def coverage_of(game: AnyGame, edition: Any = None) -> Coverage:
    """That of a game's stored or sampled games. Its examples and witnesses are not counted."""
    codec = codec_of(game, edition)
    lines = {f"game {index}" for index in range(len(stored_lines(codec)))}
    cases = (case for origin, case in _cases(codec, edition, lines) if origin != "edition")
    return count_cells(codec, cases)


def index_file(codec: Codec) -> Path | None:
    return codec.porting.cases and codec.porting.cases.with_name("index.txt")


def index_text(codec: Codec) -> str:
    """A line for each origin, with the ids of its vectors less the game's name."""
    lines = []
    for origin, case in _cases(codec, None):
        ids = (each.id.partition(".")[2] for each in _questions(codec, origin, case, True))
        lines.append(f"{origin}: {' '.join(ids)}\n")
    return "".join(lines)


def _cases(codec: Codec, edition: Any, origins: set[str] | None = None) -> Iterator[Case]:
    """All of a game's cases or, of those that come with it, only the ones of these origins."""
    own = type(edition) is codec.game.edition_type and edition != codec.porting.edition
    if own or codec.porting.edition is not None:
        yield "edition", ask(codec, "edition", name=codec.editions[-1].name)
    # What comes with a game was played in its built-in edition, and under no house rules.
    is_standard = not (own or codec.game.house_rules)
    lines = stored_lines(codec) if is_standard else []

    def wanted(origin: str) -> bool:
        return origins is None or any(f"{each} ".startswith(f"{origin} ") for each in origins)

    if is_standard and wanted("example"):
        yield from _examples(codec, wanted)
    if is_standard and wanted("witness"):
        yield from _witnesses(codec, wanted)
    for index in range(len(lines)):
        if wanted(origin := f"game {index}"):
            yield origin, stored_case(codec, lines, index)
    if not lines:
        played = _mined(codec, edition) if own else chain(_mined(codec), _endings(codec))
        yield from (("game", case) for case in map(Filler(codec).filled, played))


def _questions(
    codec: Codec, origin: str, case: StoredGame | Question, unfold: bool
) -> Iterator[Question]:
    """Those about its states, and then the same again as play."""
    if isinstance(case, Question):
        yield case
        if case.op == "start":
            yield ask(codec, "follow", setup=case.position, steps=[])
        return
    states = list(case.record.states())
    yield from (case.unfolded() if unfold else case).questions(codec, states)
    # An example stops at what it shows, so that its failure points at its rule.
    if origin.startswith("game"):
        case, states = played_out(codec.game, case.unfolded(), states)
    yield from as_play(codec, case, states)


def _merged(codec: Codec, cases: Iterable[Case], unfold: bool) -> list[Vector]:
    """One vector for each question, however many sources ask it."""
    by_id: dict[str, Vector] = {}
    for origin, case in cases:
        source = "game" if origin.startswith("game") else origin
        for question in _questions(codec, origin, case, unfold):
            first = by_id.get(question.id, Vector(question))
            sources = tuple(dict.fromkeys((*first.sources, source)))
            by_id[question.id] = Vector(first.question, sources)
    return sorted(by_id.values(), key=lambda each: list(OPERATIONS).index(each.question.op))


def _mined(codec: Codec, edition: Any = None) -> Iterator[StoredGame]:
    """For what has no stored games: a user's edition, or a game that has stored none yet."""
    miner = Miner(codec, Random(0))
    for seed in range(_MINED_GAMES):
        fixed = {} if edition is None else {"edition": edition}
        if seed < _MINED_GAMES // 3:
            fixed["options"] = codec.game.options_type()
        setup, moves, _ = varied_game(codec.game, seed, **fixed)
        yield miner.mine(Record(setup, moves, game=codec.game))


def _endings(codec: Codec) -> Iterator[StoredGame]:
    """Mining goes by what the rule functions return, so it takes many endings to be alike."""
    game, played = codec.game, 0
    for seed in range(_MOST_GAMES):
        setup, moves, _ = varied_game(game, seed)
        end, seat = len(moves), seed % game.player_count(setup)
        probes: list[Probe] = [(0, "start", None), (end, "play", None), (end, "outcome", None)]
        probes += [(end, "view", seat)]
        probes += [(end - 1, "legal", None), (end - 1, "apply", moves[-1])] if moves else []
        yield StoredGame(Record(setup, moves, game=game), tuple(probes))
        if (played := played + end) > _MOST_MOVES:
            return


def _examples(codec: Codec, wanted: Callable[[str], bool]) -> Iterator[Case]:
    for example in all_examples(codec.game.name):
        origin = f"example {example.id}"
        if wanted(origin) and (case := _shown(codec, run_example(example))):
            yield origin, case


def _shown(codec: Codec, worked: Worked) -> StoredGame | Question | None:
    """The step that an example shows and, after a move, what can be said of the position."""
    if (record := worked.record) is None:
        if codec.porting.refused_setup is None:
            return None
        reading = trace(read_record, worked.text, worked.edition)
        check = next(failed_checks(reading.calls, set(worked.example.rules)))
        return ask(codec, "start", setup=codec.porting.refused_setup(check.arguments))
    end = len(record.moves)
    if worked.kind == "setup":
        return StoredGame(record, ((0, "start", None),))
    if worked.kind == "view":
        return StoredGame(record, ((end, "view", worked.seat),))
    if worked.kind.startswith("series"):
        ends = [list(earlier.states())[-1] for earlier in worked.earlier]
        return ask(codec, "series", outcomes=[*map(codec.game.outcome, ends), worked.outcome])
    step = end - 1, "apply", worked.move
    if worked.after is None:
        return StoredGame(Record(record.setup, record.moves[:-1], game=codec.game), (step,))
    return StoredGame(record, (step, (end, "outcome" if worked.outcome else "legal", None)))


def _witnesses(codec: Codec, wanted: Callable[[str], bool]) -> Iterator[Case]:
    from rulespec.verify import catalogue  # It is slow to import, and a look-up seldom needs it.

    for theorem in (each for each in catalogue(codec.game.name) if not each.is_extreme):
        origin = f"witness {theorem.name}"
        for record in map(read_record, theorem.records if wanted(origin) else ()):
            end = len(record.moves)
            last = [(end - 1, "apply", move) for move in record.moves[-1:]]
            yield origin, StoredGame(record, ((end, "play", None), *last, (end, "outcome", None)))
