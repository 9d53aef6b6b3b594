"""How hard the prover tries."""

from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import Between, expect
from rulespec.core.errors import InvalidInput
from rulespec.core.options import changed_options
from rulespec.records import Record

if TYPE_CHECKING:
    from rulespec.verify.claims.declaring import Theorem


@frozen(kw_only=True)
class Settings:
    effort: int = 1_000_000_000
    """z3's limit for one question, in its own units, so that verdicts do not vary with load."""
    search: int = 2_000_000
    """How many moves to try in looking for a game. Judging a costly claim counts as several."""
    players: int | None = None
    options: Any = None
    """These two fix what games are searched. They never narrow a proof."""
    witness: Record | None = None
    witness_for: str | None = None
    """A game that the user offers in place of a search, and the name of the claim that it shows."""
    edition: Any = None
    variant: AnyGame | None = None
    """The game under house rules that the theorems are about, for a worker to find them."""
    export: bool = False
    cache: bool = False
    """Whether workers say what code they read, so that what they find can be kept."""

    def edition_for(self, game: AnyGame) -> Any:
        """The edition to use, or None for the game's built-in one."""
        if game.edition_type is None or not isinstance(self.edition, game.edition_type):
            return None
        return None if self.edition == game.edition_of(game.new_setup(seed=0)) else self.edition

    def searching(
        self, asked: "tuple[Theorem, ...]", players: int | None, options: Any, witness: Any
    ) -> "Settings":
        """With what a user has fixed or offered for these claims, once that is checked."""
        for each in asked:
            expect_searchable(each.of, players, options, witness)
        if witness is not None and len(asked) != 1:
            raise InvalidInput(f"a witness is for one claim, but {len(asked)} are chosen: name one")
        name = None if witness is None else asked[0].name
        return evolve(self, players=players, options=options, witness=witness, witness_for=name)

    def for_claim(self, theorem: "Theorem") -> "Settings":
        """As they are for one claim. The players and options in its decorator are part of it."""
        offered = self.witness if self.witness_for == theorem.name else None
        return evolve(
            self,
            players=theorem.players or self.players,
            options=theorem.options or self.options,
            witness=offered or theorem.record,
            witness_for=theorem.name,
        )

    @property
    def fixed(self) -> str:
        """Which games are searched, such as `with 3 players`. Empty if any may be."""
        parts = [f"{self.players} players"] if self.players else []
        if self.options is not None:
            changed = (f"{name}={value}" for name, value in changed_options(self.options).items())
            parts.append(", ".join(changed) or "the default options")
        return f"with {' and '.join(parts)}" if parts else ""

    @property
    def not_found(self) -> str:
        among = f" in games {self.fixed}" if self.fixed else ""
        return f"not found within {self.search:,} moves of search{among}, which proves nothing"

    @property
    def not_narrowed(self) -> str | None:
        """What to say beside a proof, if the search was limited."""
        only = f"only the search was limited to games {self.fixed}"
        return f"the proof covers every table size and option; {only}" if self.fixed else None


def expect_searchable(game: AnyGame, players: Any, options: Any, record: Any) -> None:
    """Raise unless each is None or suits the game."""
    if players is not None and (type(players) is not int or players not in game.players):
        allowed = Between(game.players[0], game.players[-1])
        raise InvalidInput(f"{game.title} is for {allowed} players, not {players!r}")
    if options is not None:
        expect(options, game.options_type, "options")
    if record is not None and not isinstance(record, Record):
        found = type(record).__name__
        raise InvalidInput(f"a game is offered as a Record, from load_record(), not as a {found}")
    if record is not None and record.game.standard is not game.standard:
        raise InvalidInput(f"the record is a game of {record.game.title}, not of {game.title}")
