"""How hard the prover tries."""

from typing import Any

from attrs import frozen

from rulespec.contract.game import AnyGame


@frozen(kw_only=True)
class Settings:
    effort: int = 1_000_000_000
    """z3's limit for one question, in its own units, so that verdicts do not vary with load."""
    search: int = 30_000
    """How many moves of sampled games to try when looking for a game from the deal."""
    edition: Any = None
    variant: AnyGame | None = None
    """The game under house rules that the theorems are about, for a worker to find them."""
    export: bool = False

    def edition_for(self, game: AnyGame) -> Any:
        """The edition to use, or None for the game's built-in one."""
        if game.edition_type is None or not isinstance(self.edition, game.edition_type):
            return None
        return None if self.edition == game.edition_of(game.new_setup(seed=0)) else self.edition

    @property
    def not_found(self) -> str:
        return f"not found within {self.search:,} moves of sampled games, which proves nothing"
