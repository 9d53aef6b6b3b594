"""The command line. Each module of `commands` is one command, named after it.

A command imports what is heavy inside its function, so that starting stays quick.
"""

import pkgutil
from importlib import import_module

import typer

from rulespec.cli import commands
from rulespec.cli.output import complain
from rulespec.core.errors import RulespecError


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="An executable, proved specification of the card games Défifoo Orange and Forfort.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name)(import_module(f"{commands.__name__}.{module.name}").command)
    return app


def main() -> None:
    try:
        build_app()(prog_name="rulespec")
    except RulespecError as error:
        complain(str(error))
        raise SystemExit(2) from None
