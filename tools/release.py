"""The first release, taken from this repository's history, and timing a command beside it."""

import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]
RELEASE = "3cdc225"


def unpack(folder: Path, commit: str = RELEASE) -> Path:
    checkout, archive = folder / commit, folder / f"{commit}.zip"
    subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
    with ZipFile(archive) as zipped:
        zipped.extractall(checkout)
    return checkout


def timed(checkout: Path, *arguments: str | Path, status: int = 0) -> tuple[float, float]:
    """Seconds on the clock, and CPU seconds with those of any workers that were waited for."""
    command = [sys.executable, "-m", "rulespec", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start, before = perf_counter(), os.times()
    done = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True)
    clock, after = perf_counter() - start, os.times()
    if done.returncode != status:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return clock, sum(after[2:4]) - sum(before[2:4])
