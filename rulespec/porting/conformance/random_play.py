"""Fresh games against the port, and shrinking the first disagreement."""

from collections.abc import Iterator
from random import Random
from typing import Any

from rulespec.contract.play import playout, while_playable
from rulespec.core.errors import InvalidInput
from rulespec.core.options import changed_options, make_options
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.conformance.client import Client, Verdict
from rulespec.porting.protocol.abilities import Ability
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.vectors.near_misses import NearMisses


class RandomPlay:
    """Games within what the port declares, biased by the game's own policies and deals."""

    def __init__(self, codec: Codec, ability: Ability, seed: int) -> None:
        self.codec, self.ability = codec, ability
        self.random = Random(f"{codec.game.name} {seed}")
        self.near_misses = NearMisses(codec, self.random)

    def questions(self) -> Iterator[Question]:
        """Those of one more game, in the order of play."""
        codec, game, random = self.codec, self.codec.game, self.random
        if not (self.ability.players and all(self.ability.options.values())):
            return
        chosen = {name: random.choice(values) for name, values in self.ability.options.items()}
        setup = game.dealing.varied_setup(
            random,
            players=random.choice(self.ability.players),
            options=make_options(game.options_type, chosen),
            **({"edition": codec.editions[-1]} if codec.editions else {}),
        )
        yield ask(codec, "start", setup=setup)
        state, moves = game.start(setup), []
        policy = random.choice([*game.policies.values()])
        for move, after in while_playable(playout(game, state, policy, random)):
            yield ask(codec, "apply", state=state, move=move)
            if random.random() < 0.5:
                yield from self._about(state)
            state = after
            moves.append(move)
        yield from self._about(state)
        yield ask(codec, "outcome", state=state)
        yield ask(codec, "play", setup=setup, moves=moves)

    def _about(self, state: Any) -> Iterator[Question]:
        codec = self.codec
        yield ask(codec, "legal", state=state)
        for move in self.near_misses.around(state, codec.game.legal_moves(state), 1):
            yield ask(codec, "apply", state=state, move=move)
        if self.random.random() < 0.3:
            seat = self.random.randrange(codec.game.player_count(state))
            yield ask(codec, "view", state=state, seat=seat)


def shrink(client: Client, verdict: Verdict) -> Verdict:
    """One step, from a position with nothing more to take away, that goes wrong the same way."""
    verdict = client.cause(verdict)
    while True:
        tried = client.failures(_simpler(verdict.question))
        smaller = next((each for each in tried if _way(each) == _way(verdict)), None)
        if smaller is None:
            return verdict
        verdict = smaller


def _way(verdict: Verdict) -> tuple[Any, ...]:
    wrong = verdict.wrong
    assert wrong is not None
    steps = wrong.differences[0].path if wrong.differences else ()
    return wrong.kind, wrong.cited, [step for step in steps if step.startswith(".")]


def _simpler(question: Question) -> Iterator[Question]:
    codec, game, state = question.codec, question.codec.game, question.given.get("state")
    if state is None:
        return
    options, players = game.options_of(state), game.player_count(state)
    chosen = changed_options(options)
    plainer = [
        game.with_options(state, make_options(game.options_type, dict(others)))
        for others in (chosen.items() - {option} for option in chosen.items())
    ]
    for simpler in (*codec.porting.simpler(state), *plainer):
        try:
            game.check_state(simpler)
        except InvalidInput:
            continue
        if question.given.get("seat", 0) < game.player_count(simpler):
            yield question.but(state=simpler)
        if game.player_count(simpler) < players:
            yield from _reseated(question.but(state=simpler), players)


def _reseated(question: Question, players: int) -> Iterator[Question]:
    """With a player gone, those after them sit one seat earlier."""
    if question.given.get("seat"):
        yield question.but(seat=question.given["seat"] - 1)
    if "move" in question.given:
        for gone in range(1, players):
            names = {f"P{seat + 1}": f"P{seat}" for seat in range(gone, players)}
            words = [names.get(word, word) for word in str(question.given["move"]).split()]
            yield question.but(move=question.codec.game.read_move(" ".join(words)))
