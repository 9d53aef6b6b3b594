"""Finding the games, and their rules, without naming any."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from rulespec.core.errors import InvalidInput
from rulespec.core.interface import EditionFiles, Game
from rulespec.core.rules import REGISTRY, Rule
from rulespec.core.words import did_you_mean, read_word, spellings
from rulespec.files.reading import AnyPath, in_file, read_text
from rulespec.files.toml_text import MOST_TOML, parse_toml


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


def load_edition(path: AnyPath) -> Any:
    """The edition in a file, of the game that its key `game` names."""
    with in_file(path):
        text = read_text(path, MOST_TOML)
        file = parse_toml(text)
        if "game" not in file.values:
            return edition_files().read(text)
        return file.read("game", lambda name: edition_files(str(name))).read(text)


def edition_files(name: str | None = None) -> EditionFiles:
    """How a game's editions are read and written. If only one game has any it needs no name."""
    games = all_games() if name is None else (find_game(name),)
    found = [game.edition_files for game in games if game.edition_files]
    if len(found) != 1:
        raise InvalidInput("name the game" if found else f"{games[0].title} has no editions")
    return found[0]


def edition_files_of(edition: object) -> EditionFiles:
    return edition_files(next(g.name for g in all_games() if g.edition_type is type(edition)))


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
