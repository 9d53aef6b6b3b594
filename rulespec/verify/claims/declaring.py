"""The kinds of theorem. A claim is a plain function, and its docstring says it in words.

The names of its first parameters say what it is about:

- `state`: every reachable position;
- `before, move, after`: every legal move from a reachable position;
- `record` or `records`: one whole game or several, for a witness or a refutation;
- anything else: just its arguments.

Every further parameter ranges over all the values of its annotated type.
"""

import inspect
import re
import sys
import typing
from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files
from types import FrameType, ModuleType
from typing import Any, Literal
from weakref import WeakKeyDictionary

from attrs import define, evolve, field, frozen

from rulespec.contract.game import DECLARED, AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import as_int
from rulespec.games import find_game, has_game
from rulespec.records import Record
from rulespec.verify.claims.loops import note_outer_names
from rulespec.verify.settings import expect_searchable

Claim = Callable[..., Any]
Kind = Literal[
    "theorem",
    "invariant",
    "contract",
    "lemma",
    "witness",
    "refuted",
    "question",
    "highest",
    "lowest",
]

_SUBJECTS = (("before", "move", "after"), ("state",), ("record",), ("records",))
_RUNS_LATER = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR

_parameters: WeakKeyDictionary[Claim, dict[str, Any]] = WeakKeyDictionary()


def parameters(claim: Claim) -> dict[str, Any]:
    """Each parameter's name and annotation, as they were when first asked for."""
    if not inspect.isfunction(claim):
        raise InvalidInput(f"a claim must be a function written with 'def', not {claim!r}")
    if claim not in _parameters:
        if claim.__code__.co_flags & _RUNS_LATER:
            raise InvalidInput(f"{claim.__name__} must return its answer, with no yield or async")
        try:
            hints = typing.get_type_hints(claim, include_extras=True)
        except NameError as error:
            raise InvalidInput(f"an annotation of {claim.__name__} is unknown: {error}") from None
        found = inspect.signature(claim).parameters
        for name, each in found.items():
            which = f"the parameter {name!r} of {claim.__name__}"
            if name not in hints:
                raise InvalidInput(f"{which} needs a type annotation")
            if each.kind not in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
                raise InvalidInput(f"{which} must be a plain one, with no * before it")
        _parameters[claim] = {name: hints[name] for name in found}
    return _parameters[claim]


def take_parameters(claim: Claim, found: dict[str, Any]) -> None:
    """For a claim that the prover makes, which passes its arguments on to one of the user's."""
    _parameters[claim] = found


def subject(claim: Claim) -> tuple[str, ...]:
    """The first parameters that say what it is about. A `state: int` is only a number."""
    found = parameters(claim)
    names = next((each for each in _SUBJECTS if tuple(found)[: len(each)] == each), ())
    return names if all(_can_be(name, found[name]) for name in names) else ()


def _can_be(name: str, annotation: Any) -> bool:
    if annotation in (Any, object):
        return True
    if name == "records":
        return Record in typing.get_args(annotation) or annotation is tuple
    if name == "record":
        return annotation is Record
    classes = {*(typing.get_args(annotation) or [annotation])}
    for game in DECLARED.values():
        moves = {*(typing.get_args(game.move_type) or [game.move_type])}
        if classes <= moves if name == "move" else annotation is game.state_type:
            return True
    return False


def classes_of_move(claim: Claim) -> tuple[type, ...]:
    """The moves that a claim about moves speaks of. With `move: Place`, only placements."""
    annotation = parameters(claim)["move"]
    classes = typing.get_args(annotation) or (annotation,)
    return classes if all(isinstance(x, type) and x is not Any for x in classes) else (object,)


def further(claim: Claim, skip: int = 0) -> dict[str, Any]:
    """The parameters after its subject."""
    return dict(list(parameters(claim).items())[len(subject(claim)) + skip :])


def words_of(claim: Claim) -> str:
    return " ".join((inspect.getdoc(claim) or claim.__name__.replace("_", " ")).split())


@frozen
class Ghost:
    """History that only a proof needs. It is the claim's second parameter.

    `start(state, ...)` is its value at the deal, and `update(ghost, before, move, after, ...)`
    its value after a move. Both then take the claim's further parameters. Where an `assume` in
    either fails, nothing is known of the history, so the claim must hold of any value.
    """

    start: Claim
    update: Claim


@frozen
class Focus:
    """The parts of a position that a step reads, as unknowns of their own.

    That spares the solver trying each place where they might be. `parts` takes the step's
    arguments. `put` takes them and any parts, and returns the position with those parts instead.
    """

    parts: Claim
    put: Claim
    split: tuple[str, ...] = ()
    """The parts whose cases are solved apart."""


