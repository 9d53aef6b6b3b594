"""`rulespec check` on Forfort games, as a ratio to the first release on the same machine.

Both run as whole commands with default flags, start-up included. The release is taken from this
repository's history. It checks only the first few games, and its time for them all is worked out
from that. docs/reference/speed.md has the figures.
"""

import argparse
import json
import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from release import RELEASE, ROOT, timed, unpack

from rulespec import Record, forfort, write_record
from rulespec.contract.play import playout
from rulespec.forfort.game import GAME
from rulespec.porting import to_json


def random_game(seed: int) -> Record:
    setup = forfort.new_setup(GAME.players[seed % len(GAME.players)], seed=seed)
    steps = playout(GAME, GAME.start(setup), GAME.policies["random"], Random(seed))
    return Record(setup, tuple(move for move, _ in steps))


def trace(record: Record) -> str:
    """JSON lines, with the whole state after each move."""
    state, lines = GAME.start(record.setup), [to_json(record.setup)]
    for move in record.moves:
        state = GAME.apply(state, move)
        lines.append(json.dumps({"move": str(move), "state": json.loads(to_json(state))["state"]}))
    return "".join(f"{line}\n" for line in lines)


def written(folder: Path, name: str, texts: list[str]) -> list[Path]:
    files = [folder / f"{name}-{number}" for number in range(len(texts))]
    for file, text in zip(files, texts):
        file.write_text(text, encoding="utf-8")
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="by turns of 2, 3 and 4 players")
    parser.add_argument("--few", type=int, default=12, help="how many of them the release checks")
    parser.add_argument("--seed", type=int, default=1000, help="that of the first game")
    arguments = parser.parse_args()
    games, few = arguments.games, min(arguments.few, arguments.games)
    if few < 1:
        parser.error("--games and --few must be at least 1")

    records = [random_game(arguments.seed + number) for number in range(games)]
    moves = {count: sum(len(each.moves) for each in records[:count]) for count in (few, games)}
    print(
        f"{os.cpu_count()} cores. Moves a second at {RELEASE} and now, by the clock and in CPU.\n"
    )
    print(f"{'':23}{'games':>6}{'moves':>8}" + f"{'then':>9}{'now':>7}{'ratio':>7}" * 2)

    def row(title: str, count: int, files: list[Path], then: list[float]) -> None:
        figures = (
            f"{moves[count] / old:9,.0f}{moves[count] / new:7,.0f}{old / new:7.1f}"
            for old, new in zip(then, timed(ROOT, "check", *files))
        )
        print(f"{title:23}{count:6}{moves[count]:8,}{''.join(figures)}", flush=True)

    with TemporaryDirectory() as name:
        folder = Path(name)
        release = unpack(folder)
        deal = written(folder, "deal", [write_record(Record(records[0].setup))])
        for checkout in (release, ROOT):
            timed(checkout, "check", *deal)  # Fills the bytecode cache.
        start_up, scale = timed(release, "check", *deal), moves[games] / moves[few]
        for kind, write in (("records", write_record), ("traces", trace)):
            texts = [*map(write, records)]
            files = written(folder, kind, texts)
            for_few = [*timed(release, "check", *files[:few])]
            for_all = [fixed + (took - fixed) * scale for fixed, took in zip(start_up, for_few)]
            row(f"{kind}, a file each", few, files[:few], for_few)
            row(f"{kind}, a file each", games, files, for_all)
            if kind == "traces":  # A record's file holds one game.
                row("traces, in one file", games, written(folder, "all", ["".join(texts)]), for_all)


if __name__ == "__main__":
    main()
