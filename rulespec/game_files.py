"""Games given as Python files. Only a user names such a file, never a record or a port."""

import ast
import sys
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from types import ModuleType

from rulespec import games
from rulespec.contract.game import DECLARED, AnyGame, Game
from rulespec.core.errors import InvalidInput
from rulespec.files.reading import AnyPath, in_file, read_text
from rulespec.files.running import free_name, run_file

AnyName = AnyPath | ModuleType | AnyGame
"""A game as itself, or by its name, its file or its module."""

LOADED: dict[Path, ModuleType] = {}
"""The games' files that have been run, so that another process can load them too."""


def find_game(name: AnyPath) -> AnyGame:
    """The game with this name or title, or the one that a Python file declares.

    A name that ends in `.py` is a file. It is run once, as an import would be, and its game is
    from then on known by its own name, to records too.
    """
    if isinstance(name, PathLike) or (isinstance(name, str) and is_file(name)):
        return load_game(name)
    return games.find_game(name)


def given_game(game: AnyName) -> AnyGame:
    if isinstance(game, Game):
        return game
    if isinstance(game, ModuleType):
        declared = [each for each in vars(game).values() if isinstance(each, Game)]
        return declared[0] if declared else find_game(game.__name__.removeprefix("rulespec."))
    if not isinstance(game, str | PathLike):
        raise InvalidInput(
            f"give a Game, or a game's name or its module, not a {type(game).__name__}"
        )
    return find_game(game)


def is_file(name: str) -> bool:
    return name.endswith(".py")


def declares_a_game(file: str) -> bool:
    """Whether a Python file that may hold only claims calls `define_game`. It is not run."""
    with suppress(SyntaxError, ValueError):
        calls = (x.func for x in ast.walk(ast.parse(read_text(file))) if isinstance(x, ast.Call))
        is_known = Path(file).resolve() in LOADED
        return is_known or any(ast.unparse(each).endswith("define_game") for each in calls)
    return False


def load_game(file: AnyPath) -> AnyGame:
    with in_file(file):
        path = Path(file).resolve()
        if path not in LOADED:
            if not is_file(fspath(file)) or not path.is_file():
                raise InvalidInput("there is no such Python file")
            module = _imported(path) or _run(path)
            _game_in(module)
            LOADED[path] = module
        return _game_in(LOADED[path])


def _imported(path: Path) -> ModuleType | None:
    """The module that this file has already been run as, such as a plug-in's."""
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if file and file.endswith(path.name) and Path(file).resolve() == path:
            return module
    return None


def _game_in(module: ModuleType) -> AnyGame:
    """The one that it declares or, failing that, the one that it imports."""
    found = {game for game in DECLARED.values() if game.module == module.__name__}
    found = found or {each for each in vars(module).values() if isinstance(each, Game)}
    if len(found) != 1:
        raise InvalidInput(f"it must declare one game with define_game, not {len(found)}")
    return found.pop()


def _run(path: Path) -> ModuleType:
    # Under the file's own name if that is free, so that a file of claims can import it.
    name = free_name(path.stem.replace(".", "_"))
    try:
        with games.only_its_own(name):
            return run_file(path, name)
    except InvalidInput:
        sys.modules.pop(name, None)
        raise
