"""Moves that are nearly legal. A move picked blindly is wrong in many ways and tests none."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

import attrs

from rulespec.core.bounds import fits
from rulespec.porting.codec.game_codec import Codec


class NearMisses:
    def __init__(self, codec: Codec, random: Random) -> None:
        self.codec, self.random = codec, random
        self._pools: dict[Any, dict[Any, list[Any]]] = {}
        self._fields: dict[type, dict[str, Any] | None] = {}

    def around(self, state: Any, legal: Sequence[Any], count: int) -> list[Any]:
        """Up to `count` illegal moves, each a legal one with a part changed or much like one."""
        game, pool = self.codec.game, self._pool(state)
        found = []
        for _ in range(count):
            model = self.random.choice(legal) if legal else None
            if model is not None and self.random.random() < 0.5:
                move = self._changed(model, pool)
            else:
                move = self._invented(self.random.choice(pool[None]), model, pool)
            # A part taken from another class of move may not fit this one.
            if move not in found and fits(move, game.move_type) and game.broken_rules(state, move):
                found.append(move)
        return found

    def _changed(self, phrase: Any, pool: dict[Any, list[Any]]) -> Any:
        name = self.random.choice(attrs.fields(type(phrase))).name
        part = getattr(phrase, name)
        if self._is_phrase(part) and attrs.fields(type(part)):
            return attrs.evolve(phrase, **{name: self._changed(part, pool)})
        return attrs.evolve(phrase, **{name: self.random.choice(pool[type(phrase), name])})

    def _invented(self, cls: type, model: Any, pool: dict[Any, list[Any]]) -> Any:
        parts = {}
        for field in attrs.fields(cls):
            part = self.random.choice(pool[cls, field.name])
            if isinstance(part, type):
                part = self._invented(part, None, pool)
            elif hasattr(model, field.name) and self.random.random() < 0.9:
                part = getattr(model, field.name)
            parts[field.name] = part
        return cls(**parts)

    def _is_phrase(self, part: Any) -> bool:
        return attrs.has(type(part)) and type(part) not in self.codec.porting.spellings

    def _pool(self, state: Any) -> dict[Any, list[Any]]:
        """For each field of each class of move, the words or classes that can fill it."""
        key = self.codec.game.player_count(state), self.codec.game.edition_of(state)
        if key not in self._pools:
            pool: dict[Any, dict[Any, None]] = defaultdict(dict)
            for move in self.codec.game.notation.expressible_moves(state):
                self._collect(None, move, pool)
            self._pools[key] = {slot: sorted(fills, key=str) for slot, fills in pool.items()}
        return self._pools[key]

    def _collect(self, slot: Any, part: Any, pool: dict[Any, Any]) -> None:
        if (cls := type(part)) not in self._fields:
            self._fields[cls] = attrs.fields_dict(cls) if self._is_phrase(part) else None
        names = self._fields[cls]
        pool[slot][part if names is None else cls] = None
        for name in names or ():
            self._collect((cls, name), getattr(part, name), pool)
