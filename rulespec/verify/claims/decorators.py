"""The decorators that declare a claim, with the keywords that each takes."""

from typing import Any

from rulespec.core.errors import InvalidInput
from rulespec.records import Record
from rulespec.verify.claims.declaring import Claim, Declare, Ghost, Step, Theorem, declare


def theorem(
    name: str,
    *,
    also: tuple[Claim, ...] = (),
    given: tuple[Theorem, ...] = (),
    using: tuple[Theorem, ...] = (),
    split: tuple[str, ...] = (),
    headline: bool = False,
    limits: str | None = None,
    rechecks: bool = False,
) -> Declare:
    """A claim that follows from the game's invariant and from the invariants `given`.

    `also` holds further parts of the claim; `using`, lemmas; `split`, paths such as `"move"` or
    `"state.turn"` whose cases are solved apart; `limits`, any way in which it is narrow.
    With `rechecks`, it shows for itself that `apply` raises nothing.
    """
    details = {"given": given, "using": using, "split": split, "headline": headline}
    return declare("theorem", name, also=also, limits=limits, rechecks=rechecks, **details)


def invariant(
    name: str,
    *,
    also: tuple[Claim, ...] = (),
    given: tuple[Theorem, ...] = (),
    using: tuple[Theorem, ...] = (),
    split: tuple[str, ...] = (),
    headline: bool = False,
    ghost: Ghost | None = None,
) -> Declare:
    """A claim proved by induction: it holds after any deal, and every legal move keeps it.

    The parts in `also` are proved from it, not by induction. The rest is as for `theorem`.
    """
    details = {"given": given, "using": using, "split": split, "headline": headline}
    return declare("invariant", name, also=also, ghost=ghost, **details)


def contract(
    name: str, step: Step, *, using: tuple[Theorem, ...] = (), split: tuple[str, ...] = ()
) -> Declare:
    """When it is ready, a step raises nothing, keeps to its frame and bounds, and meets the claim.

    The claim takes the step's arguments, then its result. Whoever is `using` the contract proves
    that the step is ready wherever it is called, and need not look inside it.
    """
    if not isinstance(step, Step):
        raise InvalidInput(f"{name} must be about a Step(function, ready, frame)")
    return declare("contract", name, step=step, using=using, split=split)


def lemma(
    name: str, about: Theorem, *, using: tuple[Theorem, ...] = (), split: tuple[str, ...] = ()
) -> Declare:
    """One more claim about a contract's step. Its further parameters are its user's, by name."""
    if not isinstance(about, Theorem) or about.kind != "contract":
        raise InvalidInput(f"{name} must be about a contract: your own, or one from find_theorem()")
    return declare("lemma", name, step=about.step, about=about, using=using, split=split)


def witness(
    name: str,
    *,
    each: tuple[tuple[Any, ...], ...] = ((),),
    players: int | None = None,
    options: Any = None,
    record: Record | None = None,
    plan: Claim | None = None,
    headline: bool = False,
) -> Declare:
    """Something that happens in a legal game: one game for `each` set of further arguments.

    It is sought with any number of `players` and the default `options`, unless they are given.
    A `record` is a game of your own that shows it.

    With a `plan`, z3 finds the game afresh. It takes the edition and unknowns, states its
    premises, and returns a set-up and moves.
    """
    sought = {"players": players, "options": options, "record": record}
    return declare("witness", name, each=each, plan=plan, headline=headline, **sought)


def refuted(
    name: str, *, players: int | None = None, options: Any = None, record: Record | None = None
) -> Declare:
    """A tempting belief, which a legal game shows to be false. The keywords are `witness`'s."""
    return declare("refuted", name, players=players, options=options, record=record)


def question(
    name: str,
    *,
    given: tuple[Theorem, ...] = (),
    players: int | None = None,
    options: Any = None,
    record: Record | None = None,
) -> Declare:
    """Can this ever happen? The answer is a legal game, a proof that it cannot, or neither.

    `players` and `options` limit the search, and never the proof. A `record` is a game of your
    own that shows it.
    """
    return declare("question", name, given=given, players=players, options=options, record=record)


def highest(
    name: str,
    *,
    players: int | None = None,
    options: Any = None,
    record: Record | None = None,
    bound: int | None = None,
) -> Declare:
    """How high can this go? The function returns a whole number, or None where it does not apply.

    The answer is the best game found, with a bound if one is proved. `players` and `options`
    limit the search, and never the bound. A `record` is a game of your own to improve on.
    A `bound` is tried first, and if it is proved no nearer one is sought.
    """
    return declare("highest", name, players=players, options=options, record=record, bound=bound)


def lowest(
    name: str,
    *,
    players: int | None = None,
    options: Any = None,
    record: Record | None = None,
    bound: int | None = None,
) -> Declare:
    """How low can this go? The rest is as for `highest`."""
    return declare("lowest", name, players=players, options=options, record=record, bound=bound)
