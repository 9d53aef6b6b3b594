"""A game that a test declares is forgotten after it, so that no other test meets it."""

import sys
from contextlib import contextmanager

from rulespec import game_files, games
from rulespec.contract.game import DECLARED
from rulespec.core.rules import ORIGINS, REGISTRY


@contextmanager
def games_forgotten():
    for name in games.BUILT_IN:
        games.find_game(name)
    declared = set(DECLARED)
    kept = [(each, dict(each)) for each in (DECLARED, REGISTRY, ORIGINS, game_files.LOADED)]
    try:
        yield
    finally:
        # A module that stayed would not be run again, and so its game would not be declared again.
        gone = {DECLARED[name].module for name in DECLARED.keys() - declared}
        for name in [x for x in sys.modules if x in gone or x.rpartition(".")[0] in gone]:
            del sys.modules[name]
        for table, before in kept:
            table.clear()
            table.update(before)


def outside_games():
    return {*DECLARED, *(rule.game for rule in REGISTRY.values())} - games.BUILT_IN.keys()
