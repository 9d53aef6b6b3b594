"""One run against a port: the vectors, then random games, then the blame."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import Factory, define, frozen

from rulespec.contract.house_rules import HouseRules
from rulespec.core.errors import InvalidInput
from rulespec.files import write_text
from rulespec.games import find_game, games_played
from rulespec.porting.codec.game_codec import Codec, codec_of
from rulespec.porting.conformance.blame.grouping import Group, blame
from rulespec.porting.conformance.choosing import Filters, Patterns
from rulespec.porting.conformance.client import Client, Failure, Verdict
from rulespec.porting.conformance.process import PortFault, Process
from rulespec.porting.conformance.random_play import RandomPlay, shrink
from rulespec.porting.protocol.messages import Question
from rulespec.porting.vectors.building import build_suite
from rulespec.porting.vectors.vector import Vector, read_vectors

RANDOM_GAMES = 5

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
    """The first disagreement of the random games, shrunk."""
    saved: str | None = None
    unsaved: str | None = None
    fault: str | None = None
    fault_on: Question | None = None

    @property
    def ok(self) -> bool:
        return bool(self.passed) and not (self.failed or self.discovery or self.fault)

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
                self.failed[-1] = Failure(verdict, client.cause(verdict))

    def play(self, client: Client, codecs: list[Codec], games: int, track: Track) -> None:
        for codec in codecs:
            play = RandomPlay(codec, client.abilities.games[codec.game.name], self.seed)
            for _ in track(range(games), f"Random games of {codec.game.title}"):
                asked = [each for each in play.questions() if not client.abilities.lack(each)]
                self.games += bool(asked)
                for question in asked:
                    self.questions += 1
                    for verdict in client.failures([question]):
                        self.discovery = verdict
                        small = shrink(client, verdict)
                        vector = Vector(small.question, (f"random play, seed {self.seed}",))
                        self.discovery = Verdict(vector, small.found, small.wrong)
                        return

    def conclude(self) -> None:
        found = [Failure(self.discovery, self.discovery)] if self.discovery else []
        self.groups = blame(self.failed + found, self.passed)


def conform(plan: Plan, track: Track) -> ConformanceRun:
    run = ConformanceRun(seed=plan.seed)
    games = games_played(map(find_game, plan.filters.games))
    run.house_rules = games[0].house_rules
    given = {v.id: v for path in plan.vectors for v in read_vectors(path, plan.edition)}
    client = None
    try:
        with Process(plan.command, plan.timeout) as process:
            client = Client(process.ask)
            vectors = given.values() if plan.vectors else build_suite(games, plan.edition)
            run.examine(client, [v for v in vectors if v in plan.filters], plan.known, track)
            codecs = [codec_of(g, plan.edition) for g in games if g.name in client.abilities.games]
            run.play(client, codecs, _random_games(plan, run), track)
    except PortFault as fault:
        run.fault, run.fault_on = str(fault), client.asking if client else None
    run.conclude()
    return run


def _random_games(plan: Plan, run: ConformanceRun) -> int:
    """By default there are none unless the whole suite passed, as they would find known bugs."""
    if plan.random_games is not None:
        return plan.random_games
    clean = run.ok and not (run.known or plan.filters.narrow or plan.vectors)
    return RANDOM_GAMES if clean else 0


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
