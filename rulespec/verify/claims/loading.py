"""Running a user's file of claims, so that none of them is lost."""

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from traceback import walk_tb
from types import ModuleType

from rulespec.core.errors import InvalidInput
from rulespec.game_files import LOADED, load_game
from rulespec.verify.claims import declaring
from rulespec.verify.claims.declaring import Theorem, declarations, theorems_in
from rulespec.verify.claims.discovery import theorems_of
from rulespec.verify.proving.obligations import with_support

_DECORATORS = ("theorem", "invariant", "question", "witness", "refuted", "contract", "lemma")


def load_claims(file: str) -> tuple[Theorem, ...]:
    """The claims that a Python file declares, wherever it does, and those that it imports."""
    path = Path(file).resolve()
    if not path.is_file():
        raise InvalidInput(f"{file} is not a Python file")
    source = path.read_bytes()
    game = load_game(file) if _declares_a_game(source, path) else None
    module = LOADED[path] if game else _run(source, path, file)
    for line, name in _never_declared(ast.parse(source), module):
        raise InvalidInput(
            f"{file}:{line}: the claim {name} was not declared when the file ran: "
            "it needs an @ before it, and must not stand in code that is never called"
        )
    own = tuple(dict.fromkeys((*(theorems_of(game) if game else ()), *theorems_in(module))))
    if not own:
        raise InvalidInput(f"{file} declares no claim: see @invariant, @theorem and @question")
    settled = with_support(own)
    imported = [each for each in vars(module).values() if isinstance(each, Theorem)]
    found = (*own, *(x for x in imported if x.name not in settled and _is_a_users(x)))
    settled = with_support(found)
    for each in declarations(vars(module)):
        if each.theorem and each.theorem.name not in settled:
            raise InvalidInput(f"{file}: no claim uses {each.theorem.name}, so it is not proved")
    return found


def _declares_a_game(source: bytes, path: Path) -> bool:
    """Such a file is run only once, as a game's, and all of that game's theorems are its own."""
    with suppress(SyntaxError, ValueError):
        calls = (each.func for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Call))
        return path in LOADED or any(ast.unparse(x).endswith("define_game") for x in calls)
    return False


def _is_a_users(theorem: Theorem) -> bool:
    return not theorem.is_support and not theorem.claim.__module__.startswith("rulespec.")


def _run(source: bytes, path: Path, file: str) -> ModuleType:
    name = f"rulespec_claims_{sum(each.startswith('rulespec_claims_') for each in sys.modules)}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))
    try:
        with _printing_to_stderr():
            # From the text itself: cached bytecode can miss an edit made within the second.
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        lines = [
            line for frame, line in walk_tb(error.__traceback__) if frame.f_globals is vars(module)
        ]
        where = f"{file}:{lines[-1]}" if lines else file
        if isinstance(error, SystemExit):
            raise InvalidInput(f"{where}: the file exits before its claims are settled") from None
        raise InvalidInput(f"{where}: {type(error).__name__}: {error}") from None
    return module


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """Standard output is for results, even if the file prints through another program."""
    sys.stdout.flush()
    results = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(results, 1)
        os.close(results)


def _never_declared(tree: ast.Module, module: ModuleType) -> Iterator[tuple[int, str]]:
    """The line and the name of each call of a decorator that made no claim."""
    made = declarations(vars(module))
    decorators = [getattr(declaring, name) for name in _DECORATORS]
    # A decorator imported inside a function is not among the module's names.
    imported = {
        alias.asname or alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("rulespec.verify")
        for alias in node.names
        if alias.name in _DECORATORS
    }
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name)) if name in imported or any(
                vars(module).get(name) is each for each in decorators
            ):
                pass
            case ast.Call(ast.Attribute(owner, name)) if name in _DECORATORS and (
                ast.unparse(owner).endswith("verify")
                or getattr(vars(module).get(ast.unparse(owner)), name, None) in decorators
            ):
                pass
            case _:
                continue
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        here = [each for each in made if each.file == module.__file__ and each.line in lines]
        if not here or not all(each.theorem for each in here):
            yield node.lineno, ast.unparse(node.args[0] if node.args else node)
