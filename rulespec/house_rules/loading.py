"""Running a user's file of house rules, so that none of them is lost."""

import builtins
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from traceback import walk_tb
from types import FunctionType
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.files.reading import AnyPath, in_file
from rulespec.files.running import free_name, run_file
from rulespec.games import all_rules
from rulespec.house_rules.declaring import declarations
from rulespec.house_rules.variants import variant_of


def load_house_rules(path: AnyPath) -> AnyGame:
    """The game under the house rules that a Python file declares or imports. The file is run."""
    with in_file(path):
        module = run_file(path, free_name("rulespec_house_rules"), print=_print)
        held = (each for each in vars(module).values() if isinstance(each, FunctionType))
        imported = (made for function in held for made in declarations(function))
        declared = list(dict.fromkeys([*declarations(module), *imported]))
        if not declared:
            raise InvalidInput("it declares no house rule: see @replace_rule and @add_check")
        for each in declared:
            if each.rule is None:
                raise each.mistake("this declares nothing: it needs an @ before it, and a function")
        name = re.sub(r"[^\w.-]+", "-", Path(path).stem)
        return variant_of(declared[0].game, declared, name, partial(_again, Path(path).resolve()))


@cache
def _again(path: Path, fingerprint: str) -> AnyGame:
    """For another process: the same variant, from the same file."""
    game = load_house_rules(path)
    if game.house_rules is None or game.house_rules.fingerprint != fingerprint:
        raise InvalidInput("its house rules have changed since it was first run", file=str(path))
    return game


@contextmanager
def playing(variant: AnyGame) -> Iterator[None]:
    """Report an error in the game's own rules, which house rules have led where they cannot go."""
    try:
        yield
    except (RulespecError, OSError):
        raise
    except Exception as error:
        rules = {getattr(rule.function, "__code__", None): rule for rule in all_rules(variant)}
        ran = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)]
        inside = [(code, line) for code, line in ran if code in rules]
        house = variant.house_rules
        if not (inside and house) or any(rules[code] in house.rules for code, _ in inside):
            raise
        code, line = inside[-1]
        raise house.mistake(
            f"under these house rules {rules[code].id} fails, and may need replacing too: "
            f"{code.co_filename}: line {line}: {type(error).__name__}: {error}"
        ) from None


def _print(*values: object, **how: Any) -> None:
    """The file's `print`. Standard output is for results, so it says where it comes from."""
    if how.get("file") in (None, sys.stdout):
        caller = sys._getframe(1)
        place = f"{caller.f_code.co_filename}: line {caller.f_lineno} prints:"
        values, how = (place, *values), how | {"file": sys.stderr}
    builtins.print(*values, **how)
