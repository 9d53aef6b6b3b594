"""Finding the project's own theorems."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from rulespec.games import find_game, game_names
from rulespec.verify.claims import Basis, Theorem, theorems_in


@cache
def catalogue(game: str | None = None) -> tuple[Theorem, ...]:
    """The theorems of one game, or of all. Each game's invariant comes first."""
    if game is None:
        return tuple(each for name in game_names() for each in catalogue(name))
    game = find_game(game).name
    package = _package(game)
    modules = (
        import_module(f"{package.__name__}.{m.name}")
        for m in pkgutil.iter_modules(package.__path__)
    )
    found = theorems_in(*modules)
    return tuple(sorted(found, key=lambda x: (x.name != f"{game}.well-formed", not x.headline)))


def _package(game: str) -> ModuleType:
    return import_module(f"rulespec.proofs.{game}")


def basis(game: str) -> Basis:
    found: Basis = _package(game).BASIS
    return found


def foundation(game: str) -> Theorem:
    """The invariant that every other theorem of the game assumes."""
    return catalogue(game)[0]


def is_foundation(theorem: Theorem) -> bool:
    return theorem.declared is foundation(theorem.game)
