"""Refusing a claim that cannot be settled as it is written, at the user's own line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, get_args

from rulespec.core.bounds import expect, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.core.places import users_line
from rulespec.symbolic.refusals import OutsideSubset, Refusal
from rulespec.symbolic.values import Unsupported
from rulespec.verify.claims.declaring import (
    Claim,
    Theorem,
    classes_of_move,
    further,
    parameters,
    subject,
)
from rulespec.verify.claims.discovery import is_foundation
from rulespec.verify.claims.loops import refuse_late_binding
from rulespec.verify.claims.slips import refuse_no_result, refuse_slips


def place_of(claim: Claim) -> str:
    return f"{claim.__code__.co_filename}:{claim.__code__.co_firstlineno}"


@contextmanager
def citing(claim: Claim) -> Iterator[None]:
    """Make whatever stops the work on a claim a `Refusal`, at its `def` for want of better."""
    try:
        yield
    except OutsideSubset as error:
        code = claim.__code__
        raise Refusal(str(error.called_from(code, code.co_firstlineno))) from None
    except Unsupported as error:
        raise Refusal(f"{place_of(claim)}: the prover does not read {error}") from None
    except Refusal:
        raise
    except InvalidInput as error:
        raise Refusal(f"{place_of(claim)}: {error}") from None
    except SystemExit as error:
        raise Refusal(f"{users_line(error) or place_of(claim)}: it exits Python") from None


def vet(theorem: Theorem) -> None:
    """Raise for what is wrong with it that can be seen without running it."""
    for each in theorem.given:
        is_claimed = each.kind in ("theorem", "invariant")
        if not subject(each.claim) or not is_claimed or each.ghost:
            raise InvalidInput(
                f"{theorem.name} can only be given invariants without ghosts, "
                "and theorems about positions or moves"
            )
        if each.of is not theorem.of:
            raise InvalidInput(f"{theorem.name} is given {each.name}, which is another game's")
    for claim in (theorem.claim, *theorem.also):
        with citing(claim):
            _vet_subject(theorem, claim)
            _vet_further(theorem, claim)
            refuse_late_binding(claim)
        refuse_slips(claim)
    if theorem.kind in ("question", "refuted"):
        refuse_no_result(theorem.claim)
    if theorem.ghost and not further(theorem.claim):
        raise InvalidInput(f"{theorem.name} must take its ghost as its second parameter")
    is_plain = theorem.kind == "invariant" and not (further(theorem.claim) or theorem.given)
    if is_foundation(theorem) and not is_plain:
        raise InvalidInput(
            f"every other theorem assumes {theorem.name}, so it must be an @invariant that takes "
            "only 'state' and is given nothing"
        )
    if not theorem.each:
        raise InvalidInput(f"{theorem.name} asks for no game, since 'each' is empty")


def _vet_subject(theorem: Theorem, claim: Claim) -> None:
    about = subject(claim)
    if theorem.needs_a_game:
        if not about:
            raise InvalidInput(
                f"{theorem.name} must take 'state', 'before, move, after' or 'record' first"
            )
    elif about in (("record",), ("records",)):
        raise InvalidInput("only a witness or a refutation can be about a record")
    game = theorem.of
    for name in set(about) & {"state", "before", "after"}:
        if parameters(claim)[name] not in (game.state_type, Any, object):
            raise InvalidInput(f"{theorem.name} is about {game.title}, but its {name!r} is not")
    moves = {object, game.move_type, *get_args(game.move_type)}
    if "move" in about and not moves.issuperset(classes_of_move(claim)):
        raise InvalidInput(f"{theorem.name} is about {game.title}, but its 'move' is not")


def _vet_further(theorem: Theorem, claim: Claim) -> None:
    if not all(isinstance(rest, tuple | list) for rest in theorem.each):
        raise InvalidInput("each takes tuples of arguments: write each=((one,), (two,))")
    is_searched = theorem.expected != "proved" and not all(theorem.each)
    if is_searched and claim.__defaults__ and subject(claim)[0] not in ("record", "records"):
        raise InvalidInput(
            "a further parameter stands for any value of its type, so it can have no default"
        )
    for index, (name, annotation) in enumerate(further(claim).items()):
        try:
            shape_of(annotation)
        except InvalidInput:
            continue  # It is refused later, if values of it are needed.
        except Exception as error:
            why = f"{type(error).__name__}: {error}"
            raise InvalidInput(f"the type of {name!r} cannot be read: {why}") from None
        for rest in theorem.each:
            if index < len(rest):
                expect(rest[index], annotation, name)
