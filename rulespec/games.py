"""Finding the games, and their rules, without naming any."""

from functools import cache
from importlib import import_module
from pathlib import Path

from rulespec.core.errors import InvalidInput
from rulespec.core.interface import Game
from rulespec.core.rules import REGISTRY, Rule
from rulespec.core.words import did_you_mean, read_word, spellings


@cache
def game_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in Path(__file__).parent.glob("*/game.py")))


def find_game(name: str) -> Game:
    names = game_names()
    found = read_word(name, spellings(names), f"a game ({', '.join(names)})")
    game: Game = import_module(f"rulespec.{found}.game").GAME
    return game


def all_games() -> tuple[Game, ...]:
    return tuple(find_game(name) for name in game_names())


def game_of(value: object) -> Game:
    """The game that a state or a set-up belongs to."""
    for game in all_games():
        if isinstance(value, (game.state_type, game.setup_type)):
            return game
    raise InvalidInput(f"a {type(value).__name__} is not a state or a set-up of any game")


def all_rules(game: str | None = None) -> tuple[Rule, ...]:
    """Every rule and ruling of one game, or of all."""
    games = all_games() if game is None else (find_game(game),)
    return tuple(rule for each in games for rule in REGISTRY.values() if rule.game == each.name)


def find_rule(id: str) -> Rule:
    """The rule with this id."""
    rules = {rule.id: rule for rule in all_rules()}
    if id not in rules:
        raise InvalidInput(f"there is no rule {id!r}{did_you_mean(id, rules)}")
    return rules[id]
