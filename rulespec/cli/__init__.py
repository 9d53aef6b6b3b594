"""The command line. Each module of `commands` is one command, named after it.

A command imports what is heavy inside its function, so that starting stays quick.
"""

import gc
import io
import logging
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from rulespec.cli import commands
from rulespec.cli.inputs import takes_game_files
from rulespec.cli.output import complain, say
from rulespec.core.errors import RulespecError
from rulespec.core.words import printable
from rulespec.files.titles import LOG
from rulespec.files.writing import is_closed_pipe

# What a shell reports for a program that Ctrl-C, or a closed pipe, has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="An executable, proved specification of the card games Défifoo Orange and Forfort.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
        callback=_options,
    )
    for _, name, _ in pkgutil.iter_modules(commands.__path__):
        app.command(name)(takes_game_files(import_module(f"{commands.__name__}.{name}").command))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"rulespec {version('rulespec')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Options that come before a command. Each acts through its callback."""


class _Complaints(logging.Handler):
    """Shows the library's warnings as a command's other messages are shown."""

    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


def run(arguments: list[str] | None = None) -> int:
    """Run one command line, and give its exit status.

    The default is this process's own, in which Typer expands wildcards on Windows.
    """
    LOG.addHandler(complaints := _Complaints())
    try:
        status = build_app()(arguments, prog_name="rulespec", standalone_mode=False)
    except RulespecError as error:
        complain(str(error))
        return 2
    except typer.Abort:
        complain("the input ended too soon")
        return 2
    except SystemExit as stop:
        # Typer exits with 1 at a closed pipe, which here would mean an illegal move.
        if isinstance(stop.__context__, BrokenPipeError):
            return PIPE_CLOSED
        raise
    except Exception as error:
        # A wrong call. Its class is private to Typer, and its text may quote the user's.
        if not hasattr(error, "show"):
            raise
        error.show(usage := io.StringIO())
        print(printable(usage.getvalue()), end="", file=sys.stderr)
        return 2
    finally:
        LOG.removeHandler(complaints)
    return status if isinstance(status, int) else 0


def main() -> None:
    if sys.stdout is None:
        sys.exit("rulespec: standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What goes to a file or a pipe is the same on every system, so that it reads back.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    # Loading makes many objects and no garbage. Collecting less often takes 15% off `ask`.
    gc.set_threshold(50_000)
    try:
        status = run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        # Python would try again to flush what could not be written, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        status = PIPE_CLOSED if is_closed_pipe(error) else 2
        if status != PIPE_CLOSED:
            complain(str(error))
    # Spares Python a last search for garbage as it exits: 0.02 of `replay`'s 0.19 CPU seconds.
    gc.freeze()
    sys.exit(status)
