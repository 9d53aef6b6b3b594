"""What both adapters need to know of a game at one table: its deal, its length and its returns."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from math import inf
from typing import Any, Literal

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.contract.play import LONGEST_GAME
from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.options import make_options
from rulespec.game_files import AnyName, given_game
from rulespec.interop.numbering import Numbering, edition_keyword
from rulespec.interop.small_games import Endings, every_deal, every_ending

Returns = Literal["wins", "scores"]


@frozen(slots=False)
class Setting:
    game: AnyGame
    players: int
    choices: tuple[tuple[str, Any], ...]
    """The arguments of `new_setup`, but for the players and the seed."""
    asked_returns: Returns | None

    def __reduce__(self) -> tuple[Any, ...]:
        return _kept, (self.game, self.players, self.choices, self.asked_returns)

    def __deepcopy__(self, memo: object) -> "Setting":
        return self

    def setup(self, seed: int) -> Any:
        return self.game.new_setup(self.players, seed=seed, **dict(self.choices))

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self.game, self.players, edition=dict(self.choices).get("edition"))

    @cached_property
    def deals(self) -> dict[Any, float] | None:
        return every_deal(self.game, self.players, dict(self.choices))

    @cached_property
    def endings(self) -> Endings | None:
        return every_ending(self.game, self.deals) if self.deals else None

    @cached_property
    def most_moves(self) -> int:
        if self.endings:
            return self.endings.longest
        declared = None if self.game.house_rules else self.game.most_moves
        return min(declared(self.setup(0)), LONGEST_GAME) if declared else LONGEST_GAME

    @cached_property
    def has_zero_sum_scores(self) -> bool:
        scores = self.endings.scores if self.endings else ()
        return any(map(any, scores)) and not any(map(sum, scores))

    @cached_property
    def returns(self) -> Returns:
        are_stakes = self.players == 1 or self.has_zero_sum_scores
        return self.asked_returns or ("scores" if are_stakes else "wins")

    @property
    def return_bounds(self) -> tuple[float, float]:
        if self.returns == "wins":
            return -1, 1
        every = [x for each in self.endings.scores for x in each] if self.endings else [-inf, inf]
        # A game that is cut short returns 0.
        low, high = min(0, *every), max(0, *every)
        return (low, high) if low < high else (0, 1)

    def returns_in(self, state: Any) -> list[float]:
        """The winners share 1 and the others share -1, unless the scores are wanted."""
        if (result := self.game.outcome(state)) is None:
            return [0.0] * self.players
        if self.returns == "scores":
            return [float(score) for score in result.scores]
        won, seats = len(result.winners), range(self.players)
        if won in (0, self.players):
            return [0.0] * self.players
        return [1 / won if x in result.winners else -1 / (self.players - won) for x in seats]

    def due(self, state: Any) -> tuple[int, ...]:
        """The seats that may move next. If there are several, chance picks one, as in `choose`."""
        seats = tuple(self.game.to_move(state))
        return seats if self.game.is_simultaneous else seats[:1]


def setting_for(
    name: AnyName,
    players: int | None,
    options: Any,
    edition: Any,
    returns: Returns | None,
    choices: dict[str, Any],
) -> Setting:
    """From an adapter's arguments, which are all checked here."""
    game = given_game(name)
    expect(returns, Returns | None, "returns")
    if "seed" in choices:
        raise InvalidInput("an adapter takes no seed, since each of its games is dealt afresh")
    if isinstance(options, Mapping):
        for each in (*options, *options.values()):
            expect(each, str, "an option's name or value")
        options = make_options(game.options_type, options)
    choices = choices | edition_keyword(game, edition)
    try:
        setup = game.new_setup(players, seed=0, options=options, **choices)
    except TypeError as error:
        raise InvalidInput(f"{game.title} cannot be set up like that: {error}") from None
    # As the set-up holds them, so that two ways of asking for one game give the same.
    choices = {name: getattr(setup, name, each) for name, each in choices.items()}
    choices["options"] = game.options_of(setup)
    return _kept(game, game.player_count(setup), tuple(sorted(choices.items())), returns)


@lru_cache(maxsize=16)
def _kept(*fields: Any) -> Setting:
    """OpenSpiel loads a game again for each state that it reads back."""
    return Setting(*fields)
