"""`rulespec check` on Forfort games, as a ratio to the first release on the same machine.

Both check the same records of random play, as whole commands, start-up included. The release is
taken from this repository's history. docs/reference/speed.md has the figures.
"""

import argparse
import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from release import RELEASE, ROOT, timed, unpack

from rulespec import Record, forfort, write_record
from rulespec.contract.play import playout
from rulespec.forfort.game import GAME


def random_game(seed: int) -> Record:
    setup = forfort.new_setup(GAME.players[seed % len(GAME.players)], seed=seed)
    steps = playout(GAME, GAME.start(setup), GAME.policies["random"], Random(seed))
    return Record(setup, tuple(move for move, _ in steps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="by turns of 2, 3 and 4 players")
    parser.add_argument("--seed", type=int, default=1000, help="that of the first game")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")

    with TemporaryDirectory() as name:
        folder = Path(name)
        release = unpack(folder)
        records = [random_game(arguments.seed + number) for number in range(arguments.games)]
        files = [folder / f"{number}.txt" for number in range(arguments.games)]
        for file, record in zip(files, records):
            file.write_text(write_record(record), encoding="utf-8")
        for checkout in (release, ROOT):
            timed(checkout, "check", files[0])  # Fills the bytecode cache.
        rows = {
            f"release {RELEASE}": timed(release, "check", *files),
            "now, one core": timed(ROOT, "check", "--jobs", "1", *files),
            "now, all cores": timed(ROOT, "check", *files),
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