@frozen
class Step:
    """A function that takes a position first, and what proofs may rely on.

    `ready` takes its arguments. A function that returns a position has a `frame`, which takes
    them and some position, and returns the first with only what may change taken from the other.
    """

    function: Claim
    ready: Claim
    frame: Claim | None = None
    focus: Focus | None = None

    @property
    def returns(self) -> Any:
        return typing.get_type_hints(self.function, include_extras=True)["return"]


@frozen(eq=False, kw_only=True, repr=False)
class Theorem:
    """A named claim, and how to settle it. The decorators give one."""

    name: str
    of: AnyGame
    kind: Kind
    claim: Claim
    also: tuple[Claim, ...] = ()
    given: tuple["Theorem", ...] = ()
    using: tuple["Theorem", ...] = ()
    split: tuple[str, ...] = ()
    ghost: Ghost | None = None
    headline: bool = False
    limits: str | None = None
    step: Step | None = None
    about: "Theorem | None" = None
    rechecks: bool = False
    each: tuple[tuple[Any, ...], ...] = ((),)
    players: int | None = None
    options: Any = None
    record: Record | None = None
    plan: Claim | None = None
    bound: int | None = None
    fixed: Mapping[str, Any] = field(factory=dict)
    general: "Theorem | None" = None

    def __repr__(self) -> str:
        return f"<Theorem {self.name}>"

    @property
    def game(self) -> str:
        return self.of.name

    @property
    def declared(self) -> "Theorem":
        """Itself, as it was before any `at` or bound."""
        return self.general or self

    @property
    def is_support(self) -> bool:
        """A contract or a lemma: it is proved with the theorems that use it, and not listed."""
        return self.kind in ("contract", "lemma")

    @property
    def is_extreme(self) -> bool:
        return self.kind in ("highest", "lowest")

    @property
    def needs_a_game(self) -> bool:
        """Whether only a game can settle it."""
        return self.kind in ("witness", "refuted") or self.is_extreme

    @property
    def text(self) -> str:
        return " ".join(map(words_of, (self.claim, *self.also)))

    @property
    def expected(self) -> str:
        """The status it should have. A question is also answered by `proved`: it cannot happen."""
        if self.kind in ("witness", "question") or self.is_extreme:
            return "witnessed"
        return "refuted" if self.kind == "refuted" else "proved"

    @property
    def records(self) -> tuple[str, ...]:
        """The texts of the games that the package keeps for it."""
        package = self.of.proofs.module if self.of.proofs else ""
        if not self.claim.__module__.startswith(f"{package}."):
            return ()
        if not (folder := files(package) / "records").is_dir():
            return ()
        stem = self.name.removeprefix(f"{self.game}.")
        kept = sorted(folder.iterdir(), key=lambda file: file.name)
        return tuple(f.read_text("utf-8") for f in kept if f.name.partition(".")[0] == stem)

    def at(self, /, **fixed: Any) -> "Theorem":
        """For `given`: this invariant, with some of its further parameters set."""
        for name in fixed.keys() - further(self.claim).keys():
            raise InvalidInput(f"{self.name} has no further parameter {name!r}")
        return evolve(self, fixed={**self.fixed, **fixed}, general=self.declared)


Declare = Callable[[Claim], Theorem]


@define
class Declaration:
    """One call of a decorator, and the theorem that it made if it was applied to a function."""

    file: str
    line: int
    theorem: Theorem | None = None


def declarations(names: dict[str, Any]) -> list[Declaration]:
    """Those made while a module ran. Its names alone would miss one that is shadowed or local."""
    found: list[Declaration] = names.setdefault("__rulespec_declarations__", [])
    return found


def theorems_in(*modules: ModuleType) -> tuple[Theorem, ...]:
    found: dict[str, Theorem] = {}
    for each in (each for module in modules for each in declarations(vars(module))):
        if each.theorem and found.setdefault(each.theorem.name, each.theorem) is not each.theorem:
            where = f"{each.file}:{each.line}"
            raise InvalidInput(f"{where}: two theorems are named {each.theorem.name}")
    return tuple(each for each in found.values() if not each.is_support)


def _running_module(frame: FrameType) -> dict[str, Any]:
    while frame.f_code.co_name != "<module>" and frame.f_back:
        frame = frame.f_back
    names = frame.f_globals
    is_its_file = frame.f_code.co_filename == names.get("__file__")
    if is_its_file and names.setdefault("__rulespec_run__", frame.f_code) is not frame.f_code:
        # A module that is reloaded keeps its names, and with them the last run's declarations.
        names |= {"__rulespec_run__": frame.f_code, "__rulespec_declarations__": []}
    return names


