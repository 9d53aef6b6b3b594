"""Finding the games, and their rules, without naming any.

A game is built in, installed with a `rulespec.games` entry point, or declared in this process.
"""

import copyreg
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any

from rulespec.contract.game import DECLARED, AnyGame, Game
from rulespec.contract.parts import Editions, loaded
from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.places import note_author, running
from rulespec.core.rules import ORIGINS, REGISTRY, Rule
from rulespec.core.words import did_you_mean, folded, printable, quoted, read_word, spellings
from rulespec.files.reading import AnyPath, in_file, read_text
from rulespec.files.titles import report_passed_over
from rulespec.files.toml_text import MOST_TOML, parse_toml

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

BUILT_IN = {"defifoo": "rulespec.defifoo.game:GAME", "forfort": "rulespec.forfort.game:GAME"}
"""These are entry points like any other, kept here so that finding them needs no search."""

LEFT_OUT: list[str] = []
"""What has been reported of plug-ins that cannot be used."""

_broken: dict[str, InvalidInput] = {}
"""By its game's name, why a plug-in cannot be loaded."""


def declare(game: AnyGame) -> None:
    """Make a game known by its name. It replaces any earlier one of that name."""
    for other in list(DECLARED.values()):
        shared = {game.state_type, game.setup_type} & {other.state_type, other.setup_type}
        if shared and other.name != game.name:
            if other.module != game.module or hasattr(sys.modules.get(game.module), "__file__"):
                cls = shared.pop().__name__
                raise InvalidInput(f"the class {cls} belongs to {other.name}: each needs its own")
            del DECLARED[other.name]  # A notebook's game under a new name.
    DECLARED[game.name] = game
    note_author(game.module)


def game_names() -> tuple[str, ...]:
    """Those of all games that can be loaded. A broken plug-in is reported once, and left out."""
    for name in _installed():
        try:
            find_game(name)
        except InvalidInput as error:
            report(str(error))
    return tuple(sorted({*BUILT_IN, *DECLARED}))


def has_game(name: str) -> bool:
    """Whether a game goes by exactly this name. No plug-in is loaded to find out."""
    return name in BUILT_IN or name in DECLARED or name in _installed()


def game_in(id: str) -> str | None:
    """The game that the id of a rule or a theorem begins with, so that no other need be loaded."""
    name = folded(id).partition(".")[0]
    return name if has_game(name) else None


def find_game(name: str) -> AnyGame:
    """The game with this name or title, in any letter case and with or without accents.

    The name may come from a record or a port, so it is never taken for a file to run.
    """
    expect(name, str, "a game's name")
    plain = folded(name)
    if plain in DECLARED:
        return DECLARED[plain]
    if plain in BUILT_IN:
        return loaded(BUILT_IN[plain])
    # The built-in games' titles come first, so that no plug-in can stand in for one.
    if game := _titled(plain, tuple(BUILT_IN)):
        return game
    if plain in _installed():
        return _load(plain)
    names = game_names()
    if game := _titled(plain, names):
        return game
    hint = (
        did_you_mean(name, names)
        or "; a game of your own must be installed, or given by --game-file"
    )
    raise InvalidInput(f"{quoted(name)} is not a game ({', '.join(names)}){hint}")


def _titled(title: str, names: tuple[str, ...]) -> AnyGame | None:
    words = title.replace("-", " ").split()
    games = map(find_game, names)
    return next((x for x in games if folded(x.title).replace("-", " ").split() == words), None)


@cache
def _installed() -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points

    found: dict[str, EntryPoint] = {}
    for each in entry_points(group="rulespec.games"):
        if each.name in BUILT_IN or found.setdefault(each.name, each).value != each.value:
            report(f"the plug-in {each.value} is left out: there is already a game {each.name}")
    return found


def _load(name: str) -> AnyGame:
    entry = _installed()[name]
    if name not in _broken:
        try:
            with only_its_own(entry.module), running(entry.module), redirect_stdout(sys.stderr):
                game = entry.load()
                if not isinstance(game, Game) or game.name != name:
                    raise InvalidInput(f"it is not a game named {name!r}, made by define_game")
            DECLARED[name] = game
            return game
        except InvalidInput as error:
            _broken[name] = error
    raise InvalidInput(f"the plug-in {name} ({entry.value}) cannot be loaded: {_broken[name]}")


@contextmanager
def only_its_own(module: str) -> Iterator[None]:
    """Around an author's module as it runs: if it fails, nothing that it declared is kept."""
    games, rules = dict(DECLARED), set(REGISTRY)

    def is_its(other: str) -> bool:
        return other.partition(".")[0] == module.partition(".")[0]

    try:
        yield
        for id in REGISTRY.keys() - rules:
            if REGISTRY[id].game in BUILT_IN and is_its((at := ORIGINS[id]).module):
                message = f"{id} would be a rule of a built-in game: use house rules for that"
                raise InvalidInput(message, at.line, at.code.co_filename)
    except InvalidInput:
        for id in REGISTRY.keys() - rules:
            if is_its(ORIGINS[id].module):
                del REGISTRY[id], ORIGINS[id]
        for game in [each for each in DECLARED.values() if is_its(each.module)]:
            del DECLARED[game.name]
        DECLARED.update(games)
        raise


