"""One game's compiled listing, kept up to date with its rules."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from rulespec.listing.forms import forms_of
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
            forms = forms_of(move_type, seats)
            return Loops(objections, forms, order, move_type, seats, is_quick)

        self.objections, self.watch = objections, Watch(objections)
        self.is_current = self.watch.is_unchanged
        self.quick = cache(partial(loops, is_quick=True))
        self.careful = cache(partial(loops, is_quick=False))

    def moves(self, state: Any, seat: int, seats: int) -> list[Any]:
        if self.watch.is_steady:
            try:
                return self.quick(seats).moves(state, seat)
            except Exception:
                pass  # If the fault is in the rules, the careful loops meet it too.
        return self.careful(seats).moves(state, seat)
