import subprocess
import sys
from pathlib import Path

import pytest

TOOL = Path(__file__).parents[2] / "tools" / "benchmark.py"


def test_the_benchmark_runs():
    command = [sys.executable, TOOL, "--rounds", "1"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    for row in ("python-chess ", "Défifoo, 4 players", "Forfort, 2 players"):
        assert f"\n{row}" in printed


@pytest.mark.slow
def test_the_benchmark_of_checking_runs():
    if subprocess.run(
        ["git", "cat-file", "-e", "3cdc225"], cwd=TOOL.parent, check=False
    ).returncode:
        pytest.skip("this copy of the repository lacks the first release")
    command = [sys.executable, TOOL.with_name("benchmark_check.py"), "--games", "1"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "\ntraces, in one file" in printed
