"""Hypothesis strategies for set-ups, games, reachable states and legal moves, for any game.

Every value comes from really playing: nothing here builds a position by hand. When a test fails,
the record of the game that led to its state is printed with the failure.
"""

from itertools import islice
from operator import itemgetter
from random import Random
from types import ModuleType
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.contract.house_rules import Stuck
from rulespec.contract.play import playout
from rulespec.core.bounds import expect
from rulespec.core.extras import needs_extra
from rulespec.core.integers import as_int
from rulespec.core.options import make_options, option_values
from rulespec.game_files import given_game
from rulespec.games import game_of, policy_name
from rulespec.records import Record, write_record

with needs_extra(__name__, "strategies", "hypothesis"):
    import hypothesis
    from hypothesis import strategies as st

__all__ = ["games", "legal_moves", "setups", "states"]

_SEEDS = st.integers(0, 2**32 - 1)


def setups(
    game: str | ModuleType | AnyGame,
    *,
    players: int | None = None,
    options: Any = None,
    edition: Any = None,
) -> st.SearchStrategy[Any]:
    """Set-ups of a game, given as itself, by name, as its file or as its module.

    The number of players and the options vary unless given, and shrink to the fewest players and
    the defaults. The edition is the built-in one unless given. Many built-in deals are stacked.
    """
    found, players = given_game(game), as_int(players)
    box = found.with_edition(edition)
    # A wrong argument is refused here, not in the middle of somebody's test.
    found.new_setup(players, seed=0, options=options, **box)

    def deal(players: int, options: Any, seed: int) -> Any:
        # Hypothesis often repeats a seed while it varies the rest: deal differently even so.
        random = Random(f"{seed} {options}")
        return found.dealing.varied_setup(random, players=players, options=options, **box)

    return st.builds(
        deal,
        st.sampled_from(found.players) if players is None else st.just(players),
        _options(found) if options is None else st.just(options),
        _SEEDS,
    )


def games(
    game: str | ModuleType | AnyGame,
    *,
    players: int | None = None,
    options: Any = None,
    edition: Any = None,
    policy: str | None = None,
) -> st.SearchStrategy[Record]:
    """Records of games played to the end, by the named policy or by any of the game's."""
    dealt = setups(game, players=players, options=options, edition=edition)
    return _played(given_game(game), dealt, policy, over=True).map(itemgetter(0))


def states(
    game: str | ModuleType | AnyGame,
    *,
    players: int | None = None,
    options: Any = None,
    edition: Any = None,
    policy: str | None = None,
    over: bool | None = None,
) -> st.SearchStrategy[Any]:
    """Positions that legal play reaches from a deal. They shrink toward the first move.

    `over=False` gives only those with a move to make, and `over=True` only final ones.
    """
    expect(over, bool | None, "over")
    dealt = setups(game, players=players, options=options, edition=edition)
    return _played(given_game(game), dealt, policy, over).map(itemgetter(1))


def legal_moves(
    state: Any, seat: int | None = None, *, game: AnyGame | None = None
) -> st.SearchStrategy[Any]:
    """The legal moves of one seat, or of everyone. With none, hypothesis discards the example.

    Give `game` for those of a variant, since a state does not know its house rules.
    """
    moves = game_of(state, game).legal_moves(state, seat)
    return st.sampled_from(tuple(moves)) if moves else st.nothing()


def _options(game: AnyGame) -> st.SearchStrategy[Any]:
    choices = {name: st.sampled_from(v) for name, v in option_values(game.options_type).items()}
    return st.fixed_dictionaries(choices).map(lambda each: make_options(game.options_type, each))


def _played(
    game: AnyGame, dealt: st.SearchStrategy[Any], policy: str | None, over: bool | None
) -> st.SearchStrategy[Any]:
    """The record of a game so far, and the position that it has reached."""
    expect(policy, str | None, "policy")
    chosen = (
        [*game.policies.values()] if policy is None else [game.policies[policy_name(game, policy)]]
    )

    @st.composite
    def playing(draw: st.DrawFn) -> tuple[Record, Any]:
        setup, policy = draw(dealt), draw(st.sampled_from(chosen))
        play = playout(game, game.start(setup), policy, Random(draw(_SEEDS)))
        # Asked for a number up to the game's length, hypothesis picks the first moves half the
        # time. A large number that wraps around spreads evenly, and still shrinks toward none.
        wanted = None if over else draw(_SEEDS)
        try:
            steps = list(islice(play, None if wanted is None else wanted + 1))
        except Stuck:
            hypothesis.reject()
        if wanted is not None:
            steps = steps[: wanted % (len(steps) + (over is None))]
        record = Record(setup, tuple(move for move, _ in steps), game=game)
        hypothesis.note(write_record(record))
        return record, steps[-1][1] if steps else game.start(setup)

    return playing()
