"""`rulespec prove`, beside the first release on the same machine. It takes about 12 minutes.

The present code is the last commit. docs/reference/speed.md has the figures.
"""

import argparse
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from release import ROOT, timed, unpack

ONE_LINE = """\
from rulespec.forfort import State
from rulespec.verify import invariant

@invariant("mine")
def mine(state: State) -> bool:
    return all(player.reserve <= {} for player in state.players)
"""
WRONG_EDITS = 8
"""How many of the sabotages are tried. They are drawn at random, with a fixed seed."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-release", action="store_true", help="time only the present code")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        release, now = unpack(Path(name)), unpack(Path(name), "HEAD")
        listing = [sys.executable, "-m", "rulespec", "prove", "--list"]
        released = subprocess.check_output(listing, cwd=release, text=True).split()

        def row(title: str, *words: str, both: bool = False, status: int = 0) -> None:
            clock, _ = timed(now, "prove", *words, status=status)
            line = f"{title:52}{clock:8.1f} s"
            if both and not arguments.no_release:
                before, _ = timed(release, "prove", *words)
                line += f", against {before:.1f} s: {before / clock:.2f} times as fast"
            print(line, flush=True)

        timed(now, "prove", "--list")  # Fills the bytecode cache.
        row("the headline theorems, from cold", "--headline", both=True)
        shutil.rmtree(now / ".rulespec_cache")
        row(f"the {len(released)} released theorems, from cold", *released, both=True)
        row("the rest of the catalogue")
        row("the whole catalogue again, unchanged")
        (now / "mine.py").write_text(ONE_LINE.format(3))
        row("a one-line invariant, with well-formed in the cache", "mine.py")
        files = sorted((ROOT / "tests/proving/sabotages").glob("*.toml"))
        tables = (tomllib.loads(each.read_text(encoding="utf-8")) for each in files)
        edits = [edit for table in tables for each in table.values() for edit in each]
        for edit in Random(2).sample(edits, WRONG_EDITS):
            file = now / "rulespec" / edit["file"]
            text = file.read_text(encoding="utf-8")
            file.write_text(text.replace(edit["old"], edit["new"]), encoding="utf-8")
            row(f"first failure: {edit['why']}"[:50], "--fail-fast", status=1)
            file.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
