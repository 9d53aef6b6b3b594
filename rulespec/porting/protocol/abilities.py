"""What a port says it can do, and so which questions it is spared."""

from typing import Any

from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.options import chosen_options, option_values
from rulespec.core.words import folded
from rulespec.games import all_games, game_names
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import FORMAT, Codec, codec_named, codec_of, expect_format
from rulespec.porting.codec.json_values import at
from rulespec.porting.protocol.messages import Question
from rulespec.porting.protocol.operations import operations_of

HELLO = {"op": "hello", "format": FORMAT}


@frozen
class Ability:
    """What a port has of one game. `editions` is None if it takes any."""

    operations: tuple[str, ...]
    options: dict[str, tuple[str, ...]]
    players: tuple[int, ...]
    editions: tuple[str, ...] | None

    def takes(self, edition: Any) -> bool:
        return self.editions is None or folded(edition.name) in self.editions

    def has_a_copy(self, edition: Any, built_in: Any) -> bool:
        """Playing any edition that it is handed does not mean knowing each by its name."""
        return edition == built_in if self.editions is None else self.takes(edition)


@frozen
class Abilities:
    name: str
    games: dict[str, Ability]

    def lack(self, question: Question) -> str | None:
        """What the port lacks to be asked this, if anything."""
        game, position = question.codec.game, question.position
        ability = self.games.get(game.name)
        if ability is None:
            return f"the game {game.name}"
        if question.op not in ability.operations:
            return f"the operation {question.op} of {game.name}"
        if position is not None:
            for name, value in chosen_options(position.options).items():
                if value not in ability.options[name]:
                    return f"the option {name}: {value}"
            if game.edition_type is not None and not ability.takes(position.edition):
                if position.edition in question.codec.editions:
                    return f"the edition {position.edition.name} of {game.name}"
                return f"other editions of {game.name}"
        elif question.op == "edition":
            edition = question.answer()["edition"]
            if not ability.has_a_copy(edition, question.codec.porting.edition):
                return f"its own copy of the edition {edition.name} of {game.name}"
        for players in _table_sizes(question):
            # A table that no game allows is a refusal, which any port can be asked for.
            if players in game.players and players not in ability.players:
                return f"{game.name} for {players} players"
        return None


def _table_sizes(question: Question) -> list[int]:
    if "setup" in question.given:
        return [len(question.given["setup"].shuffles)]
    if "state" in question.given:
        return [len(question.given["state"].players)]
    return [len(outcome.scores) for outcome in question.given.get("outcomes", ())]


def everything() -> dict[str, Any]:
    """The reference's answer to `hello`."""
    games: dict[str, Any] = {}
    for game in all_games():
        games[game.name] = {
            "operations": operations_of(codec_of(game)),
            "options": {name: list(v) for name, v in option_values(game.options_type).items()},
            "players": list(game.players),
        } | ({"editions": "any"} if game.edition_type else {})
    return {"format": FORMAT, "name": "rulespec", "games": games}


def read_abilities(answer: Any) -> Abilities:
    """A port's answer to `hello`."""
    expect_format(answer)
    found = at("it", json_values.members, answer, ("format", "games"), ("format", "games", "name"))
    games = at("games", json_values.members, found["games"], (), game_names())
    return Abilities(
        " ".join(at("name", json_values.text, found.get("name", "")).split())[:100] or "the port",
        {name: _ability(codec_named(name), data, f"games.{name}") for name, data in games.items()},
    )


def _ability(codec: Codec, data: Any, path: str) -> Ability:
    game, values = codec.game, option_values(codec.game.options_type)
    keys = ("operations", "options", "players", "editions")
    found = at(path, json_values.members, data, keys[:1], keys)
    options = at(f"{path}.options", json_values.members, found.get("options") or {}, (), values)
    players = at(f"{path}.players", json_values.items, found.get("players", list(game.players)))
    counts = tuple(at(f"{path}.players", json_values.whole, count) for count in players)
    if not set(counts) <= set(game.players):
        raise InvalidInput(f"{path}.players must be among {list(game.players)}")
    editions = found.get("editions", [each.name for each in codec.editions])
    return Ability(
        operations=_words(f"{path}.operations", found["operations"], operations_of(codec)),
        options={
            name: _words(f"{path}.options.{name}", options.get(name, [known[0]]), list(known))
            for name, known in values.items()
        },
        players=counts,
        editions=None if editions == "any" else _names(f"{path}.editions", editions),
    )


def _words(path: str, data: Any, known: list[str]) -> tuple[str, ...]:
    words = {each: each for each in known}
    return tuple(
        at(path, json_values.word, each, words) for each in at(path, json_values.items, data)
    )


def _names(path: str, data: Any) -> tuple[str, ...]:
    return tuple(
        folded(at(path, json_values.text, each)) for each in at(path, json_values.items, data)
    )
