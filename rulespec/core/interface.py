"""What every game offers to the tools, which know no game by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from attrs import frozen

from rulespec.core.header import Header
from rulespec.core.rules import Rule

Policy = Callable[[Any, Random], Any]
"""Chooses a legal move in an unfinished game."""


@frozen(kw_only=True)
class EditionFiles:
    """How the editions of a game are read from TOML and written back."""

    read: Callable[[str], Any]
    write: Callable[[Any], str]
    """An edition's commented file or, for None, a template to fill in."""
    describe: Callable[[Any], str]


@frozen(kw_only=True, eq=False, repr=False)
class Game:
    """A game is a package `rulespec.NAME` whose module `game` holds one of these as `GAME`."""

    name: str
    title: str

    setup_type: type
    state_type: type
    move_type: Any
    options_type: type
    view_type: type
    outcome_type: type
    edition_type: type | None = None
    edition_files: EditionFiles | None = None
    players: range

    new_setup: Callable[..., Any]
    """Takes `players`, and by keyword `seed`, `options` and, if it has editions, `edition`."""
    start: Callable[[Any], Any]
    to_move: Callable[[Any], tuple[int, ...]]
    legal_moves: Callable[..., Sequence[Any]]
    broken_rules: Callable[[Any, Any], tuple[Rule, ...]]
    apply: Callable[[Any, Any], Any]
    view: Callable[[Any, int], Any]
    outcome: Callable[[Any], Any]
    check_state: Callable[[Any], None]
    series: Callable[[Sequence[Any]], Any] | None = None
    """The standing of a series after games with these outcomes, if the game has series."""

    read_move: Callable[[str], Any]
    expressible_moves: Callable[[Any], Iterator[Any]]
    """Every move the notation can spell with this state's cards and one seat too many."""
    headers: tuple[str, ...] = ()
    """The keys that a record's header may have, beside `game`, the seats and the options."""
    read_header: Callable[[Header, Any], Any]
    """The set-up in a record's header, given the edition passed with it or None."""
    write_header: Callable[[Any], list[str]]
    describe: Callable[[Any], str]
    """A position as plain text, hands included, with the result once it is over."""
    notice: Callable[[Any], str | None] = lambda state: None
    """What to tell whoever sees this state, set-up or edition, such as that it is a stand-in."""

    policies: Mapping[str, Policy]
    varied_setup: Callable[..., Any]
    """From a `Random`: any table size, any options, and often a stacked deal."""

    def __repr__(self) -> str:
        return f"<Game {self.name}>"
