"""The third judge: the theorems alone, run by CPython on the stored games.

The games are replayed under the mutant, so every position is one that its rules can reach. What
the original does is used only to find the moments worth a look, and never to kill.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from random import Random
from typing import Any

from mutating.forks import HarnessError
from mutating.judges import load
from mutating.trial import Cases, Failure, Unloadable

MOST_GAMES = 60
"""A mutant survives once the theorems have passed on so many games that it changes."""

Answers = list[dict[Any, int]]
"""For each stored line, a hash of what the rules answer at each of its moments."""


@dataclass
class Moment:
    """A position or a move from it, with any set-up or series at hand.

    If the deal or a move `has_raised`, `well-formed` or `legal-moves-never-raise` is false.
    """

    answer: Any
    state: Any = None
    move: Any = None
    after: Any = None
    more: tuple[Any, ...] = ()
    has_raised: bool = False


class Stored:
    """One game's stored lines, played by the rules as they now are."""

    def __init__(self, name: str) -> None:
        from rulespec.games import find_game
        from rulespec.porting.codec.game_codec import codec_of
        from rulespec.porting.vectors.stored import stored_lines

        self.game = find_game(name)
        self.codec = codec_of(self.game)
        self.lines = stored_lines(self.codec)
        self.read_move = cache(self.game.read_move)

    def moments(self, index: int) -> Iterator[tuple[Any, Moment]]:
        line = self.lines[index]
        return self._series(line["series"]) if "series" in line else self._game(line)

    def _game(self, line: dict[str, Any]) -> Iterator[tuple[Any, Moment]]:
        from rulespec import InvalidInput

        game, setup = self.game, self.codec.read("setup", line["setup"])
        try:
            state = game.start(setup)
        except Exception as error:
            is_refused = isinstance(error, InvalidInput)
            yield "deal", Moment(str(error), more=(setup,), has_raised=not is_refused)
            return
        yield "deal", Moment(state, state, more=(setup,))
        for step, played in enumerate([*line.get("moves", ()), None]):
            asked = [(op, more) for at, op, more in line.get("ask", ()) if at == step]
            if asked or played is None:
                yield (step, "position"), Moment(self._seen(state), state, more=(setup,))
            for move in (more for op, more in asked if op == "apply"):
                yield (step, move), self._try(state, move)
            if played is None:
                return
            yield step, (moment := self._try(state, played))
            if (state := moment.after) is None:
                return

    def _seen(self, state: Any) -> Any:
        with suppress(Exception):
            views = (self.game.view(state, seat) for seat in range(len(state.players)))
            return self.game.to_move(state), self.game.outcome(state), *views
        return None

    def _try(self, state: Any, text: str) -> Moment:
        try:
            move = self.read_move(text)
        except Exception:  # No theorem is about the notation, so this kills nothing.
            return Moment(None, state)
        with suppress(Exception):
            if not self.game.is_legal(state, move):
                failed = self.game.rules.objections(state, move)
                return Moment(tuple(getattr(x, "__name__", "") for x in failed), state, move)
            if isinstance(after := self.game.apply(state, move), self.game.state_type):
                return Moment(after, state, move, after)
        return Moment(None, state, move, has_raised=True)

    def _series(self, games: list[int]) -> Iterator[tuple[Any, Moment]]:
        outcomes, standing = [], None
        # The last game is offered twice, since a series that is won must take no more.
        for index in [*games, games[-1]]:
            *_, (_, last) = self.moments(index)
            before, outcome = standing, None
            try:
                outcome = self.game.outcome(last.state)
                standing = self.game.series(outcomes := [*outcomes, outcome])
            except Exception:
                standing = None
            yield len(outcomes), Moment(standing, more=(before, outcome))


def _hash(moment: Moment) -> int:
    with suppress(TypeError):
        return hash(moment.answer)
    return 0


def answers(name: str) -> Answers:
    """From the unmutated rules, on which the theorems must pass. Forks share their hashes."""
    load(name)
    stored, found = Stored(name), []
    for index in range(len(stored.lines)):
        moments = dict(stored.moments(index))
        found.append({key: _hash(moment) for key, moment in moments.items()})
        if index % 4 == 0 and (broken := _breaches(stored, list(moments.values())[-2:])):
            raise HarnessError(f"{broken[0].theorem.name} fails unmutated on line {index + 1}")
    return found


def by_theorems(name: str, original: Answers, then: Callable[[Cases], Any]) -> Any:
    load(name)
    from rulespec.verify import catalogue

    try:
        catalogue(name)
    except Exception as error:
        raise Unloadable(f"the theorems of {name} cannot be imported: {error!r}") from None
    stored, looked_at = Stored(name), count()

    def passes(index: int) -> bool | Failure:
        moments = list(stored.moments(index))
        changed = [each for key, each in moments if _hash(each) != original[index].get(key)]
        if not changed or next(looked_at) >= MOST_GAMES:
            return True
        # The first changes are nearest to their cause, and the last has the outcome.
        chosen = changed[:3] + changed[3:][-1:]
        played = [each for key, each in moments if key == "deal" or isinstance(key, int)]
        breaches = _breaches(stored, chosen, played if "moves" in stored.lines[index] else [])
        if not breaches and not any(each.has_raised for each in changed):
            return True
        return _failure(breaches)

    def passes_unchanged() -> bool | Failure:
        """For a function that no stored game calls, such as one that turns a card."""
        (_, deal), *_ = stored.moments(0)
        breaches = _breaches(stored, [deal])
        return _failure(breaches) if breaches else True

    lines = {f"stored line {n + 1}": partial(passes, n) for n in range(len(stored.lines))}
    return then(lines | {"the first deal": passes_unchanged})


def _failure(breaches: list[Any]) -> Failure:
    return Failure(frozenset(each.theorem.name for each in breaches if each.error is None))


def _breaches(stored: Stored, moments: list[Moment], played: Any = ()) -> list[Any]:
    from attrs import evolve

    from rulespec.verify.search.arguments import AtHand
    from rulespec.verify.search.auditing import Audit, at_hand, proved

    random, theorems = Random(0), proved(stored.game)
    audit = Audit(theorems, lambda values, shapes: values.some(shapes, 300, 6, random))
    breaches = []
    for each in moments:
        if each.move:
            breaches += audit.move(each.state, each.move, each.after)
        if each.state:
            breaches += audit.position(each.after or each.state)
            breaches += audit.arguments(at_hand(each.state, each.move, each.after, *each.more))
        else:
            breaches += audit.arguments(AtHand(*each.more))
    if played and played[0].state:
        ghosts = Audit([evolve(each, also=()) for each in theorems if each.ghost])
        breaches += ghosts.start(played[0].state)
        for each in played[1:]:
            breaches += ghosts.step(each.state, each.move, each.after) if each.after else ()
    return breaches
