"""Worked examples as data: a short script, and what must come of it.

A script is moves in the notation, parted by `;`. Its last move is the one on show. `P2 pass`
stands for a move that changes as little as possible, and a final `...` passes to the end of the
game. The deal is made to fit: each player's shuffle starts with the cards that they play.
"""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

from attrs import evolve, field, frozen

from rulespec.book.svg import Picture
from rulespec.core.errors import RulespecError

Facts = Mapping[str, str]
"""Statements about a position, such as `{"A1": "P2 wood on P1 straw"}`. Each game has its own."""


class WrongExample(RulespecError):
    """An example whose game does not go as it says."""


@frozen(eq=False)
class Starts:
    """The set-up is accepted, and the deal leaves these facts."""

    after: Facts


@frozen(eq=False)
class SetupRefused:
    """The set-up is refused, citing the example's first rule."""


@frozen(eq=False)
class Plays:
    """The last move is legal, and leaves these facts. They include the score if it ends a game."""

    after: Facts


@frozen(eq=False)
class Refused:
    """The last move is refused, citing the example's first rule before any other."""


@frozen(eq=False)
class Sees:
    """After the script, a seat's view shows these facts.

    `same_after` is a script that leads to another position, which this seat cannot tell apart.
    It may start with header lines of its own.
    """

    seat: int
    shown: Facts
    same_after: str | None = None


@frozen(eq=False)
class InSeries:
    """After the `earlier` games, this one leaves the series with these facts, or is refused."""

    earlier: tuple[str, ...]
    after: Facts | None


Expectation = Starts | SetupRefused | Plays | Refused | Sees | InSeries


@frozen(eq=False)
class Example:
    """A game from the deal that shows some rules at work. Its id is permanent.

    `header` is lines of a record's header, parted by `;`; a shuffle there gives only its top cards,
    with `?` for any. `given` is facts that hold before the last move.
    """

    id: str
    rules: tuple[str, ...]
    caption: str
    script: str = field(repr=False)
    expect: Expectation = field(repr=False)
    given: Facts = field(factory=dict, repr=False)
    players: int = field(default=2, repr=False)
    header: str = field(default="", repr=False)
    options: Mapping[str, str] = field(factory=dict, repr=False)
    edition: Callable[[], Any] | None = field(default=None, repr=False)

    @property
    def game(self) -> str:
        return self.id.partition("-")[0]


def example(
    game: str, name: str, rules: str, caption: str, script: str, expect: Expectation, **more: Any
) -> Example:
    """An example whose id and rules, parted by spaces, are written without the game's name."""
    ids = tuple(f"{game}.{each}" for each in rules.split())
    return Example(f"{game}-{name}", ids, caption, script, expect, **more)


@frozen(eq=False)
class Contrast:
    """One deal and one list of moves, as an example for each value of an option, default first."""

    option: str
    caption: str
    examples: Mapping[str, Example]


@frozen
class Variant:
    """How an example goes under another value of an option. The rest is as in `example`."""

    name: str
    rules: str
    caption: str
    expect: Expectation


def contrast(option: str, caption: str, values: Mapping[str, Example | Variant]) -> Contrast:
    """From an example for the default, which comes first, and a variant for each other value."""
    examples: dict[str, Example] = {}
    for value, each in values.items():
        if isinstance(each, Variant):
            base = next(iter(examples.values()))
            named = example(base.game, each.name, each.rules, each.caption, "", each.expect)
            each = evolve(base, id=named.id, rules=named.rules, caption=named.caption)
            each = evolve(each, expect=named.expect, options={**base.options, option: value})
        examples[value] = each
    return Contrast(option, caption, examples)


@frozen
class Pass:
    """In a script, a move by this seat that is of no interest."""

    seat: int


@frozen(kw_only=True)
class Staging:
    """How a game's scripts are played. Without one, the facts are the fields of its state."""

    shuffle: Callable[[list[str], list[Any], Any], list[str]] | None = None
    """A whole shuffle's words, from its stated top, the seat's moves and passes, an edition."""
    idle: Callable[[Any, Any, int, list[Any]], Any] | None = None
    """The move that a pass stands for, from the set-up, the state, a seat and its moves so far."""
    facts: Callable[[Any], Facts]
    """Those of a state, beside `to-move`, `winners` and `scores`, which every game has."""
    view_facts: Callable[[Any], Facts]
    series_facts: Callable[[Any], Facts] = lambda series: {}
    edition_line: Callable[[Any], list[str]] = lambda edition: []
    pictures: Callable[[Sequence[Any], Any, Set[str]], list[Picture]] | None = None
    """Draws an example's states in order, cropped to its move and to the names of its facts."""
    draws_mid_move: bool = False
    """Whether `pictures` may also be given a state from the middle of a move."""
