"""Choosing questions from played games: one is kept if it shows something not yet seen enough."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from rulespec.core.bounds import classes_of
from rulespec.core.options import changed_options
from rulespec.core.tracing import Call
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.protocol.messages import Question
from rulespec.porting.vectors.near_misses import NearMisses
from rulespec.porting.vectors.stored import Probe, StoredGame, probe_at
from rulespec.porting.vectors.traces import deep_trace, facts, failed_checks, gist
from rulespec.porting.vectors.vector import kind_of, one_of_each_kind
from rulespec.records import Record

Feature = tuple[Any, ...]
"""Something that a question shows. Its first item is how many questions should show it."""

_PERFT_POSITIONS, _PERFT_LINES = 150, 20_000


class Miner:
    def __init__(self, codec: Codec, random: Random) -> None:
        self.codec, self.game, self.random = codec, codec.game, random
        self.seen: Counter[Feature] = Counter()
        self.near_misses = NearMisses(codec, random)

    def mine(self, record: Record, probes: Iterable[Probe] | None = None) -> StoredGame:
        """Those of the probes, or of many along the whole game, that show something new."""
        states = list(record.states())
        probes = self._candidates(record, states) if probes is None else probes
        kept = [each for each in probes if self.is_new(probe_at(self.codec, record, states, each))]
        return StoredGame(record, tuple(kept))

    def is_new(self, question: Question) -> bool:
        features: set[Feature] = {(*each, question.op) for each in self._features(question)}
        if all(self.seen[each] >= each[0] for each in features):
            return False
        self.seen.update(features)
        return True

    def _candidates(self, record: Record, states: list[Any]) -> Iterator[Probe]:
        random, end = self.random, len(record.moves)
        yield 0, "start", None
        # In any order, so that openings do not use up every quota.
        for step in random.sample(range(end + 1), end + 1):
            state = states[step]
            legal = sorted(self.game.legal_moves(state), key=str)
            random.shuffle(legal)
            kinds = one_of_each_kind(legal)
            moves = [*record.moves[step : step + 1], *random.sample(kinds, min(2, len(kinds)))]
            moves += self.near_misses.around(state, kinds, 8)
            yield from ((step, "apply", move) for move in dict.fromkeys(moves))
            if step == end or random.random() < 0.2:
                yield step, "legal", None
                yield step, "view", random.randrange(self.game.player_count(state))
                yield step, "outcome", None
        step = random.randrange(end + 1)
        if (depth := self._depth(states[step])) > 1:
            yield step, "perft", depth
        yield end, "play", None

    def _depth(self, state: Any) -> int:
        """The deepest count that stays quick, even for a slow port."""
        level, visited = [state], 0
        for depth in range(1, 6):
            moves = [(each, move) for each in level for move in self.game.legal_moves(each)]
            if not moves or len(moves) > _PERFT_LINES:
                return depth - 1
            visited += len(moves)
            if visited > _PERFT_POSITIONS:
                return depth
            level = [self.game.apply(each, move) for each, move in moves]
        return 5

    def _features(self, question: Question) -> Iterator[Feature]:
        game, position, op = self.game, question.position, question.op
        edition = getattr(position and game.edition_of(position), "name", None)
        options = changed_options(game.options_of(position)).items() if position else ()
        seats = game.player_count(position) if position else 0
        for each in (seats, edition, *options):
            yield 2, each
        if op in ("legal", "perft", "play"):
            yield from self._of_many_moves(question)
            return
        run = deep_trace(game, question.answer)
        calls: list[tuple[Any, Call]] = [(None, call) for call in run.calls]
        if op == "apply":
            move = question.given["move"]
            refused = tuple(run.result.get("refused", ()))
            if len(refused) > 1:
                yield 1, refused[:2]
                return
            sort = classes_of(move)
            yield 3, refused, sort
            yield 1, refused, sort, edition
            if refused:
                yield from ((1, refused, option) for option in options)
                calls = [(refused, call) for call in failed_checks(run.calls, set(refused))]
            else:
                yield from ((1, sort, word) for word in str(move).split())
        elif op == "series" and "series" in run.result:
            yield 4, len(run.result["series"].winners)
        for parent, call in calls:
            yield from self._of_call(parent, call, dict(options), edition)

    def _of_many_moves(self, question: Question) -> Iterator[Feature]:
        if question.op == "play":
            yield 24, "a whole game"
            return
        legal = self.game.legal_moves(question.position)
        if question.op == "perft":
            yield 6, question.given["depth"]
            return
        yield 4, len(legal).bit_length()
        yield 4, "to move", len(self.game.to_move(question.position))
        yield from ((3, kind_of(move)) for move in legal)

    def _of_call(
        self, parent: Any, call: Call, options: dict[str, str], edition: str | None
    ) -> Iterator[Feature]:
        name, result = call.function.__name__, gist(call.result)
        yield 2, parent, name, result
        yield (
            1,
            name,
            result,
            tuple(sorted({(c.function.__name__, str(gist(c.result))) for c in call.calls})),
        )
        found = facts(call, self.game)
        yield from ((1, name, result, fact) for fact in found)
        if len(found) <= 2:
            yield 1, name, result, tuple(found)
        for rule in call.rules:
            yield 6, rule.id, result
            yield 1, rule.id, result, edition
            if rule.option in options:
                yield 4, rule.id, result, options[rule.option]
                yield 1, rule.id, result, options[rule.option], tuple(found)
        for inner in call.calls:
            yield from self._of_call(name, inner, options, edition)
