"""A port as a process that cannot hang the runner, fill its memory or outlive it."""

import asyncio
import shlex
import shutil
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, cast

import psutil

from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.core.words import quoted
from rulespec.files import parse_json
from rulespec.files.reading import decoded
from rulespec.porting.codec.json_values import brief, compact

_STDIN, _STDOUT, _STDERR = range(3)
_MOST_BYTES = 8_000_000
"""In one answer. That to `follow` may hold dozens of lists of a thousand moves."""
_KEPT_OF_STDERR = 2_000
_SECONDS_TO_EXIT = 1.0
_STEPS_A_TIMEOUT = 50
_LOGS = "Standard output is for answers, one line each: write logs to standard error."
_IDS = "Each request gets one answer, which repeats its id as it came."


class PortFault(RulespecError):
    """The port broke the protocol, so that nothing more can be asked of it."""


class Process(asyncio.SubprocessProtocol):
    """Use it in a `with` block. The event loop runs only while it waits for the port."""

    def __init__(self, command: list[str], timeout: float) -> None:
        self.command, self.timeout = command, timeout
        self._asked = self._received = 0
        self._output = self._errors = b""
        self._closed: set[int] = set()
        self._family: set[psutil.Process] = set()
        self._runner, self._news = asyncio.Runner(), asyncio.Event()

    def __enter__(self) -> "Process":
        # Windows does not look for a script such as npm.cmd by itself.
        program = shutil.which(self.command[0]) or self.command[0]
        starting = self._runner.get_loop().subprocess_exec(lambda: self, program, *self.command[1:])
        try:
            self._transport, _ = self._runner.run(starting)
        except OSError as error:
            self._runner.close()
            port = quoted(shlex.join(self.command))
            raise InvalidInput(f"the port {port} cannot be started: {error.strerror}") from None
        with suppress(psutil.Error):
            self._family.add(psutil.Process(self._transport.get_pid()))
        self._input = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(_STDIN))
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        with self._runner:
            self._note_family()
            self._input.close()
            try:
                self._wait(self._has_exited, _SECONDS_TO_EXIT if kind is None else 0)
            finally:
                self._end_family()
                self._transport.close()

    def _note_family(self) -> None:
        """Once a process has exited, its children can no longer be found through it."""
        for member in list(self._family):
            with suppress(psutil.Error):
                self._family.update(member.children(recursive=True))

    def _end_family(self) -> None:
        self._note_family()
        for member in self._family:
            with suppress(psutil.Error):
                member.kill()
        self._wait(lambda: self._has_exited() and _STDERR in self._closed, _SECONDS_TO_EXIT)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == _STDERR:
            self._errors = (self._errors + data)[-_KEPT_OF_STDERR:]
        elif len(self._output) <= _MOST_BYTES:
            self._output = (self._output + data).lstrip()
            self._received += len(data)
        self._news.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self._closed.add(fd)
        self._news.set()

    def process_exited(self) -> None:
        self._news.set()

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        """The port's answer, less its id. Ids only count, so they give no vector away."""
        self._asked, self._received = self._asked + 1, 0
        if not self._input.is_closing():
            self._input.write(compact({"id": self._asked, **request}).encode() + b"\n")
        # The first answer also waits for the port to start, and a long game for all of its steps.
        is_first, steps = self._asked == 1, len(request.get("steps", ()))
        line = self._read_line(self.timeout * (1 + is_first + steps // _STEPS_A_TIMEOUT))
        if is_first:
            self._note_family()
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

    def _read_line(self, seconds: float) -> str:
        def is_settled() -> bool:
            return b"\n" in self._output or self._received > _MOST_BYTES or _STDOUT in self._closed

        self._wait(lambda: is_settled() or self._has_exited(), seconds)
        if not is_settled() and self._has_exited():
            # Its answer may be on its way still, or a child of it may hold its output open.
            self._wait(is_settled, _SECONDS_TO_EXIT)
        line, ended, rest = self._output.partition(b"\n")
        if ended and len(line) <= _MOST_BYTES:
            self._output = rest.lstrip()
            return decoded(line)
        if max(self._received, len(line)) > _MOST_BYTES:
            self._fail(f"flooded its output: over {_MOST_BYTES:,} bytes without an answer.")
        last = quoted(decoded(line[:200]))
        if _STDOUT in self._closed or self._has_exited():
            self._wait(self._has_exited, _SECONDS_TO_EXIT)
            ending = _ending(self._transport.get_returncode())
            self._end_family()
            printed = f" Its last output was {last}." if line else ""
            self._fail(f"{ending} without answering.{printed}")
        if line:
            self._fail(f"printed {last} but no line end in {seconds:g} s.")
        silent = f"gave no answer in {seconds:g} s."
        if _STDIN in self._closed:
            self._fail(f"closed its input, and {silent} It must keep reading.")
        slow = "slow to start" if self._asked == 1 else "slow"
        advice = f"Does it flush its output after each line? If it is only {slow}, raise --timeout."
        return self._fail(f"{silent} {advice}")

    def _has_exited(self) -> bool:
        return self._transport.get_returncode() is not None

    def _wait(self, holds: Callable[[], bool], seconds: float) -> None:
        async def wait() -> None:
            async with asyncio.timeout(seconds):
                while not holds():
                    self._news.clear()
                    await self._news.wait()

        with suppress(TimeoutError):
            self._runner.run(wait())

    def _fail(self, what: str) -> NoReturn:
        said = self._errors.strip().splitlines()[-20:]
        tail = "".join(f"\n  {decoded(line)[:300]}" for line in said)
        raise PortFault(f"The port {what}" + (f"\nIts standard error ends:{tail}" if said else ""))


def _ending(status: int | None) -> str:
    if status is None:
        return "closed its output"
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
