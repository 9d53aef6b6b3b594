"""One run against a port: the vectors, then random games, then the blame."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import Factory, define, frozen

from rulespec.contract.game import AnyGame
from rulespec.contract.house_rules import HouseRules
from rulespec.core.errors import InvalidInput
from rulespec.files import write_text
from rulespec.games import find_game, games_played
from rulespec.porting.codec.game_codec import Codec, codec_of
from rulespec.porting.conformance.blame.grouping import Group, blame
from rulespec.porting.conformance.choosing import Filters, Patterns
from rulespec.porting.conformance.client import Client, Failure, Verdict
from rulespec.porting.conformance.narrowing import narrowed
from rulespec.porting.conformance.process import PortFault, Process
from rulespec.porting.conformance.random_play import RandomPlay, shrink
from rulespec.porting.protocol.messages import Question
from rulespec.porting.vectors.building import build_suite
from rulespec.porting.vectors.vector import Vector, read_vectors

RANDOM_GAMES, RANDOM_MOVES = 200, 30_000
"""By default, random play of a game stops at whichever of these comes first."""

Track = Callable[[Sequence[Any], str], Iterable[Any]]
"""Goes through items under a label, perhaps with a progress bar."""


@frozen(kw_only=True)
class Plan:
    command: list[str]
    timeout: float
    filters: Filters
    known: Patterns
    vectors: list[Path]
    edition: Any
    random_games: int | None
    seed: int
    save: Path | None
    overwrite: bool


@define
class ConformanceRun:
    """All that a run has found so far. It can be reported on even after a fault."""

    port: str = "the port"
    house_rules: HouseRules | None = None
    passed: list[Verdict] = Factory(list)
    failed: list[Failure] = Factory(list)
    known: list[Verdict] = Factory(list)
    fixed: list[Verdict] = Factory(list)
    """Those among `passed` that are listed as known failures."""
    skipped: list[tuple[Vector, str]] = Factory(list)
    groups: list[Group] = Factory(list)
    seed: int = 0
    games: int = 0
    questions: int = 0
    discovery: Verdict | None = None
    """The first disagreement of the random games, shrunk. It is among `failed` too."""
    spared: dict[str, list[str]] = Factory(dict)
    """For each game that the port declares, the questions that it does not answer along it."""
    unscored: list[str] = Factory(list)
    """The games that were tested, but never scored in a position that the port reached itself."""
    saved: str | None = None
    unsaved: str | None = None
    fault: str | None = None
    fault_on: Question | None = None

    @property
    def ok(self) -> bool:
        return bool(self.passed) and not (self.failed or self.fault)

    @property
    def verdict(self) -> str:
        """How much has been shown of the games that the port declares."""
        if not self.ok:
            return "FAILED"
        if self.known or any(self.spared.values()) or len(self.tested) < len(self.spared):
            return "PASSED IN PART"
        left_out = [v.question.op for v, _ in self.skipped if _game(v).name in self.spared]
        if set(left_out) <= {"follow"} and len(left_out) <= len(self.passed):
            return "PASSED"
        followed = {_game(each.vector) for each in self.passed if each.question.op == "follow"}
        is_whole = "follow" not in left_out and followed == set(self.tested)
        return "PASSED BY PLAY" if is_whole else "PASSED IN PART"

    @property
    def tested(self) -> list[AnyGame]:
        return list(dict.fromkeys(_game(each.vector) for each in self.passed))

    @property
    def subject(self) -> str:
        """What the verdict is on: the port, and its games if it passed but lacks another."""
        if self.ok and any(_game(vector).name not in self.spared for vector, _ in self.skipped):
            return f"{self.port}, in {' and '.join(game.title for game in self.tested)} only"
        return self.port

    @property
    def warnings(self) -> list[str]:
        """What a port that passes has still not shown."""
        warnings = [
            f"The port was not asked for {', '.join(ops)} along its games of {game}."
            for game, ops in self.spared.items()
            if ops
        ]
        return warnings + [
            f"The port's own games of {game} were never scored, so it may name the wrong winner. "
            "Answer `outcome` within `follow`, or add `outcome` to the answer to `play`."
            for game in self.unscored
        ]

    def examine(self, client: Client, vectors: list[Vector], known: Patterns, track: Track) -> None:
        self.port = client.abilities.name
        for vector in track(vectors, "Vectors"):
            if lack := client.abilities.lack(vector.question):
                self.skipped.append((vector, lack))
                continue
            verdict = client.examine(vector)
            if verdict.wrong is None:
                self.passed.append(verdict)
                self.fixed += [verdict] if vector.id in known.exact else []
            elif vector.id in known:
                self.known.append(verdict)
            else:
                # It counts as failed even if the port breaks down while it is narrowed.
                self.failed.append(Failure(verdict, verdict))
                self.failed[-1] = narrowed(client, verdict)
        asked = {_game(vector).name for vector in vectors}
        self.spared = {k: each.spared for k, each in client.abilities.games.items() if k in asked}
        self.unscored = [game.name for game in self.tested if game.name not in client.scoring]

    def play(self, client: Client, codecs: list[Codec], games: int | None, track: Track) -> None:
        for codec in codecs if games != 0 else ():
            play = RandomPlay(codec, client.abilities, self.seed)
            for _ in track(range(games or RANDOM_GAMES), f"Random games of {codec.game.title}"):
                asked = play.questions()
                self.games += bool(asked)
                for question in asked:
                    self.questions += len(question.given.get("steps", [question]))
                    for verdict in client.failures([question]):
                        self.discovery = verdict
                        self.failed.append(Failure(verdict, verdict))
                        self.failed[-1] = shrink(client, verdict, f"random play, seed {self.seed}")
                        self.discovery = self.failed[-1].verdict
                        return
                if games is None and play.moves > RANDOM_MOVES:
                    break

    def conclude(self) -> None:
        self.groups = blame(self.failed, self.passed)


def _game(vector: Vector) -> AnyGame:
    return vector.question.codec.game


def conform(plan: Plan, track: Track) -> ConformanceRun:
    run = ConformanceRun(seed=plan.seed)
    games = games_played(map(find_game, plan.filters.games))
    run.house_rules = games[0].house_rules
    given = {v.id: v for path in plan.vectors for v in read_vectors(path, plan.edition)}
    client = None
    try:
        with Process(plan.command, plan.timeout) as process:
            client = Client(process.ask)
            only = plan.filters.only
            ids = only.exact if only and not only.wild else None
            able = client.abilities.games
            unfold = [name for name in able if "follow" not in able[name].operations]
            vectors = (
                given.values() if plan.vectors else build_suite(games, plan.edition, ids, unfold)
            )
            run.examine(client, [v for v in vectors if v in plan.filters], plan.known, track)
            codecs = [codec_of(g, plan.edition) for g in games if g.name in able]
            run.play(client, codecs, _random_games(plan, run), track)
    except PortFault as fault:
        run.fault, run.fault_on = str(fault), client.asking if client else None
    run.conclude()
    return run


def _random_games(plan: Plan, run: ConformanceRun) -> int | None:
    """None for the default, which needs a clean suite, as they would only find its bugs again."""
    if plan.random_games is not None:
        return plan.random_games
    clean = run.ok and not (run.known or plan.filters.narrow or plan.vectors)
    return None if clean else 0


def save_discovery(plan: Plan, run: ConformanceRun) -> None:
    """Keep what the random games found, even if that ended the port."""
    vector = run.discovery.vector if run.discovery else None
    if vector is None and run.fault_on is not None and run.questions:
        vector = Vector(run.fault_on, (f"random play, seed {run.seed}",))
    if vector is None:
        return
    path = plan.save or Path(f"{vector.id}.jsonl")
    # A file named after the id holds this very question already.
    try:
        if plan.save or not path.exists():
            write_text(path, f"{vector.line()}\n", plan.overwrite)
        run.saved = str(path)
    except InvalidInput as error:
        run.unsaved = str(error)
