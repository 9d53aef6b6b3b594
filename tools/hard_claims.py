"""How many claims get a proof or a legal game within a minute, with default flags and no cache."""

import json
import subprocess
import sys
from pathlib import Path
from time import perf_counter

SECONDS = 60


def answer(file: Path) -> str | None:
    command = [sys.executable, "-m", "rulespec", "prove", file, "--json", "--no-cache"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return None
    for result in map(json.loads, done.stdout.splitlines()[-1:]):
        if result["status"] == "proved" or result["records"]:
            return str(result["status"])
    return None


def main(files: list[Path]) -> None:
    answered = 0
    for file in files:
        start = perf_counter()
        status = answer(file)
        answered += status is not None
        print(
            f"{file.stem:44}{status or 'no answer':12}{perf_counter() - start:5.0f} s", flush=True
        )
    print(f"{answered} of {len(files)}")


if __name__ == "__main__":
    main([file for folder in sys.argv[1:] for file in sorted(Path(folder).glob("*.py"))])
