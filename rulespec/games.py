"""Finding the games, and their rules, without naming any."""

import copyreg
from typing import Any

from rulespec.contract.game import DECLARED, AnyGame, Game
from rulespec.contract.parts import Editions, loaded
from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import REGISTRY, Rule
from rulespec.core.words import did_you_mean, folded, quoted, read_word, spellings
from rulespec.files.reading import AnyPath, in_file, read_text
from rulespec.files.toml_text import MOST_TOML, parse_toml

# These are entry points like any other, kept here so that finding them needs no search.
_BUILT_IN = {"defifoo": "rulespec.defifoo.game:GAME", "forfort": "rulespec.forfort.game:GAME"}


def game_names() -> tuple[str, ...]:
    return tuple(sorted({*_BUILT_IN, *DECLARED}))


def find_game(name: str) -> AnyGame:
    """The game with this name or title, in any letter case and with or without accents."""
    expect(name, str, "a game's name")
    if name in DECLARED:
        return DECLARED[name]
    names = game_names()
    if folded(name) not in names:
        for game in all_games():
            if folded(game.title).split() == folded(name).replace("-", " ").split():
                return game
    name = read_word(name, spellings(names), f"a game ({', '.join(names)})")
    return DECLARED.get(name) or loaded(_BUILT_IN[name])


# So that `defifoo.apply` and the like can be sent to another process.
copyreg.pickle(Game, lambda game: (find_game, (game.name,)))


def all_games() -> tuple[AnyGame, ...]:
    return tuple(find_game(name) for name in game_names())


def game_of(value: object) -> AnyGame:
    """The game that a state or a set-up belongs to."""
    for game in DECLARED.values():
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


def edition_files(name: str | None = None) -> Editions[Any]:
    """How a game's editions are read and written. If only one game has any it needs no name."""
    games = all_games() if name is None else (find_game(name),)
    found = [game.editions for game in games if game.editions]
    if len(found) != 1:
        raise InvalidInput("name the game" if found else f"{games[0].title} has no editions")
    return found[0]


def edition_files_of(edition: object) -> Editions[Any]:
    return edition_files(next(g.name for g in all_games() if g.edition_type is type(edition)))


def all_rules(game: str | None = None) -> tuple[Rule, ...]:
    """Every rule and ruling of one game, or of all."""
    games = all_games() if game is None else (find_game(game),)
    return tuple(rule for each in games for rule in REGISTRY.values() if rule.game == each.name)


def find_rule(id: str) -> Rule:
    """The rule with this id."""
    expect(id, str, "a rule's id")
    rules = {rule.id: rule for rule in all_rules()}
    if folded(id) not in rules:
        raise InvalidInput(f"there is no rule {quoted(id)}{did_you_mean(id, rules)}")
    return rules[folded(id)]
