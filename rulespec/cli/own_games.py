"""What every command does for a game of the user's own."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from rulespec.core.places import placed
from rulespec.game_files import is_file, load_game

_GameFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--game-file", metavar="FILE", help="A Python file that declares a game. May be repeated."
    ),
]


def takes_game_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the option `--game-file`, and let a file stand for a game's name."""

    @wraps(command)
    def run(*, game_file: list[str] | None = None, **arguments: Any) -> None:
        for file in game_file or ():
            load_game(file)
        # `rulespec rule` calls its argument `id`.
        arguments |= {key: _named(arguments[key]) for key in arguments.keys() & {"game", "id"}}
        try:
            command(**arguments)
        except BrokenPipeError:
            raise
        except (Exception, SystemExit) as error:
            if (found := placed(error)).file:
                raise found from None
            raise

    own = inspect.signature(command).parameters.values()
    added = inspect.Parameter(
        "game_file", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_GameFiles
    )
    vars(run)["__signature__"] = inspect.Signature([*own, added])
    run.__annotations__ = {**command.__annotations__, "game_file": _GameFiles}
    return run


def _named(given: Any) -> Any:
    if isinstance(given, list):
        return [_named(each) for each in given]
    return load_game(given).name if isinstance(given, str) and is_file(given) else given
