"""Fresh games against the port, and shrinking the first disagreement."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from attrs import evolve

from rulespec.contract.play import LONGEST_SAMPLE, playout, while_playable
from rulespec.core.errors import InvalidInput
from rulespec.core.options import changed_options, make_options
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.conformance.client import Client, Failure, Verdict
from rulespec.porting.conformance.narrowing import narrowed
from rulespec.porting.protocol.abilities import Abilities
from rulespec.porting.protocol.messages import Question
from rulespec.porting.vectors.near_misses import NearMisses
from rulespec.porting.vectors.scripts import as_play
from rulespec.porting.vectors.stored import Probe, StoredGame, read_stored_game, stored_lines
from rulespec.porting.vectors.vector import Vector, one_of_each_kind
from rulespec.records import Record

_LOOKS, _STOPS = 0.3, 0.2
"""The share of moves that a view follows, and of positions in which other moves are tried."""
_STATES_TOO = 0.04
"""The share of a game's questions that a port that follows games is also asked on states."""


class RandomPlay:
    """Games within what the port declares, each seat with a policy of its own.

    Half are dealt afresh. The others leave a stored game just before one of its questions, since
    those are the rare positions, and chance alone would seldom come near them.
    """

    def __init__(self, codec: Codec, abilities: Abilities, seed: int) -> None:
        self.codec, self.abilities = codec, abilities
        self.ability = abilities.games[codec.game.name]
        self.random = Random(f"{codec.game.name} {seed}")
        self.near_misses = NearMisses(codec, self.random)
        self.moves = 0
        is_standard = not codec.game.house_rules and set(codec.editions) <= {codec.porting.edition}
        self.stored = [line for line in stored_lines(codec) if is_standard and "moves" in line]

    def questions(self) -> list[Question]:
        """Those of one more game that the port can be asked."""
        if not (self.ability.players and all(self.ability.options.values())):
            return []
        codec, game, random = self.codec, self.codec.game, self.random
        opening = self._opening()
        moves, states = list(opening.moves), list(opening.states())
        policies = random.choices([*game.policies.values()], k=game.player_count(opening.setup))
        if random.random() < 0.5:
            policies = policies[:1] * len(policies)

        def policy(state: Any, legal: Sequence[Any], random: Random) -> Any:
            return policies[legal[0].seat](state, legal, random)

        rest = playout(game, states[-1], policy, random, LONGEST_SAMPLE)
        for move, state in while_playable(rest):
            moves.append(move)
            states.append(state)
        self.moves += len(moves)
        record = Record(opening.setup, tuple(moves), game=game)
        probes = list(self._probes(moves, states, len(opening.moves)))
        asked: list[Question] = []
        if "follow" in self.ability.operations:
            asked += as_play(codec, StoredGame(record, tuple(probes)), states)
            probes = [each for each in probes if random.random() < _STATES_TOO]
        asked += StoredGame(record, tuple(probes)).questions(codec, states)
        return [each for each in asked if not self.abilities.lack(each)]

    def _opening(self) -> Record:
        codec, game, random = self.codec, self.codec.game, self.random
        if self.stored and random.random() < 0.5:
            case = read_stored_game(codec, random.choice(self.stored))
            if not self.ability.lack_for(codec, case.record.setup):
                back = random.randint(0, 2 * game.player_count(case.record.setup))
                played = max(0, random.choice(case.probes)[0] - back)
                return Record(case.record.setup, case.record.moves[:played], game=game)
        chosen = {name: random.choice(values) for name, values in self.ability.options.items()}
        setup = game.dealing.varied_setup(
            random,
            players=random.choice(self.ability.players),
            options=make_options(game.options_type, chosen),
            **({"edition": codec.editions[-1]} if codec.editions else {}),
        )
        return Record(setup, game=game)

    def _probes(self, moves: list[Any], states: list[Any], first: int) -> Iterator[Probe]:
        game, random, end = self.codec.game, self.random, len(moves)
        if first == 0:
            yield 0, "start", None
        for played in range(first, end + 1):
            # The first moves are near a rare position, and the last are where games are decided.
            is_telling = played >= end - 2 or (first and played < first + 4)
            if played < end and (is_telling or random.random() < _LOOKS):
                yield played, "apply", moves[played]
            if is_telling or random.random() < _STOPS:
                state = states[played]
                legal = list(game.legal_moves(state))
                kinds = one_of_each_kind(random.sample(legal, min(len(legal), 20)))
                tried = random.sample(kinds, min(2, len(kinds)))
                tried += self.near_misses.around(state, kinds, 2)
                yield played, "legal", None
                yield from ((played, "apply", move) for move in tried)
        yield random.randint(first, end), "view", random.randrange(game.player_count(states[0]))
        yield end, "outcome", None
        yield end, "play", None


def shrink(client: Client, verdict: Verdict, source: str) -> Failure:
    """The smallest vector that goes wrong in the same way.

    For a port that loads states, that is one step from a position with nothing more to take away.
    """
    failure = narrowed(client, verdict)
    small = next(client.failures([failure.cause.question]), None)
    if small is None:
        kept = failure.played or verdict
        kept = evolve(kept, vector=Vector(kept.question, (source,)))
        return Failure(kept, failure.cause, failure.played and kept)
    while smaller := next(
        (each for each in client.failures(_simpler(small.question)) if _way(each) == _way(small)),
        None,
    ):
        small = smaller
    small = evolve(small, vector=Vector(small.question, (source,)))
    return Failure(small, small)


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
