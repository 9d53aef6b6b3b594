"""A game, as programs and the tools use it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Generic, cast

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
from rulespec.core.bounds import expect, field_of_type, stated_table_size, table_size
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.core.frozen import Namespace
from rulespec.core.integers import as_int, with_ints
from rulespec.core.language import _
from rulespec.core.places import mistake_in
from rulespec.core.rules import Rule, cite
from rulespec.core.validation import expect_move, expect_seat, expect_state, shuffler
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
    has_secrets: bool
    sample: Callable[[View, int, Random], State]
    """From a seat's view, a position that gives it, with the secrets drawn at random."""
    most_moves: Callable[[Setup], int] | None
    """A bound on the length of a standard game, whatever the shuffles."""
    candidates: Callable[[State, int], Iterable[Move]] | None
    """The moves worth putting to `rules.objections`, in order. None for all of the type."""
    move_order: Callable[[Move], tuple[Any, ...]] | None
    """A key that the moves of the type are sorted by. Ties go by class, then field by field."""
    check_state: Callable[[State], None]
    dealing: Dealing[Setup]
    is_dealt_from_types: bool
    """Whether its `new_setup` is the derived one."""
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
        if "seed" in choices:
            choices["seed"] = as_int(choices["seed"])
        return self.dealing.new_setup(as_int(players), **choices)

    def start(self, setup: Setup) -> State:
        """The position before the first move."""
        setup = with_ints(setup, self.setup_type)
        self.dealing.check_setup(setup)
        return self.rules.deal(setup)

    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that may act. Empty once the game is over."""
        expect_state(state, self.state_type)
        return self.rules.to_move(state)

    def legal_moves(self, state: State | View, seat: int | None = None) -> Sequence[Move]:
        """One seat's legal moves, or everyone's, in a fixed order. A view gives its own seat's."""
        if type(state) is not self.state_type:
            if type(state) is self.view_type:
                view, seat = self.expect_view(state, seat)
                return self.list_moves(self.fitting(view, seat, Random(0)), seat)
            expect_state(state, self.state_type)
        position: Any = state
        if seat is None:
            seats = range(self.player_count(position))
            return [move for each in seats for move in self.list_moves(position, each)]
        return self.list_moves(position, seat)

    def list_moves(self, state: State, seat: int) -> Sequence[Move]:
        """`legal_moves` for one seat, in a position that needs no checking."""
        seats = table_size(state, self.players)
        seat = expect_seat(seat, seats)
        objections = self.rules.objections
        # Candidates suit the standard rules. One that is replaced may allow other moves.
        if self.candidates and not (self.house_rules and self.house_rules.replaced):
            return [move for move in self.candidates(state, seat) if not objections(state, move)]
        return _lister(self, objections, seats).moves(state, seat)

    def is_legal(self, state: State, move: Move) -> bool:
        """Whether `apply` would accept the move."""
        expect_state(state, self.state_type)
        return not self.rules.objections(state, expect_move(move, self.move_type))

    def broken_rules(self, state: State, move: Move) -> tuple[Rule, ...]:
        """The rules that the move breaks, in the order they are cited. Empty if it is legal."""
        expect_state(state, self.state_type)
        found = self.rules.objections(state, expect_move(move, self.move_type)) or ()
        if not isinstance(found, tuple):
            wrong = f"objections must return need(...) added up with +, not {found!r}"
            raise mistake_in(self.rules.objections, wrong)
        return cite(found)

    def apply(self, state: State, move: Move) -> State:
        """The position at the next decision. Raises `IllegalMove` if the rules forbid the move."""
        expect_state(state, self.state_type)
        move = expect_move(move, self.move_type)
        if self.rules.objections(state, move):
            raise IllegalMove(move, self.broken_rules(state, move))
        return self.rules.resolve(state, move)

    def view(self, state: State, seat: int) -> View:
        """All that this seat may know, and no more."""
        expect_state(state, self.state_type)
        return self.seen_by(state, expect_seat(seat, self.player_count(state)))

    def sample_state(
        self, view: View, seat: int | None = None, *, seed: int | None = None
    ) -> State:
        """A position that gives this view, with all that the view leaves out drawn at random.

        `seat` is needed only in a game whose views have no field `seat`.
        """
        view, seat = self.expect_view(view, seat if self.has_secrets or seat is not None else 0)
        state = self.fitting(view, seat, shuffler(seed))
        if not self.house_rules:  # They may overstep the invariant.
            try:
                self.check_state(state)
            except InvalidInput as error:
                raise InvalidInput(f"no position gives this view: {error.message}") from None
        return state

    def fitting(self, view: View, seat: int, random: Random) -> State:
        """`sample_state` for a view that needs no checking."""
        state = self.sample(view, seat, random)
        if type(state) is not self.state_type or self.seen_by(state, seat) != view:
            raise InvalidInput("no position gives this view: the one made to fit it gives another")
        return state

    def checked_view(self, view: Any) -> View:
        """A view from outside, whose numbers are made plain."""
        plain: View = with_ints(view, self.view_type)
        expect(plain, self.view_type, "view", bounds=not self.house_rules)
        if self.view_type is not self.state_type and hasattr(plain, "seat"):
            expect_seat(plain.seat, stated_table_size(plain) or self.players[-1])
        return plain

    def expect_view(self, view: Any, seat: int | None) -> tuple[View, int]:
        """The same, with the seat whose view it is."""
        view = self.checked_view(view)
        own = getattr(view, "seat", None) if self.view_type is not self.state_type else None
        if seat is None and own is None:
            raise InvalidInput(f"a view of {self.title} does not say whose it is: give its seat")
        seats = stated_table_size(view) or self.players[-1]
        seat = expect_seat(own if seat is None else seat, seats)
        if own not in (None, seat):
            raise InvalidInput(f"this is the view of seat {own}, not of seat {seat}")
        return view, seat

    def outcome(self, state: State) -> Outcome | None:
        """The winners and the scores, or None until the game is over."""
        expect_state(state, self.state_type)
        return self.rules.outcome(state)

    def read_move(self, text: str) -> Move:
        """The move that a line of notation spells, legal or not."""
        return self.notation.read_move(text)

    def describe(self, state: State | View) -> str:
        """A position as text, every secret included; or a view, with what its seat may know."""
        if type(state) is self.view_type is not self.state_type:
            return self.notation.describe_view(self.checked_view(state))
        expect_state(state, self.state_type)
        return self.notation.describe(cast(State, state))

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

    def with_edition(self, edition: Any) -> dict[str, Any]:
        """The keyword that gives `new_setup` this edition, or none for the built-in one."""
        if edition is not None and self.editions is None:
            raise InvalidInput(f"{self.title} has no editions")
        return {} if edition is None else {"edition": edition}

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
        return policy(state, self.moves_due(state, seat), random)

    def moves_due(self, state: State, seat: int) -> Sequence[Move]:
        """The legal moves of a seat that is to move, which must have one."""
        if not (moves := self.list_moves(state, seat)):
            stuck = f"{seat_name(seat)} is to move, but has no legal move in"
            if self.house_rules:
                told = f"under these house rules {stuck}:\n{self.describe(state)}"
                raise self.house_rules.mistake(told, Stuck)
            raise mistake_in(self.rules.to_move, f"{stuck} {state!r}")
        return moves


AnyGame = Game[Any, Any, Any, Any, Any]


@lru_cache(maxsize=32)
def _lister(game: AnyGame, objections: Callable[[Any, Any], Any], seats: int) -> "Lister":
    from rulespec.listing.lister import Lister

    return Lister(objections, game.move_type, game.move_order, seats)
