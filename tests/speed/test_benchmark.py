import subprocess
import sys
from pathlib import Path

TOOL = Path(__file__).parents[2] / "tools" / "benchmark.py"


def test_the_benchmark_runs():
    command = [sys.executable, TOOL, "--rounds", "1"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    for row in ("python-chess ", "Défifoo, 4 players", "Forfort, 2 players"):
        assert f"\n{row}" in printed