def declare(kind: Kind, name: str, **details: Any) -> Declare:
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z0-9][\w.-]*", name):
        raise InvalidInput(
            f"a claim needs a name of letters, digits and dashes: @{kind}('my-claim')"
        )

    if isinstance(details.get("split"), str):
        details["split"] = (details["split"],)
    for keyword in ("also", "given", "using", "split", "each"):
        if keyword in details:
            if isinstance(details[keyword], str) or not isinstance(details[keyword], Iterable):
                raise InvalidInput(f"{keyword} takes a tuple: write {keyword}=(one,) for just one")
            details[keyword] = tuple(details[keyword])
    if not all(isinstance(each, Theorem) for each in details.get("given", ())):
        raise InvalidInput(
            f"{name} can only be given invariants, not plain functions or names: "
            "find_theorem(name) gives one of the game's"
        )
    if not all(isinstance(each, Theorem) and each.is_support for each in details.get("using", ())):
        raise InvalidInput(f"{name} can only use contracts and lemmas")
    if not all(isinstance(each, str) for each in details.get("split", ())):
        raise InvalidInput(f"{name} must be split by names of parameters, such as 'move'")
    details |= {key: as_int(details[key]) for key in ("players", "bound") if key in details}
    if type(details.get("bound")) not in (int, type(None)):
        raise InvalidInput(f"the bound of {name} must be a whole number")
    ghost = details.get("ghost")
    functions = (ghost.start, ghost.update) if isinstance(ghost, Ghost) else (None,)
    if ghost is not None and not all(map(inspect.isfunction, functions)):
        raise InvalidInput(f"the ghost of {name} must be Ghost(start, update), of two functions")
    caller = sys._getframe(2)
    made = declarations(_running_module(caller))
    made.append(declaration := Declaration(caller.f_code.co_filename, caller.f_lineno))

    def decorate(claim: Claim) -> Theorem:
        game = _game_of(name, claim)
        if step := details.get("step"):
            _expect_arguments(name, kind, claim, step, game)
        expect_searchable(game, *map(details.get, ("players", "options", "record")))
        if kind in ("invariant", "question") and subject(claim) not in _SUBJECTS[:2]:
            raise InvalidInput(f"{name} must take 'state', or 'before, move, after', first")
        # What holds of every move needs no induction of its own.
        is_step = kind == "invariant" and subject(claim) != ("state",)
        if is_step and ghost:
            raise InvalidInput(f"{name} has a ghost, so it must take 'state' first")
        for part in filter(inspect.isfunction, (claim, *details.get("also", ()))):
            note_outer_names(part)
        theorem = Theorem(
            name=name if name.startswith(f"{game.name}.") else f"{game.name}.{name}",
            of=game,
            kind="theorem" if is_step else kind,
            claim=claim,
            **details,
        )
        if declaration.theorem:
            made.append(evolve(declaration, theorem=theorem))
        else:
            declaration.theorem = theorem
        return theorem

    return decorate


def _expect_arguments(name: str, kind: Kind, claim: Claim, step: Step, game: AnyGame) -> None:
    ready = list(parameters(step.ready).values())
    function = step.function
    if not inspect.isfunction(function) or "return" not in function.__annotations__:
        raise InvalidInput(f"the step of {name} must be a function that says what it returns")
    if ready[:1] != [game.state_type] or len(ready) != len(inspect.signature(function).parameters):
        raise InvalidInput(
            f"{step.ready.__name__} must take what {function.__name__} takes, a position first"
        )
    more = len(parameters(claim)) - len(ready) - 1
    if more < 0 or (more and kind == "contract"):
        raise InvalidInput(f"{name} must take what {function.__name__} takes, and then its result")


def _game_of(name: str, claim: Claim) -> AnyGame:
    """The game that its name starts with, or the one whose types its parameters have."""
    annotations = parameters(claim).values()
    prefix, dot, _ = name.partition(".")
    if dot and has_game(prefix):
        return find_game(prefix)
    for annotation in annotations:
        for game in DECLARED.values():
            if _belongs_to(annotation, game):
                return game
    if has_game(name):
        return find_game(name)
    raise InvalidInput(f"{name} is about no game: annotate a parameter with a game's State")


def _belongs_to(annotation: Any, game: AnyGame) -> bool:
    """Whether it is declared where the game's state is, or in the package around that."""
    home = game.state_type.__module__
    module = getattr(annotation, "__module__", "")
    is_near = "." in home and f"{module}.".startswith(f"{home.rpartition('.')[0]}.")
    return module == home or is_near or annotation == game.move_type
