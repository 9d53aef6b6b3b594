"""Runs a port and sees that nothing it started outlives the runner. Usage: `SOCKET COMMAND...`.

This is a process of its own, so that it still cleans up if the runner is killed outright. It ends
the port when the socket closes, and writes to the socket how the port ended.
"""

import contextlib
import ctypes
import os
import select
import signal
import subprocess
import sys
import time

_PR_SET_CHILD_SUBREAPER = 36


def main(socket: int, command: list[str]) -> None:
    if sys.platform == "linux":
        # Orphans then become our children, even those that have left the port's session.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        port = subprocess.Popen(command, start_new_session=True)
    except OSError as error:
        os.write(socket, f"cannot be started: {error.strerror or error}".encode())
        return
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        while port.poll() is None and not select.select([socket], [], [], 0.02)[0]:
            pass
        if port.returncode is not None:
            with contextlib.suppress(OSError):
                os.write(socket, _ending(port.returncode).encode())
    finally:
        _end_all(port.pid)


def _ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def _end_all(group: int) -> None:
    with contextlib.suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    deadline = time.monotonic() + 3
    while time.monotonic() < deadline:
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
        except ChildProcessError:
            return
        for child in _children():
            with contextlib.suppress(OSError):
                os.kill(child, signal.SIGKILL)
        time.sleep(0.002)


def _children() -> list[int]:
    """Where the system has no /proc, the port's process group is all that can be found."""
    found = []
    for name in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ()):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
            if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(name))
    return found


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
