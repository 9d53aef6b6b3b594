"""Finding the theorems that a game comes with."""

import pkgutil
import sys
from functools import cache
from importlib import import_module
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import fits
from rulespec.core.errors import InvalidInput
from rulespec.core.places import running
from rulespec.games import BUILT_IN, all_games, as_played, find_game, report
from rulespec.verify.claims.declaring import Theorem, theorems_in


def catalogue(game: str | None = None) -> tuple[Theorem, ...]:
    """The theorems of one game, or of all. Each game's invariant comes first."""
    games = all_games() if game is None else (find_game(game),)
    found: list[Theorem] = []
    for each in games:
        if each.name in BUILT_IN:
            found += theorems_of(each)
            continue
        try:
            with running(each.proofs.module if each.proofs else each.module):
                found += theorems_of(each)
        except InvalidInput as error:
            if game is not None:
                raise
            report(f"the theorems of {each.name} are left out: {error}")
    return tuple(found)


@cache
def theorems_of(game: AnyGame) -> tuple[Theorem, ...]:
    if game.house_rules:
        own: tuple[Theorem, ...] = game.house_rules.rebind(theorems_of(game.standard), keep=True)
        return own
    modules = [import_module(game.proofs.module)] if game.proofs else []
    for package in list(modules):
        inner = pkgutil.iter_modules(getattr(package, "__path__", ()))
        modules += [import_module(f"{package.__name__}.{each.name}") for each in inner]
    if not game.proofs and hasattr(sys.modules.get(game.module), "__file__"):
        modules = [sys.modules[game.module]]
    found = {each.name: each for each in theorems_in(*modules) if each.game == game.name}
    first = found.pop(f"{game.name}.well-formed", None) or _well_formed(game)
    return first, *sorted(found.values(), key=lambda each: not each.headline)


def about(game: AnyGame | None, theorems: tuple[Theorem, ...]) -> tuple[Theorem, ...]:
    """The same theorems about a variant, if `game` is one. They are new, and share no proof."""
    for each in theorems if game is not None else ():
        if as_played(each.of, game) is not each.of and each.of.house_rules:
            raise InvalidInput(f"{each.name} is already about {each.of!r}")
    if game is None or game.house_rules is None:
        return theorems
    theorems_of(game)  # What they assume of the game's own theorems must be those very copies.
    found: tuple[Theorem, ...] = game.house_rules.rebind(theorems)
    return found


def _well_formed(game: AnyGame) -> Theorem:
    def well_formed(state: Any) -> bool:
        """Every position is within the bounds of its type, and meets the game's invariant."""
        invariant = game.rules.invariant
        return fits(state, game.state_type) and (invariant is None or invariant(state))

    name = f"{game.name}.well-formed"
    return Theorem(name=name, of=game, kind="invariant", claim=well_formed, headline=True)


def foundation(game: AnyGame) -> Theorem:
    """The invariant that every other theorem of the game assumes."""
    return theorems_of(game)[0]


def is_foundation(theorem: Theorem) -> bool:
    return theorem.declared is foundation(theorem.of)
