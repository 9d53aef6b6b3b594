"""What a theorem's proof rests on: invariants, contracts and lemmas."""

from collections.abc import Iterable, Iterator

from rulespec.core.errors import InvalidInput
from rulespec.verify.claims.declaring import Theorem, subject
from rulespec.verify.claims.discovery import foundation, is_foundation, theorems_of


def with_support(theorems: Iterable[Theorem]) -> dict[str, Theorem]:
    """These theorems and all that they rest on, each after what it rests on."""
    found: dict[str, Theorem] = {}

    def add(theorem: Theorem) -> None:
        if found.get(theorem.name) is not theorem:
            for each in (*assumptions(theorem), *lemmas(theorem)):
                add(each.declared)
            if found.setdefault(theorem.name, theorem) is not theorem:
                raise InvalidInput(f"two theorems are named {theorem.name}")

    for theorem in theorems:
        add(theorem.declared)
    return found


def assumptions(theorem: Theorem) -> tuple[Theorem, ...]:
    """The invariants that its proof takes for granted."""
    if theorem.needs_a_game or theorem.is_support or is_foundation(theorem):
        return ()
    if not any(map(subject, (theorem.claim, *theorem.also))):
        return ()
    return (foundation(theorem.of), *theorem.given)


def checks_steps(theorem: Theorem) -> bool:
    """Whether it shows that steps are ready and raise nothing. Other proofs rely on these."""
    return theorem.kind == "contract" or is_foundation(theorem) or theorem.rechecks


def own_contracts(theorem: Theorem) -> tuple[Theorem, ...]:
    """Those that the game's invariant does not use. The theorem shows that they are ready."""
    if theorem.is_support or is_foundation(theorem) or not theorem.using:
        return ()
    known = lemmas(foundation(theorem.of))
    used = dict.fromkeys(each.about or each for each in theorem.using)
    return tuple(each for each in used if each.kind == "contract" and each not in known)


def contracts(theorem: Theorem) -> tuple[Theorem, ...]:
    """Those of the steps that its proof does not look inside.

    They are used only where they are known to be ready: the game's invariant shows that for
    `apply`, and a contract for its own step.
    """
    checked = (*_checked_by(checker_of(theorem), theorem), *own_contracts(theorem))
    for each in theorem.using:
        if (each.about or each) not in checked:
            raise InvalidInput(f"{theorem.name} cannot use {each.name}: its step is never checked")
    if theorem.is_support:
        return checked if theorem.using else ()
    is_about_moves = any(len(subject(claim)) > 1 for claim in (theorem.claim, *theorem.also))
    return checked if is_about_moves or theorem.kind in ("invariant", "question") else ()


def checker_of(theorem: Theorem) -> Theorem:
    """The one whose proof shows that steps are ready in the code that this one is about."""
    return theorem.about or (theorem if theorem.step else foundation(theorem.of))


def shown_ready_by(checker: Theorem) -> list[Theorem]:
    """The contracts of the steps that it calls. Of calls within those steps it shows nothing."""
    return [each for each in checker.using if each.kind == "contract"]


def _checked_by(checker: Theorem, user: Theorem) -> Iterator[Theorem]:
    for each in shown_ready_by(checker):
        assert each.step
        # With no frame a step could return any position, which is of no use without a lemma.
        is_known = checks_steps(user) or any(lemma.about is each for lemma in user.using)
        if not is_known and each.step.frame is None and returns_a_position(each):
            yield from _checked_by(each, user)
        else:
            yield each


def returns_a_position(contract: Theorem) -> bool:
    return contract.step is not None and contract.step.returns is contract.of.state_type


def lemmas(theorem: Theorem) -> tuple[Theorem, ...]:
    """The contracts and lemmas that it relies on, and those that they do."""
    if theorem.needs_a_game:
        return ()
    direct = (*filter(None, [theorem.about]), *contracts(theorem), *theorem.using)
    return tuple(dict.fromkeys(each for used in direct for each in (*lemmas(used), used)))


def own_parts(theorem: Theorem) -> set[str]:
    """Its name and its own lemmas'. If another lemma fails, it is unproved but may be true."""
    return {theorem.name, *(name for each in theorem.using for name in own_parts(each))}


def inherits(theorem: Theorem) -> bool:
    """Whether its proof may bring in facts that it was not given."""
    proofs = theorem.of.proofs
    is_spelt_out = proofs is not None and not proofs.inherit and theorem in theorems_of(theorem.of)
    return bool(assumptions(theorem)) and not is_spelt_out
