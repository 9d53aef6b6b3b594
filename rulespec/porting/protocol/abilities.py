"""What a port says it can do, and so which questions it is spared."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.options import chosen_options, option_values
from rulespec.core.words import folded
from rulespec.games import BUILT_IN, find_game, games_played, has_game
from rulespec.porting.codec.game_codec import FORMAT, Codec, codec_named, codec_of, expect_format
from rulespec.porting.codec.json_values import items, members, text, whole, word
from rulespec.porting.protocol.following import QUESTIONS
from rulespec.porting.protocol.messages import Question
from rulespec.porting.protocol.operations import operations_of
from rulespec.porting.protocol.structured import with_moves

HELLO = {"op": "hello", "format": FORMAT}
MOVE_FORMS = ("notation", "structured")


@frozen
class Ability:
    """What a port has of one game. `editions` is None if it takes any."""

    operations: tuple[str, ...]
    options: dict[str, tuple[str, ...]]
    players: tuple[int, ...]
    editions: tuple[str, ...] | None
    questions: tuple[str, ...] = QUESTIONS
    """Those that it answers while it follows a game."""
    moves: str = MOVE_FORMS[0]
    """The form in which it is sent moves."""

    @property
    def spared(self) -> list[str]:
        """The questions that are left out of the games that it follows."""
        return [op for op in QUESTIONS if op not in self.questions and "follow" in self.operations]

    def takes(self, edition: Any) -> bool:
        return self.editions is None or folded(edition.name) in self.editions

    def lack_for(self, codec: Codec, position: Any) -> str | None:
        """What the port lacks to be asked about this set-up or state, if anything."""
        game = codec.game
        for name, value in chosen_options(game.options_of(position)).items():
            if value not in self.options[name]:
                return f"the option {name}: {value}"
        edition = game.edition_of(position)
        if edition is not None and not self.takes(edition):
            if edition in codec.editions:
                return f"the edition {edition.name} of {game.name}"
            return f"other editions of {game.name}"
        return self.lack_for_table(game, game.player_count(position))

    def lack_for_table(self, game: AnyGame, players: int) -> str | None:
        # A table that no game allows is a refusal, which any port can be asked for.
        is_lacking = players in game.players and players not in self.players
        return f"{game.name} for {players} players" if is_lacking else None


@frozen
class Abilities:
    name: str
    games: dict[str, Ability]

    def as_sent(self, request: dict[str, Any]) -> dict[str, Any]:
        """A request with its moves in the form that the port asked for."""
        if self.games[request["game"]].moves == "structured":
            return with_moves(request, codec_named(request["game"]).structured)
        return request

    def lack(self, question: Question) -> str | None:
        """What the port lacks to be asked this, if anything."""
        game, position = question.codec.game, question.position
        ability = self.games.get(game.name)
        if ability is None:
            return f"the game {game.name}"
        if question.op not in ability.operations:
            return f"the operation {question.op} of {game.name}"
        if position is not None:
            return ability.lack_for(question.codec, position)
        if question.op == "edition":
            edition = question.answer()["edition"]
            # Playing any edition that it is handed does not mean knowing each by its name.
            is_built_in = edition == question.codec.porting.edition
            if not (is_built_in if ability.editions is None else ability.takes(edition)):
                return f"its own copy of the edition {edition.name} of {game.name}"
        sizes = [len(outcome.scores) for outcome in question.given.get("outcomes", ())]
        return next(filter(None, (ability.lack_for_table(game, each) for each in sizes)), None)


def everything() -> dict[str, Any]:
    """The reference's answer to `hello`."""
    games: dict[str, Any] = {}
    for game in games_played():
        games[game.name] = {
            "operations": operations_of(codec_of(game)),
            "options": {name: list(v) for name, v in option_values(game.options_type).items()},
            "players": list(game.players),
        } | ({"editions": "any"} if game.edition_type else {})
    return {"format": FORMAT, "name": "rulespec", "games": games}


def read_abilities(answer: Any) -> Abilities:
    """A port's answer to `hello`."""
    expect_format(answer)
    found = members(answer, "it", ("format", "games", "name"), ("format", "games"))
    # Only the games that the port names are looked for, so that no other plug-in is loaded.
    named = found["games"] if isinstance(found["games"], dict) else ()
    games = members(found["games"], "games", sorted({*BUILT_IN, *filter(has_game, named)}))
    name = " ".join(text(found.get("name", ""), "name").split())[:100] or "the port"
    return Abilities(name, {game: _ability(game, data) for game, data in games.items()})


def _ability(name: str, data: Any) -> Ability:
    codec, path = codec_of(find_game(name)), f"games.{name}"
    game, values = codec.game, option_values(codec.game.options_type)
    keys = ("operations", "options", "players", "editions", "questions", "moves")
    found = members(data, path, keys, ["operations"])
    options = members(found.get("options") or {}, f"{path}.options", values)
    players = items(found.get("players", list(game.players)), f"{path}.players")
    counts = tuple(whole(*each) for each in players)
    if not set(counts) <= set(game.players):
        raise InvalidInput(f"{path}.players must be among {list(game.players)}")
    editions = found.get("editions", [each.name for each in codec.editions])
    names = [] if editions == "any" else items(editions, f"{path}.editions")
    return Ability(
        operations=_words(found["operations"], f"{path}.operations", operations_of(codec)),
        options={
            name: _words(options.get(name, [known[0]]), f"{path}.options.{name}", known)
            for name, known in values.items()
        },
        players=counts,
        editions=None if editions == "any" else tuple(folded(text(*each)) for each in names),
        questions=_words(found.get("questions", [*QUESTIONS]), f"{path}.questions", QUESTIONS),
        moves=word(found.get("moves", MOVE_FORMS[0]), f"{path}.moves", MOVE_FORMS),
    )


def _words(data: Any, path: str, known: Sequence[str]) -> tuple[str, ...]:
    return tuple(word(each, path, known) for each, _ in items(data, path))
