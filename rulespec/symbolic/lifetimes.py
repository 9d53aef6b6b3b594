"""How long terms live: for one problem, or for many that have much in common."""

import gc
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rulespec.symbolic import terms
from rulespec.symbolic.interpreter import Interpreter

T = TypeVar("T")

_group = terms.table()


@contextmanager
def fresh_interpreter() -> Iterator[Interpreter]:
    """Its problem's text depends on no problem before it."""
    forget()
    try:
        with shared_interpreter(None) as interpreter:
            yield interpreter
    finally:
        forget()


@contextmanager
def shared_interpreter(group: Hashable) -> Iterator[Interpreter]:
    """It starts with what earlier ones worked out. Problems of one group share the most."""
    if terms.count() > terms.MOST_TERMS * (0.6 if group in _group else 0.4):
        forget()
    _group[group] = True
    limit, was_collecting = sys.getrecursionlimit(), gc.isenabled()
    # Lazily merged values read each other to the depth of a game's every step.
    sys.setrecursionlimit(max(limit, 20_000))
    # Nearly all that is built stays alive to the end, and collecting it triples the time.
    gc.disable()
    interpreter = Interpreter()
    try:
        yield interpreter
    except BaseException:
        forget()
        raise
    finally:
        interpreter.retire()
        sys.setrecursionlimit(limit)
        if terms.count():
            gc.freeze()
        if was_collecting:
            gc.enable()


def forget() -> None:
    """Let go of every term and value."""
    is_large = terms.count() > 100_000
    terms.reset()
    gc.unfreeze()
    if is_large:  # Values refer to each other in circles, and the next problem needs the room.
        gc.collect()


def on_a_deep_stack(work: Callable[[], T]) -> T:
    return work()


# CPython maps and unmaps a block of memory each time that recursion crosses the end of one. A huge
# frame makes it take a single block with room for all the calls above. On CPython 3.11, cases of
# the two games' invariants took 8.2 s of processor time with this and 9.4 s without.
on_a_deep_stack.__code__ = on_a_deep_stack.__code__.replace(co_stacksize=2**17)
