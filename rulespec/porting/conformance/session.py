"""`rulespec conform` from start to end, short of printing."""

from pathlib import Path
from typing import Any

from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.files import write_text
from rulespec.games import find_game, games_played
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.conformance.choosing import Filters, Patterns
from rulespec.porting.conformance.client import Client
from rulespec.porting.conformance.process import PortFault, Process
from rulespec.porting.conformance.run import ConformanceRun, Track
from rulespec.porting.vectors.building import build_suite
from rulespec.porting.vectors.vector import Vector, read_vectors

RANDOM_GAMES = 5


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
    """Unasked, they are played only after a clean whole suite: else they would find known bugs."""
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
