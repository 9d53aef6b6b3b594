"""From a theorem to what the solver must show."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from math import prod
from typing import Any, Literal, get_args

from attrs import evolve, frozen

from rulespec.core.bounds import Shape, expect, per_seat_field, shape_of
from rulespec.core.source import Unsupported
from rulespec.symbolic.inputs import alternatives, cases
from rulespec.symbolic.premises import holds
from rulespec.verify.claims.declaring import (
    Claim,
    Focus,
    Step,
    Theorem,
    classes_of_move,
    further,
    parameters,
    subject,
)
from rulespec.verify.claims.discovery import foundation, is_foundation
from rulespec.verify.proving import formulas
from rulespec.verify.proving.support import (
    assumptions,
    checks_steps,
    contracts,
    inherits,
    returns_a_position,
)

ANY_HISTORY = "the history, if an assume in the ghost fails"
GIVEN = " as given"
"""Ends the names of a guess's further unknowns. Its step may have a `state` or a `move` too."""
_OF_A_MOVE = formulas.holds_after, formulas.never_happens_after


def _own(unknowns: dict[str, Any]) -> dict[str, Any]:
    """The prover's own unknowns get names with a space, which no parameter of a claim can have."""
    return {f"the {name}": annotation for name, annotation in unknowns.items()}


@frozen(eq=False)
class Obligation:
    """`formula(*constants, *unknowns)` is true, and raises nothing, for all the unknowns."""

    owner: Theorem
    label: str
    formula: Claim
    constants: tuple[Any, ...]
    unknowns: dict[str, Any]
    fact: formulas.Fact | None = None
    """What a move must keep, if each step might keep it too."""
    failure: str = "false of these arguments, which play may not reach"
    """What a counterexample means."""
    role: Literal["needed", "induction", "instead"] = "needed"
    """If the one `instead` holds, those of the `induction` are not needed."""

    @property
    def is_a_guess(self) -> bool:
        """Whether it is a lemma that is only tried, so that nobody will see a counterexample."""
        return self.owner.step is not None and self.fact is not None

    @property
    def fact_takes(self) -> dict[str, Any]:
        """The unknowns that `fact` is given after the position."""
        if self.is_a_guess:
            return {name: x for name, x in self.unknowns.items() if name.endswith(GIVEN)}
        is_of_a_move = self.fact and self.fact[0] in _OF_A_MOVE
        return {name: x for name, x in self.unknowns.items() if is_of_a_move or " " not in name}

    @property
    def shapes(self) -> dict[str, Shape]:
        return {name: shape_of(annotation) for name, annotation in self.unknowns.items()}

    def shown(self, values: dict[str, Any]) -> dict[str, Any]:
        """Values of the unknowns, with any parts in focus put back into their position."""
        if ghost := self.owner.ghost:
            can_fail = any("assume" in f.__code__.co_names for f in (ghost.start, ghost.update))
            return {name: x for name, x in values.items() if can_fail or name != ANY_HISTORY}
        if self.formula is not formulas.in_focus:
            return values
        focus, arity, size = self.constants[:3]
        return {**values, next(iter(values)): focus.put(*list(values.values())[: arity + size])}

    def cases(self) -> list[dict[str, int]]:
        """Between them the cases cover every value: they are made from the types."""
        game, step = self.owner.of, self.owner.step
        own = {name.removeprefix("the "): name for name in self.unknowns if " " in name}
        by_name = {"before": "the state"} | own | {name: name for name in self.unknowns}
        paths = [self.table_size(game.state_type), self.table_size(game.setup_type)]
        paths += [_rooted(path, own) for path in (step.focus.split if step and step.focus else ())]
        # The cases that the game's invariant needs are likely to suit a user's claim too.
        usual = foundation(game).split if inherits(self.owner) else ()
        paths += [_rooted(path, own) for path in usual if not self.owner.split]
        paths += [_rooted(path, by_name) for path in self.owner.split]
        return list(cases(self.shapes, tuple(dict.fromkeys(paths))))

    @property
    def has_few_deals(self) -> bool:
        """Whether it is about a deal, and its further parameters have few values between them.

        The claim is then run on each, and counts a shuffle in the very terms that the rules do.
        """
        rest = [shape for name, shape in self.shapes.items() if " " not in name]
        with suppress(Unsupported):
            return self.label == "deal" and prod(len(alternatives(each)) for each in rest) <= 64
        return False

    def players(self, pins: Mapping[str, int]) -> int | None:
        """The size of the table in one case, if it has a table."""
        game = self.owner.of
        return pins.get(
            self.table_size(game.state_type), pins.get(self.table_size(game.setup_type))
        )

    def table_size(self, kind: Any) -> str:
        """The path to the number of players in the first unknown of this type, if there is one."""
        name = next((name for name, each in self.unknowns.items() if each is kind), "")
        return f"{name}.{per_seat_field(kind)}"


