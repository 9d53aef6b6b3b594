"""Changing a set-up a card at a time, with no knowledge of the game beyond its types.

A pile is any tuple that a set-up leaves to chance. Which changes to it give another valid set-up
is found by trying a few, and the game checks every set-up that is made here.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, product
from random import Random
from typing import Any

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import PerSeat, RecordShape, Shape, TableSize, TupleShape, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.core.frozen import evolve
from rulespec.core.paths import Path, part_at, with_part

DEAL_COST = 10
"""Making and checking a set-up, in moves."""
_SAMPLES = 8
"""How many set-ups, and changes of each kind, a dealer learns from."""


def swapped(value: Any, one: Path, other: Path) -> Any:
    return with_part(with_part(value, one, part_at(value, other)), other, part_at(value, one))


@frozen
class Pile:
    """Where some cards lie in a set-up, and how they may change."""

    path: Path
    item: Shape
    seat: int | None
    moved: Path | None
    """The part of a card that can change places with another's: all of it, a field or nothing."""
    free: tuple[tuple[Path, tuple[Any, ...]], ...]
    """The parts that can change alone, such as the way a card is turned, with their values."""


class Dealer:
    """Makes set-ups near to a given one. `draw` gives any set-up for a number of players."""

    def __init__(
        self,
        game: AnyGame,
        draw: Callable[[int], Any],
        random: Random,
        keep: Collection[str] = (),
        seats: Collection[int] | None = None,
    ) -> None:
        self._game, self._draw, self._random = game, draw, random
        self._seats = seats
        """If given, only their piles may change."""
        fixed = [shape_of(each) for each in (game.options_type, game.edition_type) if each]
        self.by_chance: dict[str, Shape] = {
            name: shape
            for name, shape in getattr(shape_of(game.setup_type), "fields", {}).items()
            if not (name in keep or shape in fixed)
            and type(getattr(shape, "bounds", None)) is not TableSize
        }
        """The fields of a set-up that may change."""
        self._learnt: dict[tuple[int, Path], tuple[Any, Any]] = {}
        self._favoured = Counter[Any]()
        self.cures: defaultdict[Any, Counter[str]] = defaultdict(Counter)
        """By check, how often each kind of change has made a move pass it, and "none" has."""
        self._samples: dict[int, list[Any]] = {}
        self._piles: dict[tuple[int, Path], Pile] = {}

    def is_valid(self, setup: Any) -> bool:
        try:
            self._game.dealing.check_setup(setup)
        except InvalidInput:
            return False
        return True

    def piles(self, setup: Any) -> list[Pile]:
        """Those that can change at all."""
        players, found = self._game.player_count(setup), []
        whole = RecordShape(type(setup), self.by_chance)
        for path, item, seat in self._tuples(setup, whole, (), None):
            if self._seats is not None and seat not in self._seats:
                continue
            if (players, path) not in self._piles:
                # Every seat's pile is taken to be like the first's.
                family = players, tuple(step for step in path if isinstance(step, str))
                if family not in self._learnt:
                    self._learnt[family] = self._learn(players, path, item)
                self._piles[players, path] = Pile(path, item, seat, *self._learnt[family])
            pile = self._piles[players, path]
            if part_at(setup, path) and (pile.moved is not None or pile.free):
                found.append(pile)
        return found

    def _tuples(
        self, value: Any, shape: Shape, path: Path, seat: int | None
    ) -> Iterator[tuple[Path, Shape, int | None]]:
        if isinstance(shape, RecordShape):
            for name, each in shape.fields.items():
                yield from self._tuples(getattr(value, name), each, (*path, name), seat)
        elif isinstance(shape, TupleShape):
            is_per_seat = type(shape.length) is PerSeat
            inner = [
                found
                for index, each in enumerate(value)
                if is_per_seat or isinstance(shape.item, TupleShape)
                for found in self._tuples(
                    each, shape.item, (*path, index), index if is_per_seat else seat
                )
            ]
            yield from inner or [(path, shape.item, seat)]

    def _learn(self, players: int, path: Path, item: Shape) -> tuple[Any, Any]:
        random = self._random
        samples = [each for each in self._samples_for(players) if _has_cards(each, path)]

        def slots(setup: Any, part: Path) -> list[Path]:
            return [(*path, index, *part) for index in range(len(part_at(setup, path)))]

        def swaps(part: Path) -> Iterator[bool]:
            for setup in samples:
                one = random.choice(slots(setup, part))
                held = part_at(setup, one)
                if others := [x for x in slots(setup, part) if part_at(setup, x) != held]:
                    yield self.is_valid(swapped(setup, one, random.choice(others)))

        def values_if_free(part: Path) -> tuple[Any, ...]:
            values = tuple(dict.fromkeys(part_at(s, x) for s in samples for x in slots(s, part)))
            for setup in samples * 2:
                one = random.choice(slots(setup, part))
                others = [each for each in values if each != part_at(setup, one)]
                if others and self.is_valid(with_part(setup, one, random.choice(others))):
                    return values
            return ()

        fields: list[Path] = [(name,) for name in getattr(item, "fields", ())]
        free = {part: values for part in fields or [()] if (values := values_if_free(part))}
        bound = [part for part in fields if part not in free]
        if free and len(bound) == 1 and all(swaps(bound[0])):
            return bound[0], tuple(free.items())
        return (() if any(swaps(())) else None), tuple(free.items())

    def changed(self, setup: Any) -> Any:
        """The set-up with any one thing changed but its options, or None if that is not valid."""
        random, piles = self._random, self.piles(setup)
        if piles and (self._seats is not None or random.random() < 0.7):
            pile = random.choice(piles)
            slot = random.randrange(len(part_at(setup, pile.path)))
            made = self._redrawn(setup, pile, slot, 0, slot)
            alike = [each for each in piles if each.item is pile.item and each is not pile]
            if alike and random.random() < 0.2:  # They may have been dealt from one deck.
                path = random.choice(alike).path
                other = (*path, random.randrange(len(part_at(setup, path))))
                made = swapped(setup, (*pile.path, slot), other)
        else:
            if self._seats is not None or not (names := list(self.by_chance)):
                return None
            name, other = random.choice(names), self._draw(self._game.player_count(setup))
            made = evolve(setup, **{name: getattr(other, name)})
        return made if made != setup and self.is_valid(made) else None

    def resized(self, setup: Any) -> Any:
        """The set-up with one thing more or fewer in a tuple whose length may vary, or None."""
        random = self._random
        other = random.choice(self._samples_for(self._game.player_count(setup)))
        pairs = {name: (getattr(setup, name), getattr(other, name)) for name in self.by_chance}
        names = [name for name, (x, y) in pairs.items() if type(x) is tuple and len(x) != len(y)]
        if not names:
            return None
        name = random.choice(names)
        mine, theirs = pairs[name]
        if len(mine) > len(theirs):
            at = random.randrange(len(mine))
            tried = [mine[:at] + mine[at + 1 :]]
        else:
            new = random.choice([x for x in theirs if x not in mine] or theirs)
            tried = [(*mine[:at], new, *mine[at:]) for at in range(len(mine) + 1)]
        return next(filter(self.is_valid, (evolve(setup, **{name: x}) for x in tried)), None)

    def reseated(self, setup: Any, other: Any) -> Any:
        """`other`, which is for another table size, with those of `setup`'s piles that fit it."""
        for name, shape in self.by_chance.items():
            value, theirs = getattr(setup, name), getattr(other, name)
            if type(getattr(shape, "length", None)) is PerSeat:
                value = (*value, *theirs[len(value) :])[: len(theirs)]
            made = evolve(other, **{name: value})
            other = made if type(value) is tuple and self.is_valid(made) else other
        return other

    def _samples_for(self, players: int) -> list[Any]:
        if players not in self._samples:
            self._samples[players] = [self._draw(players) for _ in range(_SAMPLES)]
        return self._samples[players]

    def late(self, setup: Any, state: Any, seat: int) -> tuple[Any, Any]:
        """A set-up in which this seat has lately drawn another card, or None; and that card.

        The moves that led to `state` are legal under it if that card was unseen, and no move
        needed the one that it replaces. So they must be replayed.
        """
        piles, random = self.piles(setup), self._random
        piles = [each for each in piles if each.seat == seat] or piles
        if not piles:
            return None, None
        pile = random.choice(piles)
        size, drawn = len(part_at(setup, pile.path)), self.drawn(setup, state, pile)
        if drawn:
            slot = max(0, drawn - 1 - int(random.expovariate(1.5)))
            made = self._redrawn(setup, pile, slot, drawn * (random.random() < 0.6), drawn)
        else:
            slot = random.randrange(size)
            made = self._redrawn(setup, pile, slot, 0, slot)
        card = part_at(made, (*pile.path, slot, *(pile.moved or ())))
        return made if made != setup and self.is_valid(made) else None, card

    def favour(self, card: Any) -> None:
        """Deal this card late more often."""
        self._favoured[card] += 1

    def favourite(self) -> Any:
        """The card that has been favoured more than all others together, or None."""
        for card, times in self._favoured.most_common(1):
            if 2 * times > self._favoured.total():
                return card
        return None

    def swaps_for(self, setup: Any, state: Any, move: Any) -> Iterator[Any]:
        """Set-ups with two cards swapped, valid or not, the likeliest to allow the move first."""
        named = {part for _, part in parts_in(move)}
        for pile, cards, drawn in self._seen_from(setup, state, move.seat):
            if (moved := pile.moved) is None:
                continue
            faces = [part_at(card, moved) for card in cards]
            unseen = {faces[index]: index for index in range(len(cards) - 1, drawn - 1, -1)}
            sources = sorted(unseen.values(), key=lambda index: -self._favoured[faces[index]])
            wanted = [index for index in sources if faces[index] in named]
            # The card drawn last is the likeliest to be still in the hand.
            slots = range(drawn - 1, -1, -1) if drawn else range(len(cards))
            pairs = chain(
                product(slots[:3], wanted),
                product(slots[:1], (index for index in slots if faces[index] in named)),
                product(slots, [*sources, *range(drawn)]),
            )
            for one, other in pairs:
                if faces[one] != faces[other]:
                    made = swapped(cards, (one, *moved), (other, *moved))
                    yield with_part(setup, pile.path, made)

    def turns_for(self, setup: Any, state: Any, move: Any) -> Iterator[Any]:
        """Likewise, with one of the parts that can change alone changed."""
        for pile, cards, drawn in self._seen_from(setup, state, move.seat):
            for slot in sorted(range(len(cards)), key=lambda index: abs(index - drawn)):
                for part, values in pile.free:
                    for value in values:
                        if value != part_at(cards[slot], part):
                            yield with_part(setup, (*pile.path, slot, *part), value)

    def _seen_from(self, setup: Any, state: Any, seat: int) -> Iterator[tuple[Pile, Any, int]]:
        """Each pile, this seat's first, with its cards and how many of them have been drawn."""
        for pile in sorted(self.piles(setup), key=lambda pile: pile.seat != seat):
            yield pile, part_at(setup, pile.path), self.drawn(setup, state, pile)

    def drawn(self, setup: Any, state: Any, pile: Pile) -> int:
        """How many of its cards have left the pile, if the position holds the rest. Else 0."""
        cards = part_at(setup, pile.path)
        held = _tuples_of(state, shape_of(type(state)), pile.item, pile.seat)
        left = (len(each) for each in held if cards[len(cards) - len(each) :] == each)
        return len(cards) - max(left, default=len(cards))

    def _redrawn(self, setup: Any, pile: Pile, slot: int, unseen: int, turned: int) -> Any:
        """Swap the card in `slot` with one from `unseen` on, and change what is free in another."""
        random, cards = self._random, part_at(setup, pile.path)
        if pile.moved is not None:
            # By kind of card, so that the rare ones come up as often as the common.
            where = {part_at(cards[n], pile.moved): n for n in range(unseen, len(cards))}
            where.pop(part_at(cards[slot], pile.moved), None)
            if where:
                weights = [1 + min(2 * self._favoured[card], len(where)) for card in where]
                (other,) = random.choices(list(where.values()), weights)
                cards = swapped(cards, (slot, *pile.moved), (other, *pile.moved))
        for part, values in pile.free:
            at = turned if part and turned < len(cards) else slot
            cards = with_part(cards, (at, *part), random.choice(values))
        return with_part(setup, pile.path, cards)


def parts_in(record: Any) -> Iterator[tuple[str, Any]]:
    """The name and value of each field, and of each field within those."""
    for each in getattr(record, "__attrs_attrs__", ()):
        yield each.name, (value := getattr(record, each.name))
        yield from parts_in(value)


def _has_cards(setup: Any, path: Path) -> bool:
    try:
        return bool(part_at(setup, path))
    except IndexError:
        return False


def _tuples_of(value: Any, shape: Shape, item: Shape, seat: int | None) -> Iterator[Sequence[Any]]:
    """The tuples of such items in a position, leaving out other seats' if a seat is given."""
    if isinstance(shape, RecordShape):
        for name, each in shape.fields.items():
            yield from _tuples_of(getattr(value, name), each, item, seat)
    elif isinstance(shape, TupleShape):
        if shape.item is item:
            yield value
        elif type(shape.length) is PerSeat:
            for each in value if seat is None else value[seat : seat + 1]:
                yield from _tuples_of(each, shape.item, item, seat)