def report(problem: str) -> None:
    """Say once what is wrong with a plug-in, and carry on."""
    import logging

    if problem in LEFT_OUT:
        return
    LEFT_OUT.append(problem)
    # With no handler set up, this is one line on standard error.
    logging.getLogger("rulespec").warning("rulespec: %s", printable(problem))


def _pickled(game: AnyGame) -> tuple[Any, ...]:
    if game.house_rules is None:
        return find_game, (game.name,)
    if game.house_rules.load_again is None:
        raise InvalidInput("only house rules from load_house_rules can be sent to another process")
    return game.house_rules.load_again, (game.house_rules.fingerprint,)


# So that `defifoo.apply` and the like can be sent to another process.
copyreg.pickle(Game, _pickled)

_in_force: ContextVar[AnyGame | None] = ContextVar("in_force", default=None)


@contextmanager
def in_force(game: AnyGame | None) -> Iterator[None]:
    """For the tools: in this block and thread, states and set-ups belong to this variant.

    `find_game` always gives the standard game, since a module may keep what it finds on import.
    """
    token = _in_force.set(game if game and game.house_rules else None)
    try:
        yield
    finally:
        _in_force.reset(token)


def variant_in_force() -> AnyGame | None:
    return _in_force.get()


def as_played(game: AnyGame, given: AnyGame | None = None) -> AnyGame:
    """The game, or the variant of it that is given or in force. Another game's is refused."""
    played = (variant_in_force() or game) if given is None else given
    if not isinstance(played, Game):
        raise InvalidInput(f"game must be a Game, not a {type(played).__name__}")
    if played.standard is game.standard:
        return played
    if played.house_rules:
        misplaced = f"these house rules are for {played.title}, not for {game.title}"
        raise played.house_rules.mistake(misplaced)
    raise InvalidInput(f"this belongs to {game.title}, not to {played.title}")


def all_games() -> tuple[AnyGame, ...]:
    return tuple(find_game(name) for name in game_names())


def games_played(games: Iterable[AnyGame] = ()) -> tuple[AnyGame, ...]:
    """These games as they are played. By default all games, or only the variant in force."""
    variant = variant_in_force()
    return tuple(map(as_played, games)) or ((variant,) if variant else all_games())


def game_of(value: object, given: AnyGame | None = None) -> AnyGame:
    """The game that a state or a set-up belongs to, or its variant if one is given or in force."""
    for game in DECLARED.values():
        if isinstance(value, (game.state_type, game.setup_type)):
            return as_played(game, given)
    raise InvalidInput(f"a {type(value).__name__} is not a state or a set-up of any game")


def policy_name(game: AnyGame, typed: str) -> str:
    what = f"a policy of {game.title} ({', '.join(game.policies)})"
    return read_word(typed, spellings(game.policies), what)


def load_edition(path: AnyPath) -> Any:
    """The edition in a file, of the game that its key `game` names."""
    with in_file(path):
        text = read_text(path, MOST_TOML)
        file = parse_toml(text)
        if "game" in file.values:
            edition = file.read("game", lambda name: edition_files(str(name))).read(text)
        else:
            edition = edition_files().read(text)
        report_passed_over(file.title, path)
        return edition


def edition_files(name: str | None = None) -> Editions[Any]:
    """How a game's editions are read and written. The built-in game that has any needs no name."""
    for game in map(find_game, BUILT_IN if name is None else [name]):
        if game.editions:
            return game.editions
    raise InvalidInput(f"{game.title} has no editions")


def edition_files_of(edition: object) -> Editions[Any]:
    return edition_files(next(x.name for x in DECLARED.values() if x.edition_type is type(edition)))


def all_rules(game: str | AnyGame | None = None) -> tuple[Rule, ...]:
    """Every rule and ruling of one game, or of all. A variant's end with its house rules."""
    if isinstance(game, Game):
        house, rules = game.house_rules, all_rules(game.name)
        return (*(x for x in rules if x.id not in house.replaced), *house.rules) if house else rules
    games = all_games() if game is None else (find_game(game),)
    return tuple(rule for each in games for rule in REGISTRY.values() if rule.game == each.name)


def find_rule(id: str, game: AnyGame | None = None) -> Rule:
    """The rule with this id. In a variant `game`, a replaced rule's id gives its replacement."""
    expect(id, str, "a rule's id")
    rules = {rule.id: rule for rule in all_rules(game or game_in(id))}
    rules |= game.house_rules.replaced if game and game.house_rules else {}
    if folded(id) not in rules:
        raise InvalidInput(f"there is no rule {quoted(id)}{did_you_mean(id, rules)}")
    return rules[folded(id)]
