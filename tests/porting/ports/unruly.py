"""A port that misbehaves. Usage: HOW [FILE], where FILE gets the id of each process it starts."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

how = sys.argv[1]
HELLO = {"format": 1, "name": "unruly", "games": {"defifoo": {"operations": ["apply"]}}}


def note(pid):
    for name in sys.argv[2:]:
        with open(name, "a") as file:
            print(pid, file=file)


def start_children():
    """One stays in the port's group; one leaves its session."""
    sleep = partial(subprocess.Popen, ["sleep", "60"], stdin=subprocess.DEVNULL)
    note(sleep(stdout=2 if how == "closes" else 1).pid)
    note(sleep(stdout=2, start_new_session=True).pid)


def misbehave(id):
    if how == "crashes":
        raise ZeroDivisionError("on purpose")
    if how == "is-killed":
        os.kill(os.getpid(), signal.SIGKILL)
    if how == "closes":
        os.close(1)
        time.sleep(60)
    while how.startswith("floods"):
        os.write(
            2 if how == "floods-errors" else 1, b"\n" * 9999 if "blanks" in how else b"x" * 9999
        )
    lines = {
        "logs": b"thinking...\n",
        "binary": b"\xff\xfe\x00\x1b[2J\n",
        "nests": b"[" * 100_000 + b"\n",
        "no-id": b'{"refused": []}\n',
        "wrong-id": b'{"id": 1, "refused": []}\n',
        "no-line-end": b'{"id": %d, "refused": []}' % id,
    }
    os.write(1, lines.get(how, b""))
    time.sleep(60)


note(os.getpid())
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if sys.argv[2:]:
    start_children()
for request in map(json.loads, sys.stdin):
    if request["op"] == "hello":
        if how == "closes-input":
            os.close(0)
        print(json.dumps({"id": request["id"], **HELLO}), flush=True)
        time.sleep(60 * (how in ("stops-reading", "closes-input")))
    else:
        misbehave(request["id"])
time.sleep(60)
