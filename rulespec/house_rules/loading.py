"""Running a user's file of house rules, so that none of them is lost."""

import builtins
import io
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import count
from os import fspath
from pathlib import Path
from traceback import walk_tb
from types import FunctionType, ModuleType
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.files.reading import AnyPath, in_file, read_text
from rulespec.games import all_rules
from rulespec.house_rules.declaring import declarations
from rulespec.house_rules.variants import variant_of

_numbers = count()


def load_house_rules(path: AnyPath) -> AnyGame:
    """The game under the house rules that a Python file declares or imports. The file is run."""
    with in_file(path):
        module = _run(read_text(path), fspath(path))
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


def _run(source: str, file: str) -> ModuleType:
    module = ModuleType(f"rulespec_house_rules_{next(_numbers)}")
    sys.modules[module.__name__] = module
    vars(module).update(__file__=file, print=_print)
    if (folder := str(Path(file).resolve().parent)) not in sys.path:
        sys.path.append(folder)
    # The fingerprint and the prover read the source, which must be the text that is run.
    linecache.cache[file] = len(source), None, io.StringIO(source).readlines(), file
    with placing_errors(file):
        try:
            # From the text itself: cached bytecode can miss an edit made within the second.
            code = compile(source, file, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            line, why = getattr(error, "lineno", None), getattr(error, "msg", error)
            raise InvalidInput(f"SyntaxError: {why}", line, file) from None
        exec(code, vars(module))
    return module


@contextmanager
def placing_errors(file: str) -> Iterator[None]:
    """Report an error that arose in this file's code, or an exit from it, at the last such line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        ran = walk_tb(error.__traceback__)
        lines = [line for frame, line in ran if frame.f_code.co_filename == file]
        if not lines or (isinstance(error, InvalidInput) and error.file):
            raise
        if isinstance(error, SystemExit):
            raise InvalidInput("house rules must not exit Python", lines[-1], file) from None
        kind = "" if isinstance(error, RulespecError) else f"{type(error).__name__}: "
        raise InvalidInput(f"{kind}{error}", lines[-1], file) from None


@contextmanager
def playing(variant: AnyGame) -> Iterator[None]:
    """Report an error in the game's own rules, which house rules have led where they cannot go."""
    try:
        yield
    except (RulespecError, OSError):
        raise
    except Exception as error:
        ids = {getattr(rule.function, "__code__", None): rule.id for rule in all_rules(variant)}
        ran = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)]
        inside = [(code, line) for code, line in ran if code in ids]
        if not inside or not variant.house_rules:
            raise
        code, line = inside[-1]
        raise variant.house_rules.mistake(
            f"under these house rules {ids[code]} fails, and may need replacing too: "
            f"{code.co_filename}: line {line}: {type(error).__name__}: {error}"
        ) from None


def _print(*values: object, **how: Any) -> None:
    """The file's `print`. Standard output is for results, so it says where it comes from."""
    if how.get("file") in (None, sys.stdout):
        caller = sys._getframe(1)
        place = f"{caller.f_code.co_filename}: line {caller.f_lineno} prints:"
        values, how = (place, *values), how | {"file": sys.stderr}
    builtins.print(*values, **how)
