"""One game's compiled listing, and what to do where compiling fails."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from rulespec.listing.forms import MOST_MOVES, forms_of
from rulespec.listing.loops import Loops
from rulespec.listing.masks import Memo
from rulespec.listing.watching import Watch


class Lister:
    """Lists what `objections` accepts at a table of one size."""

    def __init__(
        self,
        objections: Callable[[Any, Any], Any],
        move_type: Any,
        order: Callable[[Any], tuple[Any, ...]] | None,
        seats: int,
    ) -> None:
        self.objections, self.order, self.seats = objections, order, seats
        self.forms = forms_of(move_type, seats)
        self.watch = Watch(objections)
        self.loops = Memo(self._compile)
        """The quick loops under True, and the careful ones under False."""

    def _compile(self, is_quick: bool) -> Loops:
        rest = self.forms, self.order, self.seats, is_quick
        try:
            return Loops(self.objections, *rest)
        except Exception:
            # Perhaps the code is too deep for Python. A partial is called, never read.
            return Loops(partial(self.objections), *rest)

    def moves(self, state: Any, seat: int) -> list[Any]:
        if not self.watch.is_unchanged():
            self.watch, self.loops = Watch(self.objections), Memo(self._compile)
        if self.watch.is_steady:
            quick: Loops = self.loops[True]
            try:
                return quick.moves(state, seat)
            except Exception:
                # A test was made before the one that guards it, or its result cannot be indexed.
                # If the fault is in the rules instead, the careful loops meet it too.
                pass
        try:
            careful: Loops = self.loops[False]
            return careful.moves(state, seat)
        except Exception as error:
            failure = error
        # An error from compiled code does not show the rule's line, so look for it in the real one.
        for form in self.forms:
            for move in islice(form.moves(seat, self.seats), MOST_MOVES):
                self.objections(state, move)
        raise failure
