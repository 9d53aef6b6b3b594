"""Ways of choosing moves and deals, to reach positions that uniform play almost never does."""

from collections.abc import Callable, Sequence
from random import Random

from rulespec.contract.parts import Policy
from rulespec.contract.play import best, random_options
from rulespec.defifoo.dealing import new_setup
from rulespec.defifoo.model import CONTINENTS, FEWEST_PLAYERS, MOST_PLAYERS, Options, Setup, State
from rulespec.defifoo.moves import Move, Place
from rulespec.defifoo.rules.scoring import HOUSES
from rulespec.defifoo.rules.setup import DECK


def _placing(worth: Callable[[State, Place], float]) -> Policy[State, Move]:
    def policy(state: State, moves: Sequence[Move], random: Random) -> Move:
        return best(moves, lambda m: worth(state, m) if isinstance(m, Place) else -1, random)

    return policy


POLICIES: dict[str, Policy[State, Move]] = {
    "fill": _placing(
        lambda state, move: (move.card in HOUSES) * (2 - bool(state.board[move.space]))
    ),
    "attack": _placing(lambda state, move: len(state.board[move.space])),
}


def varied_setup(
    random: Random, *, players: int | None = None, options: Options | None = None
) -> Setup:
    players = players or random.randint(FEWEST_PLAYERS, MOST_PLAYERS)
    # Equal, ordered piles make ties; small tables make crowds.
    stacked = random.choice([None, None, DECK, DECK[::-1]])
    return new_setup(
        shuffles=[stacked or random.sample(DECK, len(DECK)) for _ in range(players)],
        continents=random.sample(CONTINENTS, random.choice([1, 1, 2, 3, 4, 5, 6, 7, 7, 7])),
        youngest_first=random.sample(range(players), players),
        options=options or random_options(Options, random),
    )
