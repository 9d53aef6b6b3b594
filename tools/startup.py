"""How long the command line takes to start: `python tools/startup.py [RUNS]`.

Each figure is the median over fresh processes, run in turns after one round that fills a private
bytecode cache. A bare interpreter is timed too, for scale. CPU time suffers less from other load.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

SAMPLES = Path(__file__).parents[1] / "tests" / "files" / "samples"
ASK = "rulespec ask"
TARGET, ASK_TARGET = 0.3, 0.5
COMMANDS = {
    "python -c pass": ["-c", "pass"],
    "rulespec --help": ["-m", "rulespec", "--help"],
    **{
        " ".join(["rulespec replay", name, *flags]): [
            *("-m", "rulespec", "replay", str(SAMPLES / name), *flags)
        ]
        for name in ("defifoo-1.txt", "forfort-1.txt")
        for flags in ([], ["--json"])
    },
    ASK: ["-m", "rulespec", "ask", "can I burn my own hut?"],
}


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(arguments: list[str], environment: dict[str, str]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), children_cpu()
    subprocess.run(
        [sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - wall, children_cpu() - cpu


def main(runs: int) -> int:
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        rounds = [[timed(each, environment) for each in COMMANDS.values()] for _ in range(runs + 1)]
    print(f"{f'median of {runs} runs, in seconds':<40} wall   CPU    target")
    missed = False
    for name, times in zip(COMMANDS, zip(*rounds[1:])):
        wall, cpu = map(median, zip(*times))
        target = ASK_TARGET if name == ASK else TARGET
        missed |= wall >= target
        print(f"{name:<40} {wall:.3f}  {cpu:.3f}  {target} {'met' if wall < target else 'MISSED'}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 15))
