"""What `rulespec simulate` plays and writes."""

from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from attrs import frozen

from rulespec.authoring.ending import checked_outcome
from rulespec.cli.output import say
from rulespec.contract.game import AnyGame
from rulespec.contract.play import playout
from rulespec.core.errors import InvalidInput
from rulespec.core.options import read_options
from rulespec.core.words import seat_name
from rulespec.files import new_directory, refuse_overwrite, write_text
from rulespec.records import Record, write_record


def setup_choices(game: AnyGame, options: list[str], **given: Any) -> dict[str, Any]:
    """For `new_setup`: the options, and whichever other flags were given."""
    given = {name: value for name, value in given.items() if value is not None}
    for name in given.keys() - game.notation.headers:
        raise InvalidInput(f"--{name} does not apply to {game.title}")
    return {"options": read_options(game.options_type, options), **given}


@frozen
class Simulation:
    """All that decides a game but its seed."""

    game: AnyGame
    players: int
    policy: str
    choices: dict[str, Any]

    def setup(self, seed: int) -> Any:
        return self.game.new_setup(self.players, seed=seed, **self.choices)

    def play(self, seed: int) -> tuple[str, tuple[int, ...]]:
        """One game's record, and its winners."""
        game, setup = self.game, self.setup(seed)
        # A generator of its own, or the first choices would echo the shuffle.
        random = Random(f"moves {seed}")
        moves, state = [], game.start(setup)
        for move, after in playout(game, state, game.policies[self.policy], random):
            moves.append(move)
            state = after
        result = checked_outcome(game, state, f"the game of seed {seed}")
        title = f"# Simulated with seed {seed} and the policy {self.policy}.\n"
        return title + write_record(Record(setup, moves)), result.winners


def save_games(simulation: Simulation, seeds: range, out: Path, overwrite: bool) -> None:
    """Write every game's record or none, and say who won how often."""
    notice = simulation.game.notice(simulation.setup(seeds[0]))
    wins: Counter[int] = Counter()

    def name(seed: int) -> str:
        # Padded, so that a shell lists the games in the order they were played.
        return f"{simulation.game.name}-{seed:0{max(4, len(str(seeds[-1])))}}.txt"

    def save(seed: int, path: Path) -> None:
        text, winners = simulation.play(seed)
        write_text(path, text, overwrite)
        wins.update(winners)

    if out.suffix.lower() == ".txt" and not out.is_dir():
        if len(seeds) > 1:
            raise InvalidInput("a file holds one game: give --out a directory", file=str(out))
        save(seeds[0], out)
    else:
        for seed in seeds:
            refuse_overwrite(out / name(seed), overwrite)
        with new_directory(out, overwrite=True) as draft:
            for seed in seeds:
                save(seed, draft / name(seed))
    tally = ", ".join(f"{seat_name(seat)} {wins[seat]}" for seat in range(simulation.players))
    records = "1 record" if len(seeds) == 1 else f"{len(seeds)} records"
    say(f"Wrote {records} to {out}. Wins, shared ones included: {tally}.")
    if notice:
        say(notice)
