"""Writing a house rule: a function, with its own wording."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any, TypeVar, get_args, get_type_hints

from attrs import define

from rulespec.contract.game import AnyGame, Game
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import Rule, Standing, declare_house_rule, rules_of
from rulespec.games import find_game, find_rule, game_in
from rulespec.house_rules.rebinding import Function, twin

F = TypeVar("F", bound=Function)


@define(eq=False)
class Declaration:
    """One call of a decorator, and the rule that it made if it was applied to a function."""

    file: str
    line: int
    game: AnyGame
    replaces: Function | None = None
    """The standard function. An added check has none."""
    rule: Rule | None = None
    moves: tuple[type, ...] = ()
    """The kinds of move that an added check is about."""

    @property
    def function(self) -> Any:
        assert self.rule
        return self.rule.function

    def mistake(self, message: str) -> InvalidInput:
        return InvalidInput(message, self.line, self.file)


def declarations(holder: Any) -> list[Declaration]:
    """Those made on a function, or while a module ran: its names would miss a shadowed one."""
    found: list[Declaration] = vars(holder).get(_DECLARED, [])
    return found


_DECLARED = "__rulespec_house_rules__"


def replace_rule(id: str, title: str, text: str, *, refusal: str | None = None) -> Callable[[F], F]:
    """Declare a house rule that takes the place of the function of the rule with this id.

    It has the same parameters. If the rule is a check, `refusal` is what a player is told who
    fails the new one.
    """
    with _at_caller() as (file, line, made):
        old, standard = _with_function(id)
        is_check = any(each.refusal for each in rules_of(standard))
        if refusal is not None and not is_check:
            raise InvalidInput(f"{old.id} is not a check, so it has no refusal: see add_check")
        if refusal is None and is_check:
            refusal = f"the house rule '{title}' forbids it"
        _expect_wording(title=title, text=text, **({"refusal": refusal} if is_check else {}))
        declaration = Declaration(file, line, find_game(old.game), standard)
    return _declaring(declaration, made, title, text, refusal)


def add_check(game: AnyGame | str, title: str, text: str, *, refusal: str) -> Callable[[F], F]:
    """Declare one more check that a move must pass: a function of `state, move`, true if it does.

    It is asked only about moves that pass the game's own checks. If `move` is annotated with a
    kind of move, it is asked only about those.
    """
    with _at_caller() as (file, line, made):
        _expect_wording(title=title, text=text, refusal=refusal)
        found = game if isinstance(game, Game) else find_game(game)
        declaration = Declaration(file, line, found.standard)
    return _declaring(declaration, made, title, text, refusal)


def standard_function(id: str) -> Function:
    """The standard function of a rule, for its replacement to call.

    Ask for it once, outside any function. Other house rules still apply to the rules that it calls.
    """
    with _at_caller():
        function = _with_function(id)[1]
    return apart(function)


def apart(function: Function) -> FunctionType:
    """The same function as another object, which a replacement of the first leaves alone."""
    return twin(function if isinstance(function, FunctionType) else inspect.unwrap(function))


@contextmanager
def _at_caller() -> Iterator[tuple[str, int, list[Declaration]]]:
    """The file and line of the user's call, which an error is given, and that module's list."""
    caller = sys._getframe(3)
    file, line = caller.f_code.co_filename, caller.f_lineno
    try:
        yield file, line, caller.f_globals.setdefault(_DECLARED, [])
    except InvalidInput as error:
        raise InvalidInput(error.message, line, file) from None


def _with_function(id: str) -> tuple[Rule, Function]:
    try:
        rule = find_rule(id)
    except InvalidInput as error:
        if not isinstance(id, str) or "." not in id or game_in(id):
            raise
        hint = "A game of your own must be installed, or given by --game-file."
        raise InvalidInput(f"{error.message}\n{hint}") from None
    if rule.function is None:
        raise InvalidInput(f"{rule.id} lives only at the table, and has no function to replace")
    return rule, rule.function


def _expect_wording(**parts: object) -> None:
    for name, words in parts.items():
        if not isinstance(words, str) or not words.strip():
            raise InvalidInput(f"a house rule's {name} must be some text, not {words!r}")


def _declaring(
    declaration: Declaration, made: list[Declaration], title: str, text: str, refusal: str | None
) -> Callable[[F], F]:
    made.append(declaration)

    def declare(function: F) -> F:
        if not isinstance(function, FunctionType) or function.__name__ == "<lambda>":
            raise declaration.mistake("a house rule must be a function written with 'def'")
        if declaration.rule:
            raise declaration.mistake("this declares one house rule, and is used for two")
        own = twin(function)
        # The tracer knows a function by its code, which closures made from one `def` would share.
        own.__code__ = function.__code__.replace()
        try:
            if declaration.replaces:
                _fit_to(inspect.unwrap(declaration.replaces), own)
            else:
                declaration.moves = _moves_checked(own, declaration.game)
        except (InvalidInput, NameError) as error:
            raise declaration.mistake(str(error)) from None
        id = f"{declaration.game.name}.house.{own.__name__.strip('_').replace('_', '-').lower()}"
        declaration.rule = Rule(id, title, text, Standing.HOUSE, refusal, function=own)
        declare_house_rule(own, declaration.rule)
        setattr(function, _DECLARED, [*declarations(function), declaration])
        return function

    return declare


def _fit_to(standard: Any, own: FunctionType) -> None:
    """Insist on the standard function's parameters, and take its types, which the prover needs."""
    wanted, given = (_bare_signature(each) for each in (standard, own))
    if wanted != given:
        raise InvalidInput(
            f"{own.__name__} takes {given}, but must take {wanted}, as {standard.__name__} does"
        )
    types = get_type_hints(standard, include_extras=True)
    returns = get_type_hints(own).get("return")
    if returns and "return" in types and (returns is bool) != (types["return"] is bool):
        kind = inspect.formatannotation(get_type_hints(standard)["return"])
        raise InvalidInput(f"{own.__name__} must return {kind}, as {standard.__name__} does")
    own.__annotations__ = types
    own.__defaults__ = own.__defaults__ or standard.__defaults__
    own.__kwdefaults__ = own.__kwdefaults__ or standard.__kwdefaults__


def _bare_signature(function: Function) -> str:
    found = inspect.signature(function, follow_wrapped=False).parameters.values()
    return str(inspect.Signature([inspect.Parameter(each.name, each.kind) for each in found]))


def _moves_checked(check: FunctionType, game: AnyGame) -> tuple[type, ...]:
    if (given := _bare_signature(check)) != "(state, move)":
        raise InvalidInput(f"{check.__name__} takes {given}, but a check must take (state, move)")
    types = {name: x for name, x in get_type_hints(check).items() if x not in (Any, object)}
    if types.get("return", bool) is not bool:
        raise InvalidInput(f"{check.__name__} must return bool: True if the move is allowed")
    if types.get("state", game.state_type) is not game.state_type:
        raise InvalidInput(f"the 'state' of {check.__name__} is not a position of {game.title}")
    every, kinds = (get_args(x) or (x,) for x in (game.move_type, types.get("move", object)))
    moves = tuple(x for x in every if any(k in x.__mro__ for k in kinds))
    if not all(any(kind in each.__mro__ for each in every) for kind in kinds):
        raise InvalidInput(f"the 'move' of {check.__name__} is not a move of {game.title}")
    return moves
