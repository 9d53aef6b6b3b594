"""Making the variant of a game that some house rules describe."""

import re
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any, get_type_hints

from rulespec.contract.game import AnyGame, Game
from rulespec.contract.house_rules import VARIANTS, HouseRules
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import Objections, need, rules_of
from rulespec.games import find_game
from rulespec.house_rules.declaring import Declaration, apart, declarations, standard_function
from rulespec.house_rules.fingerprints import fingerprint
from rulespec.house_rules.rebinding import Function, Rebinding
from rulespec.house_rules.references import References
from rulespec.house_rules.tables import tables_from


def with_house_rules(game: AnyGame | str, *rules: Function, name: str = "house") -> AnyGame:
    """The game under these functions, each declared with `replace_rule` or `add_check`.

    Records and results call them by `name`. The standard game is left as it is.
    """
    found = game if isinstance(game, Game) else find_game(game)
    if found.house_rules:
        raise InvalidInput(f"{found!r} has house rules already: give them all in one call")
    if not isinstance(name, str) or not re.fullmatch(r"[\w.-]+", name):
        raise InvalidInput(f"house rules need a name of letters, digits and dashes, not {name!r}")
    if not rules:
        raise InvalidInput("there is no house rule: see @replace_rule and @add_check")
    for each in rules:
        if not (hasattr(each, "__code__") and declarations(each)):
            raise InvalidInput(f"{each!r} is not a function under @replace_rule or @add_check")
    return variant_of(found, [made for each in rules for made in declarations(each)], name)


def variant_of(
    game: AnyGame,
    declared: Sequence[Declaration],
    name: str,
    load_again: Callable[[str], AnyGame] | None = None,
) -> AnyGame:
    play = References(game, game)
    standard = play.found
    for index, each in enumerate(declared):
        _vet(each, game, standard)
        _refuse_clashes(each, declared[:index])
    replacements = {each.replaces: each.function for each in declared if each.replaces}
    for function, table in tables_from(list(replacements), play) if replacements else ():
        raise next(each for each in declared if each.replaces is function).mistake(
            f"{rules_of(function)[0].id} cannot be replaced, since {table} was computed from it "
            "when the game was imported: the game would need a function under @cache instead"
        )
    if checks := [each for each in declared if not each.replaces]:
        objections = game.rules.objections
        first = replacements.get(objections) or apart(objections)
        replacements[objections] = _with_checks(first, checks)
    rebind = Rebinding(game, replacements)
    try:
        variant = rebind(game, keep=True)
    except InvalidInput as error:
        raise declared[0].mistake(error.message) from None
    house_rules = HouseRules(
        name=name,
        fingerprint=fingerprint(game, declared, standard),
        rules=tuple(each.rule for each in declared if each.rule),
        replaced={
            old.id: each.rule
            for each in declared
            if each.replaces and each.rule
            for old in rules_of(each.replaces)
        },
        standard=game,
        load_again=load_again,
        rebind=rebind,
    )
    # The copies hold this very object, so it cannot be evolved. Nobody else has seen it yet.
    object.__setattr__(variant, "house_rules", house_rules)
    VARIANTS[str(house_rules)] = variant
    return variant


def _vet(declared: Declaration, game: AnyGame, standard: dict[int, Any]) -> None:
    name = declared.function.__name__
    if declared.game is not game:
        raise declared.mistake(f"{name} is a rule of {declared.game.title}, not of {game.title}")

    def is_the_games(value: Any) -> bool:
        is_rule = isinstance(value, FunctionType) and bool(rules_of(value))
        return id(value) in standard or (is_rule and value is not declared.function)

    uses = References(game, declared.function, is_the_games).found
    if id(standard_function) in uses:
        raise declared.mistake(f"{name} must not call standard_function: do so above the function")
    if declared.replaces is None:
        return
    old = rules_of(declared.replaces)[0].id
    if id(declared.replaces) not in standard:
        raise declared.mistake(
            f"play never calls the function of {old}, so {name} would do nothing"
        )
    if id(declared.replaces) in uses:
        raise declared.mistake(
            f"{name} calls the function that it replaces, which is now itself: "
            f"call standard_function({old!r}) instead"
        )


def _refuse_clashes(declared: Declaration, earlier: Sequence[Declaration]) -> None:
    (rule,) = rules_of(declared.function)
    for other in earlier:
        where = f"line {other.line}" + (f" of {other.file}" if other.file != declared.file else "")
        if declared.replaces and other.replaces is declared.replaces:
            ids = " and ".join(each.id for each in rules_of(declared.replaces))
            raise declared.mistake(f"the function of {ids} is replaced twice, first on {where}")
        if rules_of(other.function)[0].id == rule.id:
            raise declared.mistake(f"two house rules are named {rule.id}, the first on {where}")


def _with_checks(first: Function, added: Sequence[Declaration]) -> Function:
    checks = tuple((each.function, each.moves) for each in added)

    def objections(state: Any, move: Any) -> Objections:
        found: Objections = first(state, move)
        if found:
            return found
        for check, kinds in checks:
            if isinstance(move, kinds):
                found = found + need(check, state, move)
        return found

    objections.__annotations__ = get_type_hints(first, include_extras=True)
    return objections
