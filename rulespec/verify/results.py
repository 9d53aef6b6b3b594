"""What a run of the prover reports."""

from typing import Any, Literal

from attrs import asdict, define, field, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.places import users_line
from rulespec.core.words import printable

SETTLED = ("proved", "witnessed", "refuted", "not-applicable")


@frozen
class Counterexample:
    """Arguments on which the real code breaks an obligation. A position may be unreachable."""

    position: str | None
    move: str | None
    after: str | None
    values: dict[str, str]
    raised: str | None

    def __str__(self) -> str:
        parts = [self.position, self.move and f"Move: {self.move}"]
        parts += [self.after and f"After it: {self.after}"]
        parts += [f"{name} = {value}" for name, value in self.values.items()]
        parts += [self.raised and f"It raises {self.raised}"]
        return "\n".join(part for part in parts if part)


def describe_counterexample(game: AnyGame, values: dict[str, Any], real: object) -> Counterexample:
    rest = dict(values)

    def take(classes: Any) -> Any:
        return next((rest.pop(name) for name in values if isinstance(values[name], classes)), None)

    state = take(game.state_type)
    move = take(game.move_type)

    def show(value: Any) -> str:
        if not isinstance(value, game.state_type):
            return str(value)
        try:
            return game.describe(value)
        except Exception:  # The rules under test may be broken, or the state absurd.
            return repr(value)

    after = None
    try:
        if state and move and not game.broken_rules(state, move):
            after = show(game.apply(state, move))
    except Exception as error:
        real = error
    raised = None
    if isinstance(real, Exception):
        line = users_line(real)
        raised = f"{type(real).__name__}: {real}" + (f" ({line})" if line else "")
    return Counterexample(
        position=state and show(state),
        move=move and str(move),
        after=after,
        values={name: show(value) for name, value in rest.items()},
        raised=raised,
    )


@define
class CaseResult:
    """`holds` is an `unsat` whose premises CPython has seen to be satisfiable.

    One such case shows that the obligation says something, so later ones need only be `unsat`.
    `contradicted` is an `unsat` that CPython finds false.
    """

    verdict: Literal["holds", "unsat", "vacuous", "fails", "contradicted", "unknown"] = "unknown"
    reason: str = ""
    is_spurious: bool = False
    """CPython does not confirm the solver's example, so contracts or summaries forgot too much."""
    counterexample: Counterexample | None = None
    record: str | None = None
    """The game of no moves, if the counterexample is a deal that a game can start from."""
    rules: set[str] = field(factory=set)
    inherited: tuple[str, ...] = ()
    """The facts that it was not given, and that the verdict rests on."""
    scripts: dict[str, str] = field(factory=dict)

    @property
    def passes(self) -> bool:
        return self.verdict in ("holds", "unsat", "vacuous")


@frozen(kw_only=True)
class Result:
    """How one theorem was settled. Its fields are the keys of `rulespec prove --json`.

    `seconds` is processor time, its lemmas' included.
    """

    name: str
    status: str
    seconds: float
    game: str
    claim: str
    reason: str | None = None
    limits: str | None = None
    assumes: tuple[str, ...] = ()
    premises: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    obligations: int = 0
    records: tuple[str, ...] = ()
    counterexample: Counterexample | None = None
    solver: str | None = None
    house_rules: str | None = None
    """Their name and fingerprint, if the result is about a variant."""
    is_false: bool = False
    """Whether the claim is known to be false. One that is not `ok` may be only not shown."""
    inherited: tuple[str, ...] = ()
    """Those of `assumes` that the proof brought in by itself."""
    cached: bool = False
    """Whether it comes from an earlier run on the same code."""
    best: int | None = None
    bound: int | None = None
    """For a highest or a lowest: the best value found, and the value that none can pass."""

    @property
    def failure(self) -> Literal["false", "not shown"] | None:
        """None if it is `ok`."""
        return None if self.ok else "false" if self.is_false else "not shown"

    @property
    def is_exact(self) -> bool:
        """Whether the best game found meets the proved bound."""
        return self.best is not None and self.best == self.bound

    @property
    def remark(self) -> str:
        """What its first line says after the status."""
        value = f"exactly {self.best}" if self.is_exact else f"best found {self.best}"
        notes = [self.failure, self.best is not None and value, self.cached and "cached"]
        return ", ".join(filter(None, notes))  # type: ignore[arg-type]

    @property
    def ok(self) -> bool:
        """Anything but `failed` and `unknown`."""
        return self.status in SETTLED

    def __bool__(self) -> bool:
        # So that `assert prove(claim)` cannot pass by accident.
        return self.ok

    def as_json(self) -> dict[str, Any]:
        left_out = ["is_false", *([] if self.house_rules else ["house_rules"])]
        found = asdict(self, filter=lambda field, value: field.name not in left_out)
        return found | {"failure": self.failure, "exact": self.is_exact}

    def in_words(self) -> list[str]:
        """The verdict and its reasons, without any position or game."""
        under = f" under the house rules {self.house_rules}" if self.house_rules else ""
        remark = f" ({self.remark})" if self.remark else ""
        lines = [f"{self.name}: {self.status}{under}{remark}", self.claim, self.reason]
        if self.inherited:
            lines.append(f"It brought in {', '.join(self.inherited)}.")
        return [line for line in lines if line]

    def __str__(self) -> str:
        lines = self.in_words()
        if self.counterexample:
            lines += ["Confirmed on the real code:", str(self.counterexample)]
        lines += [f"A legal game from the deal:\n{record.rstrip()}" for record in self.records]
        return "\n".join(line for line in lines if line)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Inside a list or the like, the first line is enough.
        lines = self.in_words()[: 1 if len(printer.stack) > 1 else None]
        printer.text(printable("\n".join(lines)))

    def _repr_html_(self) -> str:
        from rulespec.verify.notebooks import as_html

        return as_html(self)
