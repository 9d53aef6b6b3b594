"""Arguments that several commands share."""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rulespec import games
from rulespec.core.errors import InvalidInput
from rulespec.core.language import LANGUAGES, speaking
from rulespec.core.places import placed
from rulespec.core.words import seat_name
from rulespec.game_files import declares_a_game, is_file, load_game

if TYPE_CHECKING:
    from rulespec.record import Record

EditionFile = Annotated[
    Path | None,
    typer.Option(
        "--edition",
        metavar="FILE",
        help="A Forfort edition file. Without one Forfort uses the stand-in (invented data).",
    ),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files that already exist.")]


def _speak(context: typer.Context, language: str | None) -> str | None:
    if language is not None:
        context.with_resource(speaking(language))
    return language


Language = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="|".join(LANGUAGES),
        callback=_speak,
        help="The language of the answer, in JSON too. The French is model-translated.",
    ),
]
"""Once it is given, the language is in force for the whole command."""


def cores(most: int = 8) -> int:
    """How many workers to use, unless told."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, most)


def load_edition(path: Path | None) -> Any:
    return None if path is None else games.load_edition(path)


def _with_option(run: Callable[..., None], name: str, help: str) -> Callable[..., None]:
    """Show Typer a wrapped command's parameters, and one more that names files."""
    option = typer.Option(f"--{name.replace('_', '-')}", metavar="FILE", help=help)
    kind = Annotated[list[str] | None, option]
    run.__annotations__ = {**run.__annotations__, name: kind}
    added = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
    own = inspect.signature(run).parameters.values()
    vars(run)["__signature__"] = inspect.Signature([*own, added])
    return run


def takes_game_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the option `--game-file`, and let a file stand for a game's name.

    An error in any code of the user's is reported at its line.
    """

    @wraps(command)
    def run(*, game_file: list[str] | None = None, **arguments: Any) -> None:
        for file in game_file or ():
            load_game(file)
        # `rulespec rule` calls its argument `id`.
        arguments |= {key: _named(arguments[key]) for key in arguments.keys() & {"game", "id"}}
        try:
            command(**arguments)
        except (Exception, SystemExit) as error:
            if (found := placed(error)).file and not isinstance(error, BrokenPipeError):
                raise found from None
            raise

    return _with_option(run, "game_file", "A Python file that declares a game. May be repeated.")


def _named(given: Any) -> Any:
    if isinstance(given, list):
        return [_named(each) for each in given]
    return load_game(given).name if isinstance(given, str) and is_file(given) else given


def takes_house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the option `--house-rules`, and run it with that file's variant in force."""

    @wraps(command)
    def run(*, house_rules: list[str] | None = None, **arguments: Any) -> None:
        if not house_rules:
            return command(**arguments)
        from rulespec.house_rules.loading import load_house_rules, playing

        file, *more = house_rules
        if more:
            raise InvalidInput("--house-rules takes one file, which may import rules from others")
        # Among the files given to `prove` may be the game that these rules are for.
        for name in filter(declares_a_game, filter(is_file, arguments.get("names") or ())):
            load_game(name)
        variant = load_house_rules(file)
        with games.in_force(variant), playing(variant):
            return command(**arguments)

    return _with_option(run, "house_rules", "A Python file of house rules to use.")


def inferred_key(record: "Record") -> dict[str, Any]:
    """What a command adds to each JSON object about a record: nothing, if it has its shuffles."""
    if not (told := record.inferred):
        return {}
    seats = [seat_name(seat) for seat in told.seats]
    facts = {"seats": seats, "result_may_differ": told.result_may_differ, "notice": told.notice}
    return {"inferred": facts}


def house_rules_key() -> dict[str, str]:
    """What a command adds to each JSON object that it prints: nothing, in the standard game."""
    variant = games.variant_in_force()
    return {"house_rules": str(variant.house_rules)} if variant else {}
