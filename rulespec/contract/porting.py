"""What a game tells the porting kit. All of it is optional."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import field, frozen

from rulespec.core.tracing import Call


@frozen
class Spelling:
    """A class that JSON writes as its notation: how to read it, and every word for it."""

    read: Callable[[str], Any]
    words: tuple[str, ...]


@frozen(eq=False)
class Situation:
    """What a port is asked about, and what the rules make of it."""

    state: Any
    """The position asked about or, for a set-up, the position as dealt."""
    move: Any = None
    """The move that is tried, legal or not. None for any other question."""
    after: Any = None
    """The position that a legal move leads to, or None."""
    seat: int | None = None
    """The seat that moves or looks, or else the only one that may act, or None."""
    earlier: Sequence[Any] | None = None
    """The moves since the deal, or None if they are not known."""
    _calls: Sequence[Call] = field(default=(), repr=False)

    def runs(self, function: Callable[..., Any]) -> list[dict[str, Any]]:
        """By name, the arguments of each call of a rule's function, or of a helper beside one."""
        # House rules run copies of the functions, which share their code.
        code = function.__code__
        return [call.arguments for call in self._calls if call.function.__code__ is code]


@frozen(eq=False)
class Context:
    """A circumstance that a port may handle apart, and so get a rule wrong in."""

    name: str
    """Such as `last-turn`. The name of a derived context replaces that one."""
    words: str
    """They finish "only ...", as "in the last turn" does."""
    holds: Callable[[Situation], Any] = lambda situation: True
    """Whether it holds. It is asked of illegal moves too."""
    moves: tuple[type, ...] = field(default=(), kw_only=True)
    """If given, it holds only for a move that is of one of these classes or has one as a field."""
    group: str = field(default="The game's own", kw_only=True)
    """The heading that the coverage table puts it under."""


@frozen
class Gap:
    """Why no game can bring these outcomes about in these contexts.

    Both are patterns with `*`, as for files. An outcome is `rule: words`, with the rule's id less
    the game's name.
    """

    outcomes: str
    """Patterns parted by `|`, such as `draw:*|march: runs`."""
    contexts: str
    """Patterns for names, parted by spaces."""
    reason: str
    but: str = field(default="", kw_only=True)
    """Outcomes that are left out."""


@frozen(kw_only=True, eq=False)
class Porting:
    """What the porting kit cannot tell from the types. Fields are named as `Class.field`."""

    contexts: tuple[Context, ...] = ()
    """The game's own, beside those derived from its seats, options, moves and editions."""
    gaps: tuple[Gap, ...] = ()
    """The reasons for empty cells of the coverage table, beside those that are derived."""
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
    simpler: Callable[[Any], Iterable[Any]] = lambda state: ()
    """States with one thing fewer than this one. Those that break the invariant are dropped."""
