"""The position that fits a view, for a game that does not say how to make one.

Games are played at random until one gives the view. Where that is rare, the parts that the view
shows are laid over a position from such a game, and any card that is then there too often is
drawn again.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from random import Random
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.contract.play import playout, while_playable
from rulespec.core.bounds import (
    PerSeat,
    RecordShape,
    Shape,
    TupleShape,
    UnionShape,
    has_shape,
    shape_of,
    stated_table_size,
)
from rulespec.core.errors import InvalidInput
from rulespec.core.paths import Path, part_at, with_part

MOST_POSITIONS = 20_000
"""Those tried, before giving up on one that gives the view."""
_PATIENCE = 500
"""Those tried before one will do that play may not reach."""
_STUDIED = 1_000


def sample(game: AnyGame, view: Any, seat: int, random: Random) -> Any:
    if not game.has_secrets:
        return view
    fixed = {"options": game.options_of(view), **game.with_edition(game.edition_of(view))}
    sizes = [size] if (size := stated_table_size(view)) else [x for x in game.players if x > seat]
    best, least = None, None
    for tried, state in enumerate(islice(_positions(game, sizes, random, fixed), MOST_POSITIONS)):
        if game.seen_by(state, seat) == view:
            return state
        copies, most = _study(game, game.player_count(state), seat)
        # A game's functions need not cope with an impossible position.
        with suppress(Exception):
            shown = {held: part_at(view, seen) for seen, held in copies}
            # The hidden parts are the right size only at the same stage of a game.
            tuples = ((x, part_at(state, at)) for at, x in shown.items() if type(x) is tuple)
            gap = sum(abs(len(new) - len(old)) for new, old in tuples)
            if least is None or gap < least:
                made = _overlaid(game, state, shown, most, random)
                if game.seen_by(made, seat) == view:
                    game.check_state(made)
                    best, least = made, gap
        if least is not None and tried >= _PATIENCE * (1 + least):
            break
    if best is None:
        raise InvalidInput(
            f"none of {MOST_POSITIONS:,} positions from random play could be made to give this "
            "view; if such positions are that rare, the game needs define_game(sample=...)"
        )
    return best


def _positions(game: AnyGame, sizes: Sequence[int], random: Random, fixed: Any) -> Iterator[Any]:
    while True:
        setup = game.new_setup(random.choice(sizes), seed=random.getrandbits(64), **fixed)
        yield (state := game.start(setup))
        for _, after in while_playable(playout(game, state, game.policies["random"], random)):
            yield after


@lru_cache(maxsize=64)
def _study(game: AnyGame, players: int, seat: int) -> tuple[list[tuple[Path, Path]], Counter[Any]]:
    """Which parts of a view always equal which of the state, and the most there are of a card."""
    seen, held = (list(_parts(shape_of(x), players)) for x in (game.view_type, game.state_type))
    copies = [(a, b) for a, one in seen for b, other in held if one is other or a[-1] == b[-1]]
    most = Counter[Any]()
    for state in islice(_positions(game, [players], Random(0), {}), _STUDIED):
        view = game.seen_by(state, seat)
        copies = [(a, b) for a, b in copies if part_at(view, a) == part_at(state, b)]
        most |= Counter(card for _, card in _cards(game, state, shape_of(game.state_type)))
    return copies, most


def _overlaid(
    game: AnyGame, state: Any, shown: dict[Path, Any], most: Counter[Any], random: Random
) -> Any:
    for path, part in shown.items():
        state = with_part(state, path, part)
    cards = list(_cards(game, state, shape_of(game.state_type)))
    counts = Counter(card for _, card in cards)
    for path, card in random.sample(cards, len(cards)):
        is_hidden = not any(path[: len(each)] == each for each in shown)
        if is_hidden and counts[card] > max(most[card], 1):
            spare = random.choice(
                [each for each in (most - counts).elements() if each[0] is card[0]]
            )
            counts.update({card: -1, spare: 1})
            state = with_part(state, path, spare[1])
    return state


def _parts(shape: Shape, players: int, path: Path = ()) -> Iterator[tuple[Path, Shape]]:
    """Those that every value of the type has."""
    if isinstance(shape, RecordShape):
        for name, each in shape.fields.items():
            yield from _parts(each, players, (*path, name))
    elif isinstance(shape, TupleShape) and type(shape.length) is PerSeat:
        for seat in range(players):
            yield from _parts(shape.item, players, (*path, seat))
    else:
        yield path, shape


def _cards(game: AnyGame, value: Any, shape: Shape, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Where each card lies, and its type and value."""
    if shape in _kinds_of_card(shape_of(game.setup_type)):
        yield path, (shape, value)
    elif isinstance(shape, RecordShape):
        for name, each in shape.fields.items():
            yield from _cards(game, getattr(value, name), each, (*path, name))
    elif isinstance(shape, TupleShape):
        for index, item in enumerate(value):
            yield from _cards(game, item, shape.item, (*path, index))
    elif isinstance(shape, UnionShape):
        option = next(each for each in shape.options if has_shape(value, each))
        yield from _cards(game, value, option, path)


@cache
def _kinds_of_card(shape: Shape) -> tuple[Shape, ...]:
    """A card is whatever a set-up's innermost tuples hold."""
    if isinstance(shape, TupleShape):
        return _kinds_of_card(shape.item) or (shape.item,)
    return sum(map(_kinds_of_card, getattr(shape, "fields", {}).values()), ())
