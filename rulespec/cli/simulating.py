"""What `rulespec simulate` compares, prints and writes."""

import os
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

from attrs import evolve

from rulespec.cli.output import say, say_json
from rulespec.cli.progress import Progress
from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.options import option_values, read_option, read_option_name, read_options
from rulespec.core.words import folded, seat_name
from rulespec.files import new_directory, refuse_overwrite, write_text
from rulespec.records import write_record
from rulespec.studies.counting import count_games
from rulespec.studies.report import report
from rulespec.studies.simulation import Simulation
from rulespec.studies.tables import as_tables

_SECONDS_OF_SILENCE = 5


def setup_choices(game: AnyGame, options: list[str], **given: Any) -> dict[str, Any]:
    """For `new_setup`: the options, and whichever other flags were given."""
    given = {name: value for name, value in given.items() if value is not None}
    for name in given.keys() - game.notation.headers:
        raise InvalidInput(f"--{name} does not apply to {game.title}")
    return {"options": read_options(game.options_type, options), **given}


def compared(simulation: Simulation, text: str, options: list[str]) -> list[Simulation]:
    """The two simulations that `--compare` asks for. `options` are those given beside it."""
    game = simulation.game
    if text.endswith(".py") or folded(text) == "house-rules":
        if text.endswith(".py") or not game.house_rules:
            raise InvalidInput(
                "to compare house rules, give --house-rules FILE --compare house-rules"
            )
        return [evolve(simulation, game=game.standard), simulation]
    typed, _, listed = text.replace(":", "=").partition("=")
    name = read_option_name(game.options_type, typed.strip())
    known = option_values(game.options_type)[name]
    values = [read_option(game.options_type, name, x) for x in listed.split(",") if listed] or known
    values = [known[0], *values] if len(values) == 1 else values
    if len(values) != 2 or values[0] == values[1]:
        raise InvalidInput(
            f"--compare needs two different values of {name} ({', '.join(known)}), "
            f"such as {name}={','.join(known[:2])}"
        )
    try:
        both: list[Any] = [
            read_options(game.options_type, [*options, f"{name}={x}"]) for x in values
        ]
    except InvalidInput:
        raise InvalidInput(f"{name} is being compared, so leave it out of --option") from None
    return [evolve(simulation, choices=simulation.choices | {"options": each}) for each in both]


def print_report(sides: list[Simulation], seeds: range, jobs: int, as_json: bool) -> None:
    played = 0
    progress = Progress(lambda: f"played {played:,} of {len(seeds):,} deals", _SECONDS_OF_SILENCE)

    def note(deals: int) -> None:
        nonlocal played
        played = deals
        progress()

    with closing(progress):
        found = report(sides, seeds, count_games(sides, seeds, jobs, note))
    if as_json:
        say_json(found)
    else:
        say(as_tables(sides[0].game, found))


def recorded(simulation: Simulation, seed: int) -> tuple[str, tuple[int, ...]]:
    """One game's record, and its winners."""
    record, outcome = simulation.play(seed)
    names = [str(each) for each in simulation.policies]
    who = f"policy {names[0]}" if len(set(names)) == 1 else f"policies {', '.join(names)}"
    # A file's name may hold a line end, which would end the comment.
    title = " ".join(f"# Simulated with seed {seed} and the {who}.".split())
    return f"{title}\n{write_record(record)}", outcome.winners


def save_games(simulation: Simulation, seeds: range, out: Path, overwrite: bool) -> None:
    """Write every game's record or none, and say who won how often."""
    notice = simulation.game.notice(simulation.setup(seeds[0]))
    wins: Counter[int] = Counter()

    def name(seed: int) -> str:
        # Padded, so that a shell lists the games in the order they were played.
        return f"{simulation.game.name}-{seed:0{max(4, len(str(seeds[-1])))}}.txt"

    def save(seed: int, path: Path) -> None:
        text, winners = recorded(simulation, seed)
        write_text(path, text, overwrite)
        wins.update(winners)

    if out.suffix.lower() == ".txt" and not out.is_dir():
        if len(seeds) > 1:
            raise InvalidInput("a file holds one game: give --out a directory", file=str(out))
        save(seeds[0], out)
    else:
        for seed in seeds:
            if os.path.lexists(path := os.path.join(out, name(seed))):  # Quick, for a million.
                refuse_overwrite(path, overwrite)
        with new_directory(out, overwrite=True) as draft:
            for seed in seeds:
                save(seed, draft / name(seed))
    seats = range(len(simulation.policies))
    tally = ", ".join(f"{seat_name(seat)} {wins[seat]}" for seat in seats)
    records = "1 record" if len(seeds) == 1 else f"{len(seeds)} records"
    say(f"Wrote {records} to {out}. Wins, shared ones included: {tally}.")
    if notice:
        say(notice)
