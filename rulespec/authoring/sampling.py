"""The position that fits a view, for a game that does not say how to make one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from attrs import evolve, fields_dict

from rulespec.contract.game import AnyGame
from rulespec.contract.play import playout, while_playable
from rulespec.core.bounds import stated_table_size
from rulespec.core.errors import InvalidInput

MOST_POSITIONS = 50_000
"""Those tried, before giving up on one that gives the view."""
_PATIENCE = 500
"""Those tried before one will do that play may not reach."""


def sample(game: AnyGame, view: Any, seat: int, random: Random) -> Any:
    """A position from random play or, failing that, one with the view's fields laid over it."""
    if not game.has_secrets:
        return view
    public = {name: getattr(view, name) for name in _public_fields(game)}
    fixed = {"options": game.options_of(view), **game.with_edition(game.edition_of(view))}
    sizes = [size] if (size := stated_table_size(view)) else [x for x in game.players if x > seat]
    patched = None
    for tried, state in enumerate(islice(_positions(game, sizes, random, fixed), MOST_POSITIONS)):
        if game.seen_by(state, seat) == view:
            return state
        if patched is None:
            patched = _patched(game, state, public, seat, view)
        elif tried >= _PATIENCE:
            return patched
    raise InvalidInput(
        f"none of {MOST_POSITIONS:,} positions played at random gives this view; if such "
        "positions are that rare, the game needs define_game(sample=...)"
    )


def _positions(game: AnyGame, sizes: Sequence[int], random: Random, fixed: Any) -> Iterator[Any]:
    while True:
        setup = game.new_setup(random.choice(sizes), seed=random.getrandbits(64), **fixed)
        yield (state := game.start(setup))
        for _, after in while_playable(playout(game, state, game.policies["random"], random)):
            yield after


@lru_cache(maxsize=32)
def _public_fields(game: AnyGame) -> frozenset[str]:
    """Those that a view copies from the state. One of the same name may be partly blanked out."""
    names = fields_dict(game.view_type).keys() & fields_dict(game.state_type).keys()
    for state in islice(_positions(game, game.players, Random(0), {}), _PATIENCE):
        for view in (game.seen_by(state, seat) for seat in range(game.player_count(state))):
            names = {name for name in names if getattr(view, name) == getattr(state, name)}
    return frozenset(names)


def _patched(game: AnyGame, state: Any, public: dict[str, Any], seat: int, view: Any) -> Any:
    with suppress(Exception):  # A game's functions need not cope with an impossible position.
        if game.seen_by(state := evolve(state, **public), seat) == view:
            game.check_state(state)
            return state
    return None
