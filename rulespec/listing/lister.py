"""One game's compiled listing, and what to do where compiling fails."""

from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from typing import Any

from rulespec.listing.forms import MOST_MOVES, forms_of
from rulespec.listing.loops import Loops
from rulespec.listing.watching import Watch


class Lister:
    """Lists what `objections` accepts, for as long as `is_current()`."""

    def __init__(
        self,
        objections: Callable[[Any, Any], Any],
        move_type: Any,
        order: Callable[[Any], tuple[Any, ...]] | None,
    ) -> None:
        def loops(seats: int, is_quick: bool) -> Loops:
            rest = forms_of(move_type, seats), order, seats, is_quick
            try:
                return Loops(objections, *rest)
            except Exception:
                # Perhaps the code is too deep for Python. A partial is called, never read.
                return Loops(partial(objections), *rest)

        self.objections, self.move_type, self.watch = objections, move_type, Watch(objections)
        self.is_current = self.watch.is_unchanged
        self.quick = cache(partial(loops, is_quick=True))
        self.careful = cache(partial(loops, is_quick=False))

    def moves(self, state: Any, seat: int, seats: int) -> list[Any]:
        if self.watch.is_steady:
            quick = self.quick(seats)
            try:
                return quick.moves(state, seat)
            except Exception:
                # A test was made before the one that guards it, or its result cannot be indexed.
                # If the fault is in the rules instead, the careful loops meet it too.
                pass
        try:
            return self.careful(seats).moves(state, seat)
        except Exception as error:
            failure = error
        # An error from compiled code does not show the rule's line, so look for it in the real one.
        for form in forms_of(self.move_type, seats):
            for move in islice(form.moves(seat, seats), MOST_MOVES):
                self.objections(state, move)
        raise failure
