"""What a game gives the look-up beside its words: steps in order, and positions to try."""

from collections.abc import Callable
from typing import Literal

from attrs import field, frozen

from rulespec.book.examples import Facts


@frozen
class Procedure:
    """Rules that apply one after another, such as tie-breaks. Ids leave out the game's name.

    Each step is a rule's id, or several parted by spaces if a player chooses among them.
    """

    title: str
    steps: tuple[str, ...]
    about: str = ""
    """Other rules that are shown with these steps, parted by spaces."""


Relation = Literal["put", "go", "use", "hit", "destroy", "pass"]


@frozen
class Pair:
    """A question on two pieces. Each is the set of glossary concepts that its words name.

    "Does a watchtower stop an Army?" comes as whether an Army can `pass` a watchtower.
    """

    piece: frozenset[str]
    relation: Relation
    target: frozenset[str]
    same_owner: bool | None
    """Whether one player owns both, or None if the question does not say."""


@frozen
class Trial:
    """A game that puts a `Pair` to the test. It states no answer: the rules give that.

    The answer is yes if the script's last move is legal and leaves the facts in `success`.
    """

    assumed: Callable[[], str]
    """The position and the move, in the reader's language."""
    script: str
    """As in a worked example."""
    rules: str
    """Ids without the game's name, parted by spaces. Of those that run, the last is cited."""
    success: Facts = field(factory=dict)
    players: int = 2


Trials = Callable[[Pair], Trial | None]
"""The trial for a pair, or None if no one position settles it."""
