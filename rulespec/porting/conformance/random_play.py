"""Fresh games against the port, and shrinking the first disagreement."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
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

_LOOKS, _STOPS = 0.25, 0.12
"""The share of moves that a view follows, and of usual positions in which other moves are tried."""
_RARE = 0.03
"""Other moves are always tried if fewer positions than this offer the same classes of move."""
_VARIATIONS, _FIDELITY = 0.6, 0.8
"""The share of games that vary a stored one, and of their later moves that keep to it."""
_STATES_TOO = 0.03
"""The share of a game's questions that a port that follows games is also asked on states."""


class RandomPlay:
    """Games within what the port declares, in which each seat mixes the game's policies.

    Some are dealt afresh. The others stray from a stored game shortly before one of its questions,
    since those are the rare positions, and chance alone would seldom come near them.
    """

    def __init__(self, codec: Codec, abilities: Abilities, seed: int) -> None:
        self.codec, self.abilities = codec, abilities
        self.ability = abilities.games[codec.game.name]
        self.random = Random(f"{codec.game.name} {seed}")
        self.near_misses = NearMisses(codec, self.random)
        self.moves = 0
        self._offered: Counter[frozenset[type]] = Counter()
        is_standard = not codec.game.house_rules and set(codec.editions) <= {codec.porting.edition}
        self._stored = [line for line in stored_lines(codec) if is_standard and "moves" in line]

    def questions(self) -> list[Question]:
        """Those of one more game that the port can be asked."""
        if not (self.ability.players and all(self.ability.options.values())):
            return []
        codec, game, random = self.codec, self.codec.game, self.random
        setup, opening, plan = self._variation() or (self._deal(), (), [])
        moves: list[Any] = []
        states = [game.start(setup)]
        for move in takewhile(lambda move: game.is_legal(states[-1], move), opening):
            moves.append(move)
            states.append(game.apply(states[-1], move))
        probes = self._play_on(moves, states, plan)
        self.moves += len(moves)
        record = Record(setup, tuple(moves), game=game)
        asked: list[Question] = []
        if "follow" in self.ability.operations:
            asked += as_play(codec, StoredGame(record, tuple(probes)), states)
            probes = [each for each in probes if random.random() < _STATES_TOO]
        asked += StoredGame(record, tuple(probes)).questions(codec, states)
        return [each for each in asked if not self.abilities.lack(each)]

    def _options(self) -> Any:
        chosen = {name: self.random.choice(each) for name, each in self.ability.options.items()}
        return make_options(self.codec.game.options_type, chosen)

    def _deal(self) -> Any:
        return self.codec.game.dealing.varied_setup(
            self.random,
            players=self.random.choice(self.ability.players),
            options=self._options(),
            **({"edition": self.codec.editions[-1]} if self.codec.editions else {}),
        )

    def _variation(self) -> tuple[Any, Sequence[Any], list[Any]] | None:
        """A stored game's set-up, the moves to open with, and those to play later if they fit."""
        codec, game, random = self.codec, self.codec.game, self.random
        if not self._stored or random.random() > _VARIATIONS:
            return None
        case = read_stored_game(codec, random.choice(self._stored))
        setup, moves = case.record.setup, case.record.moves
        if self.ability.lack_for(codec, setup) or random.random() < 0.3:
            setup = game.with_options(setup, self._options())
        played, _, more = random.choice(case.unfolded().probes)
        asked = [] if isinstance(more, int | None) else [more]
        stray = max(0, played - random.randint(0, 2 * game.player_count(setup)))
        plan = [*moves[stray:played], *asked, *moves[played:]]
        return None if self.ability.lack_for(codec, setup) else (setup, moves[:stray], plan)

    def _play_on(self, moves: list[Any], states: list[Any], plan: list[Any]) -> list[Probe]:
        """Add to the moves and the states until the game ends. Returns what to ask on the way."""
        game, random, first = self.codec.game, self.random, len(moves)
        players = game.player_count(states[0])
        mixes = [random.choices([*game.policies.values()], k=2) for _ in range(players)]
        rare = set(range(first, first + 2 * players + 1) if plan else ())

        def policy(state: Any, legal: Sequence[Any], random: Random) -> Any:
            self._offered[classes := frozenset(map(type, legal))] += 1
            if self._offered[classes] < _RARE * self._offered.total():
                rare.add(len(moves))
            planned = next((move for move in plan[: 2 * players] if move in legal), None)
            if planned is not None and random.random() < _FIDELITY:
                plan.remove(planned)
                return planned
            return random.choice(mixes[legal[0].seat])(state, legal, random)

        for move, state in while_playable(
            playout(game, states[-1], policy, random, LONGEST_SAMPLE)
        ):
            moves.append(move)
            states.append(state)
        end = len(moves)
        probes: list[Probe] = [] if first else [(0, "start", None)]
        for played in range(first, end + 1):
            is_telling = played in rare or played >= end - 2
            if played < end and (is_telling or random.random() < _LOOKS):
                probes.append((played, "apply", moves[played]))
            if is_telling or random.random() < _STOPS:
                probes.append((played, "legal", None))
                probes += [(played, "apply", move) for move in self._others(states[played])]
        seen = random.randint(first, end), "view", random.randrange(players)
        return [*probes, seen, (end, "outcome", None), (end, "play", None)]

    def _others(self, state: Any) -> list[Any]:
        """Legal moves of several kinds, and moves that are nearly legal."""
        legal = list(self.codec.game.legal_moves(state))
        kinds = one_of_each_kind(self.random.sample(legal, min(len(legal), 20)))
        tried = self.random.sample(kinds, min(2, len(kinds)))
        return tried + self.near_misses.around(state, kinds, 2)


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