def _rooted(path: str, unknowns: dict[str, str]) -> str:
    root, dot, rest = path.partition(".")
    return unknowns.get(root, "") + dot + rest


@lru_cache(maxsize=1024)
def obligations(theorem: Theorem) -> tuple[Obligation, ...]:
    """Its own, without those of its lemmas and assumptions."""
    if theorem.needs_a_game:
        return ()
    if theorem.step:
        return (_focused(_about_a_step(theorem, theorem.step)), *_focus_check(theorem))
    known = assumptions(theorem)
    if theorem.kind == "question":
        return *_impossibility(theorem, known), *_with_no_induction(theorem, known)
    if theorem.kind != "invariant":
        found = [_direct(theorem, claim, known) for claim in (theorem.claim, *theorem.also)]
    else:
        found = [
            *_induction(theorem, known),
            *(_consequence(theorem, c, known) for c in theorem.also),
            *_with_no_induction(theorem, known),
        ]
    # A label names exported files, and two parts may have the same name.
    labels = [each.label.casefold() for each in found]
    return tuple(
        evolve(each, label=f"{each.label}+{index}") if labels[index] in labels[:index] else each
        for index, each in enumerate(found)
    )


def waits_for_a_search(obligation: Obligation) -> bool:
    """Whether its counterexample is shown only if a long search finds no legal game."""
    return inherits(obligation.owner) and "the state" in obligation.unknowns


def _with_no_induction(theorem: Theorem, invariants: tuple[Theorem, ...]) -> Iterator[Obligation]:
    """If what is known of any position implies the claim, the deal and the move are not needed."""
    if inherits(theorem) and subject(theorem.claim) == ("state",) and not theorem.ghost:
        rest, (_, position, _) = further(theorem.claim), _subjects(theorem)
        is_event = theorem.kind == "question"
        formula = formulas.not_in_any_position if is_event else formulas.of_any_position
        constants = _known(invariants, rest), theorem.claim
        yield Obligation(
            theorem, "consequence", formula, constants, position | rest, role="instead"
        )


def _consequence(invariant: Theorem, part: Claim, known: tuple[Theorem, ...]) -> Obligation:
    """A further part may rely on the invariant, if it has the parameters for it."""
    can = not invariant.ghost and further(invariant.claim).items() <= further(part).items()
    return _direct(invariant, part, (*known, invariant) if can else known)


def _known(invariants: tuple[Theorem, ...], available: dict[str, Any]) -> formulas.Known:
    """Gives each invariant its further arguments: those fixed, or the claim's of the same name."""
    known = []
    for each in invariants:
        for name, value in each.fixed.items():
            expect(value, further(each.claim)[name], name)
        if _is_matched(each, available):
            names = [*available, *each.fixed]
            picks = (len(names) - 1 - names[::-1].index(name) for name in further(each.claim))
            known.append((each.claim, tuple(each.fixed.values()), tuple(picks)))
    return tuple(known)


def _is_matched(given: Theorem, available: dict[str, Any]) -> bool:
    rest = further(given.claim).items()
    has_all = all(name in given.fixed or available.get(name) == each for name, each in rest)
    return has_all and subject(given.claim) == ("state",)


def loosely_given(obligation: Obligation) -> list[Theorem]:
    """What it is given that is about moves, or that has parameters which the claim has not."""
    return [each for each in obligation.owner.given if not _is_matched(each, obligation.unknowns)]


def claim_of(fact: Theorem) -> Claim:
    """As it is proved: of only some moves, if its annotation says so."""
    is_about_moves = not fact.step and "move" in subject(fact.claim)
    return _for_its_moves(fact, fact.claim) if is_about_moves else fact.claim


def _subjects(theorem: Theorem) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    game = theorem.of
    state = {"state": game.state_type}
    return _own({"setup": game.setup_type}), _own(state), _own({**state, "move": game.move_type})


def further_than_step(lemma: Theorem) -> dict[str, Any]:
    assert lemma.step
    return dict(list(parameters(lemma.claim).items())[len(parameters(lemma.step.ready)) + 1 :])


def _about_a_step(theorem: Theorem, step: Step) -> Obligation:
    arguments = _own(parameters(step.ready))
    if theorem.kind == "contract":
        players = theorem.of.players if returns_a_position(theorem) else None
        constants = step, step.returns, players, theorem.claim
        return Obligation(theorem, "step", formulas.contract_is_kept, constants, arguments)
    unknowns = arguments | further_than_step(theorem)
    return Obligation(
        theorem, "step", formulas.of_any_step, (step, len(arguments), theorem.claim), unknowns
    )


def _parts_in_focus(step: Step, focus: Focus) -> dict[str, Any]:
    return _own(dict(list(parameters(focus.put).items())[len(parameters(step.ready)) :]))


