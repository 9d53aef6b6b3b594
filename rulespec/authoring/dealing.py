"""The set-ups that a game gets from its types, and the checks on what comes from outside."""

from random import Random
from typing import Any

import attrs

from rulespec.contract.game import AnyGame
from rulespec.contract.play import random_options
from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    PerSeat,
    RecordShape,
    Shape,
    TableSize,
    TupleShape,
    UnionShape,
    expect,
    shape_of,
)
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import as_shape
from rulespec.core.invariants import insist
from rulespec.core.rules import cite, refuse_input
from rulespec.core.validation import shuffler
from rulespec.core.words import did_you_mean

MOST_DRAWS = 10_000
"""Set-ups drawn at random, before giving up on one that the rules accept."""


def new_setup(
    game: AnyGame,
    players: int | None = None,
    *,
    seed: int | None = None,
    options: Any = None,
    **given: Any,
) -> Any:
    """A field is as given, else as its default, else left to chance."""
    return drawn_setup(game, shuffler(seed), MOST_DRAWS, players, given | {"options": options})


def drawn_setup(game: AnyGame, random: Random, draws: int, players: Any, given: Any) -> Any:
    shape, options = shape_of(game.setup_type), given.pop("options")
    assert isinstance(shape, RecordShape)
    for name in given.keys() - shape.fields.keys():
        hint = did_you_mean(name, shape.fields)
        raise InvalidInput(f"a set-up of {game.title} has no {name!r}{hint}")
    given = {name: as_shape(_as_tuples(x), shape.fields[name]) for name, x in given.items()}
    asked = _table_size(game, shape, players, given)
    options = game.options_type() if options is None else options
    expect(options, game.options_type, "options")
    for name, each in shape.fields.items():
        if each is shape_of(game.options_type):
            given.setdefault(name, options)
        elif type(getattr(each, "bounds", None)) is TableSize:
            given.setdefault(name, asked)
    by_chance = [name for name in chance_fields(game.setup_type) if name not in given]

    if by_chance and game.dealing.shuffle:
        setup = attrs.evolve(game.dealing.shuffle(random, asked), **given)
    else:
        against = game.rules.against_setup or (lambda setup: ())
        for _ in range(draws):
            drawn = {name: _draw(shape.fields[name], random, asked) for name in by_chance}
            setup = game.setup_type(**given, **drawn)
            expect(setup, game.setup_type, "setup")
            if not (by_chance and against(setup)):
                break
        else:
            last = cite(against(setup))[0]
            raise InvalidInput(
                f"{last.refusal} [{last.id}], and no other of {draws:,} set-ups drawn at "
                "random would do; if valid ones are that rare, the game needs Dealing(shuffle=...)",
                rule=last.id,
            )
    game.dealing.check_setup(setup)
    if game.player_count(setup) != asked:
        raise InvalidInput(f"the set-up is for {game.player_count(setup)} players, not {asked}")
    return setup


def chance_fields(setup_type: type) -> list[str]:
    return [each.name for each in attrs.fields(setup_type) if each.default is attrs.NOTHING]


def _table_size(game: AnyGame, shape: RecordShape, players: Any, given: dict[str, Any]) -> int:
    """As asked, else as the given fields imply, else the fewest."""
    for name, value in given.items() if players is None else ():
        field = shape.fields[name]
        if isinstance(field, TupleShape) and type(field.length) is PerSeat:
            players = len(value) if isinstance(value, tuple) else players
        elif isinstance(field, IntShape) and type(field.bounds) is TableSize:
            players = value
    if players is None:
        return game.players[0]
    expect(players, int, "players")
    if players not in game.players:
        allowed = Between(game.players[0], game.players[-1])
        raise InvalidInput(f"{game.title} is for {allowed} players, not {players}")
    return int(players)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value


def _draw(shape: Shape, random: Random, players: int) -> Any:
    match shape:
        case OneOf():
            return random.choice(shape.values)
        case IntShape(Between(int(low), int(high))):
            return random.randint(low, high)
        case TupleShape(item, Between(int(low), int(high))):
            length = players if type(shape.length) is PerSeat else random.randint(low, high)
            return tuple(_draw(item, random, players) for _ in range(length))
        case RecordShape():
            return shape.cls(**{n: _draw(x, random, players) for n, x in shape.fields.items()})
        case UnionShape():
            return _draw(random.choice(shape.options), random, players)
    raise InvalidInput("only what has bounds can be left to chance")


def check_setup(game: AnyGame, setup: Any) -> None:
    # Bounds come first, so that the author's checks can rely on them.
    expect(setup, game.setup_type, "setup")
    if game.rules.against_setup:
        refuse_input(game.rules.against_setup(setup))


def varied_setup(
    game: AnyGame, random: Random, *, players: int | None = None, options: Any = None, **more: Any
) -> Any:
    return game.new_setup(
        players or random.choice(game.players),
        options=options or random_options(game.options_type, random),
        seed=random.getrandbits(32),
        **more,
    )


def check_state(game: AnyGame, state: Any) -> None:
    expect(state, game.state_type, "state")
    if game.rules.invariant:
        insist(game.rules.invariant, "state", state)
