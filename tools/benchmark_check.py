"""`rulespec check` on Forfort games, as a ratio to the first release on the same machine.

Both check the same records of random play, as whole commands, start-up included. The release is
taken from this repository's history. docs/reference/speed.md has the figures.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZipFile

from rulespec import Record, forfort, write_record
from rulespec.contract.play import playout
from rulespec.forfort.game import GAME

ROOT = Path(__file__).parents[1]
RELEASE = "3cdc225"


def random_game(seed: int) -> Record:
    setup = forfort.new_setup(GAME.players[seed % len(GAME.players)], seed=seed)
    steps = playout(GAME, GAME.start(setup), GAME.policies["random"], Random(seed))
    return Record(setup, tuple(move for move, _ in steps))


def timed(checkout: Path, *arguments: str | Path) -> tuple[float, float]:
    """Seconds on the clock, and CPU seconds with those of any workers."""
    command = [sys.executable, "-m", "rulespec", "check", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    start, before = perf_counter(), os.times()
    subprocess.run(command, cwd=checkout, env=environment, capture_output=True, check=True)
    clock, after = perf_counter() - start, os.times()
    return clock, sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="by turns of 2, 3 and 4 players")
    parser.add_argument("--seed", type=int, default=1000, help="that of the first game")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")

    with TemporaryDirectory() as name:
        folder = Path(name)
        release, archive = folder / "release", folder / "release.zip"
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
        with ZipFile(archive) as zipped:
            zipped.extractall(release)
        records = [random_game(arguments.seed + number) for number in range(arguments.games)]
        files = [folder / f"{number}.txt" for number in range(arguments.games)]
        for file, record in zip(files, records):
            file.write_text(write_record(record), encoding="utf-8")
        for checkout in (release, ROOT):
            timed(checkout, files[0])  # Fills the bytecode cache.
        rows = {
            f"release {RELEASE}": timed(release, *files),
            "now, one core": timed(ROOT, "--jobs", "1", *files),
            "now, all cores": timed(ROOT, *files),
        }

    moves = sum(len(record.moves) for record in records)
    print(f"{arguments.games} games, {moves:,} moves, {os.cpu_count()} cores\n")
    print(f"{'':16}{'moves/s':>9}{'ratio':>7}{'moves/CPU s':>13}{'ratio':>7}")
    old_clock, old_cpu = next(iter(rows.values()))
    for title, (clock, cpu) in rows.items():
        by_clock = f"{moves / clock:9,.0f}{old_clock / clock:7.1f}"
        print(f"{title:16}{by_clock}{moves / cpu:13,.0f}{old_cpu / cpu:7.1f}")


if __name__ == "__main__":
    main()
