"""A game, as programs and the tools use it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from attrs import evolve, frozen

from rulespec.contract.house_rules import HouseRules, Stuck
from rulespec.contract.parts import (
    Book,
    Dealing,
    Editions,
    Move,
    Notation,
    Outcome,
    Policy,
    Proofs,
    Rules,
    Setup,
    State,
    View,
)
from rulespec.contract.porting import Porting
from rulespec.core.bounds import field_of_type, table_size
from rulespec.core.errors import IllegalMove
from rulespec.core.frozen import Namespace
from rulespec.core.language import _
from rulespec.core.places import mistake_in
from rulespec.core.rules import Rule, cite
from rulespec.core.validation import expect_move, expect_seat, expect_state
from rulespec.core.words import seat_name

if TYPE_CHECKING:
    from rulespec.listing.lister import Lister

DECLARED: dict[str, "AnyGame"] = {}
"""By name, the games that `define_game` has made in this process."""


@frozen(kw_only=True, eq=False, repr=False)
class Game(Namespace, Generic[Setup, State, Move, View, Outcome]):
    """A game's rules behind functions that check their input. Seats count from 0."""

    name: str
    title: str
    module: str
    """The name of the module that declares it."""
    players: range
    is_simultaneous: bool

    setup_type: type[Setup]
    state_type: type[State]
    move_type: Any
    """A class of move, or a union of them."""
    view_type: type[View]
    outcome_type: type[Outcome]
    options_type: type

    rules: Rules[Setup, State, Move, Outcome]
    seen_by: Callable[[State, int], View]
    candidates: Callable[[State, int], Iterable[Move]] | None
    """The moves worth putting to `rules.objections`, in order. None for all of the type."""
    move_order: Callable[[Move], tuple[Any, ...]] | None
    """A key that the moves of the type are sorted by. Ties go by class, then field by field."""
    check_state: Callable[[State], None]
    dealing: Dealing[Setup]
    notation: Notation[Setup, State, Move]
    policies: Mapping[str, Policy[State, Move]]
    editions: Editions[Any] | None
    series: Callable[[Sequence[Outcome]], Any] | None
    book: Book
    porting: Porting | str
    proofs: Proofs | None
    house_rules: HouseRules | None = None
    """Those that make it a variant. The standard game has none."""

    def __repr__(self) -> str:
        under = f" under the house rules {self.house_rules}" if self.house_rules else ""
        return f"<Game {self.name}{under}>"

    @property
    def standard(self) -> "AnyGame":
        """Itself, without any house rules."""
        return self.house_rules.standard if self.house_rules else self

    def new_setup(self, players: int | None = None, **choices: Any) -> Setup:
        """A checked set-up. Every game takes `seed` and `options`, and some take more."""
        return self.dealing.new_setup(players, **choices)

    def start(self, setup: Setup) -> State:
        """The position before the first move."""
        self.dealing.check_setup(setup)
        return self.rules.deal(setup)

    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that may act. Empty once the game is over."""
        expect_state(state, self.state_type)
        return self.rules.to_move(state)

    def legal_moves(self, state: State, seat: int | None = None) -> Sequence[Move]:
        """One seat's legal moves, or everyone's, in a fixed order."""
        expect_state(state, self.state_type)
        if seat is None:
            seats = range(self.player_count(state))
            return [move for each in seats for move in self.list_moves(state, each)]
        return self.list_moves(state, seat)

    def list_moves(self, state: State, seat: int) -> Sequence[Move]:
        """`legal_moves` for one seat, in a position that needs no checking."""
        seats = table_size(state, self.players)
        expect_seat(seat, seats)
        objections = self.rules.objections
        # Candidates suit the standard rules. One that is replaced may allow other moves.
        if self.candidates and not (self.house_rules and self.house_rules.replaced):
            return [move for move in self.candidates(state, seat) if not objections(state, move)]
        return _lister(self, objections, seats).moves(state, seat)

    def is_legal(self, state: State, move: Move) -> bool:
        """Whether `apply` would accept the move."""
        expect_state(state, self.state_type)
        expect_move(move, self.move_type)
        return not self.rules.objections(state, move)

    def broken_rules(self, state: State, move: Move) -> tuple[Rule, ...]:
        """The rules that the move breaks, in the order they are cited. Empty if it is legal."""
        found = () if self.is_legal(state, move) else self.rules.objections(state, move)
        if not isinstance(found, tuple):
            wrong = f"objections must return need(...) added up with +, not {found!r}"
            raise mistake_in(self.rules.objections, wrong)
        return cite(found)

    def apply(self, state: State, move: Move) -> State:
        """The position at the next decision. Raises `IllegalMove` if the rules forbid the move."""
        if not self.is_legal(state, move):
            raise IllegalMove(move, self.broken_rules(state, move))
        return self.rules.resolve(state, move)

    def view(self, state: State, seat: int) -> View:
        """All that this seat may know, and no more."""
        expect_state(state, self.state_type)
        expect_seat(seat, self.player_count(state))
        return self.seen_by(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        """The winners and the scores, or None until the game is over."""
        expect_state(state, self.state_type)
        return self.rules.outcome(state)

    def read_move(self, text: str) -> Move:
        """The move that a line of notation spells, legal or not."""
        return self.notation.read_move(text)

    def describe(self, state: State) -> str:
        """The position as text, every secret included."""
        expect_state(state, self.state_type)
        return self.notation.describe(state)

    def player_count(self, position: Setup | State) -> int:
        """How many play in this set-up or position."""
        return table_size(position, self.players)

    def options_of(self, position: Setup | State) -> Any:
        name = field_of_type(position, self.options_type)
        return self.options_type() if name is None else getattr(position, name)

    def with_options(self, position: Any, options: Any) -> Any:
        """A set-up, position or view under other options, if it holds any."""
        name = field_of_type(position, self.options_type)
        return position if name is None else evolve(position, **{name: options})

    def edition_of(self, position: Setup | State) -> Any:
        name = self.editions and field_of_type(position, self.editions.type)
        return getattr(position, name) if name else None

    @property
    def edition_type(self) -> type | None:
        return self.editions.type if self.editions else None

    def notice(self, shown: Any) -> str | None:
        """What to tell whoever sees this state, set-up or edition."""
        house_rules = self.house_rules.notice if self.house_rules else None
        edition = self.editions.notice(shown) if self.editions else None
        return " ".join(filter(None, (house_rules, edition and _(edition)))) or None

    def choose(self, state: State, policy: Policy[State, Move], random: Random) -> Move:
        """The policy's move in an unfinished game. If several seats may act, chance picks one."""
        seats = self.to_move(state)
        seat = random.choice(seats) if self.is_simultaneous else seats[0]
        if not (moves := self.list_moves(state, seat)):
            stuck = f"{seat_name(seat)} is to move, but has no legal move in"
            if self.house_rules:
                told = f"under these house rules {stuck}:\n{self.describe(state)}"
                raise self.house_rules.mistake(told, Stuck)
            raise mistake_in(self.rules.to_move, f"{stuck} {state!r}")
        return policy(state, moves, random)


AnyGame = Game[Any, Any, Any, Any, Any]


@lru_cache(maxsize=32)
def _lister(game: AnyGame, objections: Callable[[Any, Any], Any], seats: int) -> "Lister":
    from rulespec.listing.lister import Lister

    return Lister(objections, game.move_type, game.move_order, seats)
