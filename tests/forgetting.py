"""A game that a test declares is forgotten after it, so that no other test meets it."""

from contextlib import contextmanager

from rulespec import game_files, games
from rulespec.contract.game import DECLARED
from rulespec.core.rules import ORIGINS, REGISTRY


@contextmanager
def games_forgotten():
    for name in games.BUILT_IN:
        games.find_game(name)
    kept = [(each, dict(each)) for each in (DECLARED, REGISTRY, ORIGINS, game_files.LOADED)]
    try:
        yield
    finally:
        for table, before in kept:
            table.clear()
            table.update(before)


def outside_games():
    return {*DECLARED, *(rule.game for rule in REGISTRY.values())} - games.BUILT_IN.keys()
