"""One game's compiled listing, and what to do where compiling fails."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from rulespec.core.source import Unsupported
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
        def loops(seats: int, is_quick: bool, read: Callable[..., Any] = objections) -> Loops:
            rest = forms_of(move_type, seats), order, move_type, seats, is_quick
            try:
                return Loops(read, *rest)
            except (Unsupported, SyntaxError, RecursionError, MemoryError):
                # The code is too long or too deep for Python. A partial is called, never read.
                return Loops(partial(objections), *rest)

        self.objections, self.watch = objections, Watch(objections)
        self.is_current = self.watch.is_unchanged
        self.quick = cache(partial(loops, is_quick=True))
        self.careful = cache(partial(loops, is_quick=False))
        self.plain = cache(partial(loops, is_quick=False, read=partial(objections)))

    def moves(self, state: Any, seat: int, seats: int) -> list[Any]:
        if self.watch.is_steady:
            quick = self.quick(seats)
            try:
                return quick.moves(state, seat)
            except Exception:
                # An index reads ahead and needs hashable results. If the fault is in the rules
                # instead, the careful loops meet it too.
                pass
        try:
            return self.careful(seats).moves(state, seat)
        except Exception:
            pass  # Raised from compiled code, the error would not show the line of the rule.
        return self.plain(seats).moves(state, seat)