def _focused(obligation: Obligation) -> Obligation:
    step = obligation.owner.step
    if step is None or step.focus is None:
        return obligation
    arguments, parts = _own(parameters(step.ready)), _parts_in_focus(step, step.focus)
    constants = step.focus, len(arguments), len(parts), obligation.formula, obligation.constants
    unknowns = arguments | parts | obligation.unknowns
    return evolve(obligation, formula=formulas.in_focus, constants=constants, unknowns=unknowns)


def _focus_check(theorem: Theorem) -> Iterator[Obligation]:
    step = theorem.step
    if theorem.kind == "contract" and step and step.focus:
        constants = step, step.focus, tuple(_parts_in_focus(step, step.focus).values())
        formula = formulas.focus_loses_nothing
        yield Obligation(theorem, "focus", formula, constants, _own(parameters(step.ready)))


def guesses(obligation: Obligation) -> Iterator[Obligation]:
    """Lemmas worth trying when none was given: that each step keeps what the move must keep."""
    theorem = obligation.owner
    for each in contracts(theorem) if obligation.fact else ():
        if each.step and each.step.frame and not checks_steps(theorem):
            arguments = _own(parameters(each.step.ready))
            lemma = evolve(each, kind="lemma", about=each)
            constants = each.step, len(arguments), obligation.fact
            unknowns = arguments | {x + GIVEN: kind for x, kind in obligation.fact_takes.items()}
            formula = formulas.kept_by_any_step
            yield _focused(
                Obligation(lemma, "guess", formula, constants, unknowns, obligation.fact)
            )


def _direct(theorem: Theorem, claim: Claim, invariants: tuple[Theorem, ...]) -> Obligation:
    label = claim.__name__.replace("_", "-")
    _, position, step = _subjects(theorem)
    if not subject(claim):
        return Obligation(theorem, label, formulas.of_any_arguments, (claim,), parameters(claim))
    rest = further(claim)
    known = _known(invariants, rest)
    if subject(claim) == ("state",):
        return Obligation(theorem, label, formulas.of_any_position, (known, claim), position | rest)
    constants = theorem.of, known, _for_its_moves(theorem, claim)
    fact = (formulas.holds_after, _guarded(theorem, constants[-1])) if inherits(theorem) else None
    return Obligation(theorem, label, formulas.of_any_move, constants, step | rest, fact)


def _guarded(theorem: Theorem, claim: Claim) -> Claim:
    return formulas.assuming_well_formed(theorem.of, foundation(theorem.of).claim, claim)


def _for_its_moves(theorem: Theorem, claim: Claim) -> Claim:
    classes = classes_of_move(claim)
    is_narrow = {*classes} < {*get_args(theorem.of.move_type)}
    return formulas.for_moves(classes, claim) if is_narrow else claim


def _induction(theorem: Theorem, invariants: tuple[Theorem, ...]) -> Iterator[Obligation]:
    claim, game = theorem.claim, theorem.of
    deal, _, step = _subjects(theorem)
    rest = further(claim, skip=bool(theorem.ghost))
    if is_foundation(theorem):
        claim = formulas.within_bounds(game.state_type, claim)
    known = _known(invariants, rest)
    if theorem.ghost is None:
        yield _at_the_deal(theorem, formulas.of_any_deal, (game, claim), deal | rest)
        formula, fact = formulas.kept_by_any_move, (holds, claim)
        yield _in_a_move(theorem, formula, (game, known, claim), step | rest, fact)
        return
    history = further(claim)
    kind = next(iter(history.values()))
    ghost, anything = (theorem.ghost, kind, claim), {ANY_HISTORY: kind}
    yield _at_the_deal(theorem, formulas.ghost_of_any_deal, (game, *ghost), deal | anything | rest)
    unknowns = step | anything | history
    yield _in_a_move(theorem, formulas.ghost_kept_by_any_move, (game, known, *ghost), unknowns)


def _at_the_deal(theorem: Theorem, *details: Any) -> Obligation:
    failure = "not inductive: it fails at the deal"
    return evolve(Obligation(theorem, "deal", *details), failure=failure, role="induction")


def _in_a_move(theorem: Theorem, *details: Any) -> Obligation:
    failure = "not inductive: here is the position, which play may not reach"
    return evolve(Obligation(theorem, "move", *details), failure=failure, role="induction")


def _impossibility(theorem: Theorem, invariants: tuple[Theorem, ...]) -> Iterator[Obligation]:
    event, game = theorem.claim, theorem.of
    deal, _, step = _subjects(theorem)
    rest = further(event)
    constants = game, _known(invariants, rest), event
    if subject(event) == ("state",):
        yield _at_the_deal(theorem, formulas.not_in_any_deal, (game, event), deal | rest)
        formula, fact = formulas.not_begun_by_any_move, (formulas.never_happens, event)
        yield _in_a_move(theorem, formula, constants, step | rest, fact)
    else:
        constants = *constants[:2], _for_its_moves(theorem, event)
        kept = formulas.never_happens_after, _guarded(theorem, constants[-1])
        yield _in_a_move(theorem, formulas.not_in_any_move, constants, step | rest, kept)
