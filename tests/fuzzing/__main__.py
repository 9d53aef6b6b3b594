"""Compare the prover's verdicts on generated claims with enumeration. Exits 1 on a fault."""

import argparse
import multiprocessing
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.fuzzing.judging import Tally, fuzz

BATCH = 1000
STATUSES = ("proved", "failed", "witnessed", "refuted", "unknown", "refused", "crashed")


def _in_a_process(seeds, stop_at_a_fault):
    """The prover remembers every function that it has read, so each batch starts afresh."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(fuzz, seeds, stop_at_a_fault).result()


def summary(tally):
    rows = {}
    for (family, status), number in sorted(tally.verdicts.items()):
        rows.setdefault(family, Counter())[status] = number
    rows["all"] = sum(rows.values(), Counter())
    yield f"{'':20}" + "".join(f"{each:>10}" for each in ("claims", *STATUSES))
    for family, row in rows.items():
        numbers = (row.total(), *(row[each] for each in STATUSES))
        yield f"{family:20}" + "".join(f"{each:>10}" for each in numbers)
    seconds = os.times().children_user + os.times().children_system
    yield f"{tally.respelled} were settled again with other names, split or schedule"
    yield f"{seconds:.0f} seconds of processor time"
    yield f"{len(tally.faults)} faults in {tally.verdicts.total()} claims"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzzing", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--claims", type=int, default=BATCH, help="how many seeds to try")
    parser.add_argument("--fail-fast", action="store_true", help="stop at the first fault")
    options = parser.parse_args()
    if options.claims < 1:
        parser.error("--claims must be at least 1")
    tally, end = Tally(), options.first + options.claims
    for first in range(options.first, end, BATCH):
        batch = _in_a_process(range(first, min(first + BATCH, end)), options.fail_fast)
        tally.add(batch)
        for fault in batch.faults:
            print(fault)
        following = first + batch.verdicts.total()
        print(f"{len(tally.faults)} faults so far; go on with --first {following}", flush=True)
        if tally.faults and options.fail_fast:
            break
    print(*summary(tally), sep="\n")
    return bool(tally.faults)


if __name__ == "__main__":
    sys.exit(main())
