"""What a game tells the porting kit. All of it is optional."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from attrs import field, frozen


@frozen
class Spelling:
    """A class that JSON writes as its notation: how to read it, and a pattern for its schema."""

    read: Callable[[str], Any]
    pattern: str


@frozen(kw_only=True, eq=False)
class Porting:
    """Fields are named as `Class.field`."""

    sorted_fields: frozenset[str] = frozenset()
    """Tuples whose order means nothing, and which the model keeps sorted."""
    loose_fields: frozenset[str] = frozenset()
    """Tuples whose order means nothing, and which the model keeps as they were given."""
    spellings: Mapping[type, Spelling] = field(factory=dict)
    move_pattern: str | None = None
    """A regular expression that the schemas hold every move's notation to."""
    cases: Path | None = None
    """The file of stored questions that its vectors are made from."""
    edition: Any = None
    """The built-in edition, which JSON writes as its name."""
    edition_rules: tuple[Callable[..., Any], ...] = ()
    """The rule functions that made the built-in edition."""
    refused_setup: Callable[[dict[str, Any]], Any] | None = None
    """A set-up with the fault that one of its checks found, from that check's arguments."""
    worded_by: Callable[[str, Any, Any, Any, Any], str] = lambda rule, *step: rule
    """Where a rule's function also does what another rule's wording says, that other rule.

    It takes the blamed id, a state, a move, the right next state and the port's; None is a refusal.
    """
    simpler: Callable[[Any], Iterable[Any]] = lambda state: ()
    """States with one thing fewer than this one. Those that break the invariant are dropped."""
