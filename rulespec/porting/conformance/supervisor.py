"""Runs a port, then ends all that it started. Usage: `RUNNER_PID COMMAND...`.

A runner that is killed outright can end nothing, so this is a small process of its own.
"""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys

import psutil

MARK = b"\0rulespec\0"
"""Once all else has ended, this and how the port did are the last thing on standard error."""
NOT_STARTED = 3
"""The exit status if the command could not be started."""

_PR_SET_CHILD_SUBREAPER = 36


def end_descendants(pid: int) -> list[psutil.Process]:
    found = []
    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()
                found.append(process)
    return found


def main(runner: psutil.Process, command: list[str]) -> int:
    if sys.platform == "linux":
        # Orphans then become our children, even those that have left the port's session.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        port = subprocess.Popen(command, start_new_session=True)
    except OSError as error:
        os.write(2, MARK + f"cannot be started: {error.strerror or error}".encode())
        return NOT_STARTED
    try:
        # So that the runner notices when the port closes its input or its output.
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        # If the runner is gone altogether, asking for its status raises.
        while port.returncode is None and runner.status() != psutil.STATUS_ZOMBIE:
            with contextlib.suppress(subprocess.TimeoutExpired):
                port.wait(0.1)
    finally:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(port.pid, signal.SIGKILL)
        while psutil.wait_procs(end_descendants(os.getpid()), timeout=3)[0]:
            pass
    status = port.wait()
    killed = f"was killed by signal {-status} ({signal.strsignal(-status)})" if status < 0 else ""
    os.write(2, MARK + (killed or f"exited with status {status}").encode())
    return 0


if __name__ == "__main__":
    sys.exit(main(psutil.Process(int(sys.argv[1])), sys.argv[2:]))
