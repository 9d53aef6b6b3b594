"""A port as a process that cannot hang the runner, fill its memory or outlive it."""

import os
import select
import shlex
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.core.words import quoted
from rulespec.files import parse_json
from rulespec.porting.codec.json_values import brief, compact
from rulespec.porting.protocol.server import MOST_BYTES, decoded

_KEPT_OF_STDERR = 2_000
_CHUNK = 65_536
_LOGS = "Standard output is for answers, one line each: write logs to standard error."
_IDS = "Each request gets one answer, which repeats its id as it came."


class PortFault(RulespecError):
    """The port broke the protocol, so that nothing more can be asked of it."""


class Process:
    """Use it in a `with` block."""

    def __init__(self, command: list[str], timeout: float) -> None:
        if os.name != "posix":
            raise InvalidInput(
                "conform needs Linux, macOS or WSL; `rulespec vectors` runs anywhere"
            )
        self.command, self.timeout = command, timeout
        self._asked = 0
        self._output = self._errors = b""
        self._socket, theirs = socket.socketpair()
        supervisor = [sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py"))]
        pipe = subprocess.PIPE
        with theirs:
            self._supervisor = subprocess.Popen(
                [*supervisor, str(theirs.fileno()), *command],
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                bufsize=0,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        assert self._supervisor.stdin and self._supervisor.stdout and self._supervisor.stderr  # noqa: PT018
        self._in, self._out, self._err = (
            self._supervisor.stdin,
            self._supervisor.stdout,
            self._supervisor.stderr,
        )
        os.set_blocking(self._in.fileno(), False)

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        try:
            self._in.close()
            if kind is None:
                self._ending(1.0)
        finally:
            for stream in (self._socket, self._out, self._err):
                stream.close()
            self._supervisor.wait()

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        """The port's answer, less its id. Ids only count, so they give no vector away."""
        self._asked += 1
        # The first answer also waits for the port to start.
        patience = self.timeout * (2 if self._asked == 1 else 1)
        line = self._exchange(compact({"id": self._asked, **request}).encode() + b"\n", patience)
        try:
            answer = parse_json(line)
        except InvalidInput as error:
            self._fail(f"printed {quoted(line.strip())} ({error.message}). {_LOGS}")
        if type(answer) is not dict or "id" not in answer:
            self._fail(f'printed {brief(answer)}, which is not an object with an "id". {_LOGS}')
        id = answer.pop("id")
        if id != self._asked or id is True:
            said = f" and the error {brief(answer['error'], 300)}" if "error" in answer else ""
            self._fail(f"answered request {self._asked} with the id {brief(id)}{said}. {_IDS}")
        return answer

    def _exchange(self, unsent: bytes, patience: float) -> str:
        deadline, received = time.monotonic() + patience, 0
        while True:
            self._output = self._output.lstrip()
            line, ended, rest = self._output.partition(b"\n")
            if ended and len(line) <= MOST_BYTES:
                self._output = rest
                return decoded(line)
            if received > MOST_BYTES:
                self._fail(f"flooded its output: over {MOST_BYTES:,} bytes without an answer.")
            if (left := deadline - time.monotonic()) <= 0:
                self._fail(self._silence(patience))
            readers = [stream for stream in (self._out, self._err) if not stream.closed]
            readable, writable, _ = select.select(readers, [self._in] if unsent else [], [], left)
            if writable:
                try:
                    unsent = unsent[os.write(self._in.fileno(), unsent) :]
                except BrokenPipeError:
                    unsent = b""
            if self._err in readable:
                self._read_errors()
            if self._out in readable:
                if not (chunk := os.read(self._out.fileno(), _CHUNK)):
                    self._closed()
                self._output += chunk
                received += len(chunk)

    def _silence(self, patience: float) -> str:
        if self._output:
            return (
                f"printed {quoted(decoded(self._output[:200]))} but no line end in {patience:g} s."
            )
        if not self._listens():
            return f"closed its input, and gave no answer in {patience:g} s. It must keep reading."
        slow = "slow to start" if self._asked == 1 else "slow"
        return (
            f"gave no answer in {patience:g} s. Does it flush its output after each line? "
            f"If it is only {slow}, raise --timeout."
        )

    def _listens(self) -> bool:
        try:
            os.write(self._in.fileno(), b" ")
        except OSError as error:
            return not isinstance(error, BrokenPipeError)
        return True

    def _closed(self) -> NoReturn:
        ending = self._ending(1.0) or "closed its output"
        if ending.startswith("cannot be started"):
            raise InvalidInput(f"the port {quoted(shlex.join(self.command))} {ending}")
        last = (
            f" Its last output was {quoted(decoded(self._output[:200]))}." if self._output else ""
        )
        self._fail(f"{ending} without answering.{last}")

    def _ending(self, patience: float) -> str:
        """How the port ended, if it does in time."""
        deadline, ending = time.monotonic() + patience, ""
        while (left := deadline - time.monotonic()) > 0 and not (ending and self._err.closed):
            waited: list[Any] = [] if self._err.closed else [self._err]
            readable = select.select(waited + [self._socket] * (not ending), [], [], left)[0]
            if self._err in readable:
                self._read_errors()
            if self._socket in readable:
                ending = "ended"
                with suppress(OSError):
                    ending = self._socket.recv(1_000).decode() or ending
        return ending

    def _read_errors(self) -> None:
        chunk = os.read(self._err.fileno(), _CHUNK)
        self._errors = (self._errors + chunk)[-_KEPT_OF_STDERR:]
        if not chunk:
            self._err.close()

    def _fail(self, what: str) -> NoReturn:
        if not self._err.closed and select.select([self._err], [], [], 0)[0]:
            self._read_errors()
        said = self._errors.decode(errors="replace").strip().splitlines()[-20:]
        tail = "".join(f"\n  {line[:300]}" for line in said)
        raise PortFault(f"The port {what}" + (f"\nIts standard error ends:{tail}" if said else ""))
