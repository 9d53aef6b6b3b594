"""Ending a command in good order when it is told to stop."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import typer

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class _Stopped(KeyboardInterrupt):
    """Once a plain one has left an `exec`, CPython ends by SIGINT even if it is caught."""


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Treat a request to end as Ctrl-C, so that drafts are removed and child processes ended.

    The exit status is 128 plus the signal's number. A second signal cannot cut the tidying short.
    """
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise _Stopped

    heeded = [each for each in _SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
    usual = {each: signal.signal(each, stop) for each in heeded}
    try:
        yield
    except KeyboardInterrupt:
        raise typer.Exit(128 + (received or [signal.SIGINT])[0]) from None
    finally:
        for each, handler in usual.items():
            signal.signal(each, handler)
