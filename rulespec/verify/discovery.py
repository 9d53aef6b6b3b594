"""Finding theorems: those in the package, and those in a user's file."""

import importlib.util
import pkgutil
import sys
import traceback
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from rulespec.core.errors import InvalidInput
from rulespec.games import find_game, game_names
from rulespec.verify.claims import Basis, Theorem


@cache
def catalogue(game: str | None = None) -> tuple[Theorem, ...]:
    """The theorems of one game, or of all. Each game's invariant comes first."""
    if game is None:
        return tuple(each for name in game_names() for each in catalogue(name))
    package = _package(find_game(game).name)
    modules = (
        import_module(f"{package.__name__}.{m.name}")
        for m in pkgutil.iter_modules(package.__path__)
    )
    found = _declared_in(modules)
    return tuple(sorted(found, key=lambda each: (not is_foundation(each), not each.headline)))


def _package(game: str) -> ModuleType:
    return import_module(f"rulespec.proofs.{game}")


def basis(game: str) -> Basis:
    found: Basis = _package(game).BASIS
    return found


def is_foundation(theorem: Theorem) -> bool:
    return theorem.name == f"{theorem.game}.well-formed"


def foundation(game: str) -> Theorem:
    """The invariant that every other theorem of the game assumes."""
    return catalogue(game)[0]


def _declared_in(modules: Iterable[ModuleType]) -> list[Theorem]:
    found: dict[str, Theorem] = {}
    for module in modules:
        for each in vars(module).values():
            is_own = isinstance(each, Theorem) and each.claim.__module__ == module.__name__
            if is_own and not each.is_support and found.setdefault(each.name, each) is not each:
                raise InvalidInput(f"two theorems are named {each.name}")
    return list(found.values())


@cache
def load_claims(file: str) -> tuple[Theorem, ...]:
    """Run a Python file, and give the claims that it declares."""
    path = Path(file).resolve()
    name = f"rulespec_claims_{sum(each.startswith('rulespec_claims_') for each in sys.modules)}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InvalidInput(f"{file} is not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        where = f"{file}:{lines[-1]}" if lines else file
        raise InvalidInput(f"{where}: {type(error).__name__}: {error}") from None
    found = _declared_in([module])
    if not found:
        raise InvalidInput(f"{file} declares no claim: see @invariant, @theorem and @question")
    return tuple(found)
