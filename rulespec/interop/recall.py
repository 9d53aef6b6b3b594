"""A game so far, what each seat remembers of it, and other games that it would remember alike."""

from hashlib import blake2b
from random import Random
from typing import Any

from attrs import field, frozen

from rulespec.contract.game import AnyGame
from rulespec.interop.setting import Setting

_TRIES_A_DEAL = 30


@frozen(eq=False)
class History:
    """It never changes, so copies of an OpenSpiel state share it."""

    steps: tuple[tuple[Any, Any], ...]
    """Each move with the position after it. The first position has None for a move."""
    is_from_the_deal: bool = True
    _digests: dict[int, tuple[int, str]] = field(factory=dict)
    """By seat, how many steps have been digested, and their digest. Play alone needs none."""

    def __deepcopy__(self, memo: object) -> "History":
        return self

    @property
    def state(self) -> Any:
        return self.steps[-1][1]

    def then(self, move: Any, state: Any) -> "History":
        return History((*self.steps, (move, state)), self.is_from_the_deal, dict(self._digests))

    def seen(self, game: AnyGame, seat: int, first: int = 0) -> list[tuple[Any, Any, Any]]:
        """For each step: who moved, the move if it was this seat's, and the seat's view after."""
        return [
            (move and move.seat, move if move and move.seat == seat else None, game.view(at, seat))
            for move, at in self.steps[first:]
        ]

    def digest(self, game: AnyGame, seat: int) -> str:
        """Of all that the seat has seen and done, in order."""
        done, digest = self._digests.get(seat, (0, ""))
        for step in self.seen(game, seat, done):
            digest = digest_of((digest, step), game.edition_type)
        self._digests[seat] = len(self.steps), digest
        return digest

    def resampled(self, game: AnyGame, seat: int, random: Random) -> "History":
        """It starts at a position that fits the seat's view. Only that seat remembers the past."""
        state = game.fitting(game.view(self.state, seat), seat, random)
        return History(((None, state),), False, {seat: (1, self.digest(game, seat))})

    def replayed(self, setting: Setting, seat: int, random: Random) -> tuple[int, list[Any]] | None:
        """In a small game, the index of a deal and moves from it that look the same to the seat."""
        if not (setting.deals and self.is_from_the_deal):
            return None
        game, setups = setting.game, list(setting.deals)
        (_, _, first), *later = self.seen(game, seat)
        chances = list(setting.deals.values())
        for _ in range(_TRIES_A_DEAL):
            for index in random.choices(range(len(setups)), chances, k=len(setups)):
                state = game.rules.deal(setups[index])
                if game.view(state, seat) == first:
                    moves = _moves_like(setting, state, seat, later, random)
                    if moves is not None:
                        return index, moves
        return None


def _moves_like(
    setting: Setting, state: Any, seat: int, seen: list[tuple[Any, Any, Any]], random: Random
) -> list[Any] | None:
    game, moves = setting.game, []
    for mover, own, view in seen:
        legal = game.list_moves(state, mover) if mover in setting.due(state) else ()
        steps = ((each, game.rules.resolve(state, each)) for each in legal if own in (None, each))
        if not (fitting := [step for step in steps if game.view(step[1], seat) == view]):
            return None
        move, state = random.choice(fitting)
        moves.append(move)
    return moves


def digest_of(value: Any, left_out: type | None = None) -> str:
    """The same in every process, and different for different values of a game's types."""

    def plain(part: Any) -> Any:
        if (kind := type(part)) is tuple:
            return [plain(each) for each in part]
        if kind is left_out:
            return None
        if (fields := getattr(kind, "__attrs_attrs__", None)) is not None:
            return [kind.__name__, *(plain(getattr(part, each.name)) for each in fields)]
        return part

    return blake2b(repr(plain(value)).encode(), digest_size=16).hexdigest()
