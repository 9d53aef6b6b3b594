"""What a game tells the browser table: how its board is drawn, tapped and laid out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from attrs import evolve, frozen

from rulespec.book.narration import Sentence
from rulespec.core.errors import InvalidInput
from rulespec.core.language import _
from rulespec.core.words import quoted, read_seat

T = TypeVar("T")


@frozen
class Face:
    """How something looks: in words and, if it has a drawing, as SVG shapes of this size."""

    words: str
    shapes: str = ""
    size: tuple[int, int] = (0, 0)


@frozen
class Area:
    """A grid of places, filled row by row. A question names a place by its key."""

    title: str
    columns: int
    places: Mapping[str, Face]
    notes: Sequence[str] = ()
    seat: int | None = None
    has_side: bool = False
    """Whether the last column is set apart, as a hand is from the board beside it."""


class Ask(Protocol):
    """Puts a question to the player, and returns the value of the key that they tap.

    A key may be that of a place on the board. A value gets a button if `show` gives a face.
    """

    def __call__(
        self, question: str, choices: Mapping[str, T], show: Callable[[T], Face | None] = ...
    ) -> T: ...


@frozen
class Sketch:
    """A position of which only the cards that matter are stated, as facts like `a1: P2 wood`."""

    players: int
    options: Any
    edition: Any
    facts: Mapping[str, str]
    is_finished: bool

    def items(self, key: str) -> list[str]:
        """The parts of a fact that lists several things, with commas between."""
        return [each.strip() for each in self.facts.get(key, "").split(",") if each.strip()]

    def stating(self, key: str, *items: object) -> "Sketch":
        """With this fact in place of any earlier one, or without it if there are no items."""
        facts = {**self.facts, key: ", ".join(map(str, items))}
        return evolve(self, facts={key: value for key, value in facts.items() if value})

    def seat(self, word: str) -> int:
        seat = read_seat(word)
        possible_if(0 <= seat < self.players, _("{seat} is not playing.", seat=word))
        return seat

    def expect_only(self, keys: Iterable[str]) -> None:
        for key in sorted(self.facts.keys() - set(keys)):
            raise InvalidInput(_("This table has no place for {key}.", key=quoted(key)))


@frozen
class Setting:
    """Something that is chosen from a list, not tapped. `values` has the words for each value."""

    key: str
    label: str
    values: Mapping[str, str]
    chosen: str
    seat: int | None = None
    change: Callable[[str], Sketch] | None = None
    """The sketch with another value. Without it, the value becomes the fact `key`."""


@frozen(kw_only=True, eq=False)
class Tabletop:
    """A game without one can still be played at the table, from a list of its legal moves."""

    board: Callable[[Any, Mapping[int, Any]], Sequence[Area]]
    """From any seat's view, for what is public, and by seat the views whose secrets may show."""
    compose: Callable[[Any, Ask], Any]
    """The move, legal or not, that the seat with this view taps out."""
    in_public: Callable[[Any, Sequence[Sentence]], Iterable[Sentence]]
    """The story of a move, without what it gives away."""
    later: Callable[[Any, Any], object] | None = None
    """Given the state after a move and the move, runs the rules for an effect that is put off."""
    edit: Callable[[Sketch, Ask], Sketch]
    """One change to a sketch. Questions with buttons come first, and make up the palette."""
    settings: Callable[[Sketch], Iterable[Setting]]
    fill_in: Callable[[Sketch], Any]
    """A whole state that fits the sketch. Raises `InvalidInput` with the reason if none does."""
    filled_in: Callable[[], str]
    """Tells the player what `fill_in` makes up."""
    score: Callable[[Any], object]
    """Runs the rules that decide a finished state, so that they can be told."""
    score_sheet: Callable[[Any], Sequence[Sequence[object]]]
    """An outcome as rows, the headings first."""
    deal_settings: Callable[[Sketch], Iterable[Setting]] = lambda sketch: ()
    deal_choices: Callable[[Sketch], Mapping[str, Any]] = lambda sketch: {}
    """What `deal_settings` has chosen, as keyword arguments of `new_setup`."""


def possible_if(holds: object, reason: str) -> None:
    if not holds:
        raise InvalidInput(reason)


def number_in(text: str, numbers: range) -> int:
    known = {str(each): each for each in numbers}
    wrong = _("{text} is not a number from {least} to {most}.")
    possible_if(text in known, wrong.format(text=quoted(text), least=numbers[0], most=numbers[-1]))
    return known[text]
