"""Running a user's file of claims, so that none of them is lost."""

import ast
import atexit
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from rulespec.core.errors import InvalidInput
from rulespec.files.reading import read_text
from rulespec.files.running import free_name, run_file
from rulespec.game_files import LOADED, declares_a_game, load_game
from rulespec.verify.claims import decorators
from rulespec.verify.claims.declaring import Theorem, declarations, theorems_in
from rulespec.verify.claims.discovery import theorems_of
from rulespec.verify.proving.support import with_support

_DECORATORS = (
    "theorem",
    "invariant",
    "question",
    "highest",
    "lowest",
    "witness",
    "refuted",
    "contract",
    "lemma",
)


def load_claims(files: Iterable[str]) -> dict[str, tuple[Theorem, ...]]:
    """The claims that each Python file declares, wherever it does, and those that it imports.

    A file that another of them imports is still run only once.
    """
    with ExitStack() as afterwards:
        return {file: _claims_in(file, afterwards) for file in files}


def _claims_in(file: str, afterwards: ExitStack) -> tuple[Theorem, ...]:
    path = Path(file).resolve()
    if not path.is_file():
        raise InvalidInput(f"{file} is not a Python file")
    with _printing_to_stderr():
        # A game's file is run only once, and all of that game's theorems are its own.
        game = load_game(file) if declares_a_game(file) else None
        module = LOADED[path] if game else _imported(path) or _run(path)
    if path.stem not in sys.modules and _would_be_imported(path):
        sys.modules[path.stem] = module
        afterwards.callback(sys.modules.pop, path.stem, None)
    tree = ast.parse(read_text(file))
    for line, name in _never_declared(tree, module):
        raise InvalidInput(
            f"{file}:{line}: the claim {name} was not declared when the file ran: "
            "it needs an @ before it, and must not stand in code that is never called"
        )
    own = tuple(dict.fromkeys((*(theorems_of(game) if game else ()), *theorems_in(module))))
    if not own:
        raise InvalidInput(f"{file} declares no claim: see @invariant, @theorem and @question")
    settled = with_support(own)
    named = (*vars(module).values(), *_imported_by_name(tree))
    imported = dict.fromkeys(each.declared for each in named if isinstance(each, Theorem))
    found = (*own, *(x for x in imported if settled.get(x.name) is not x and _is_a_users(x)))
    settled = with_support(found)
    for each in declarations(vars(module)):
        if each.theorem and each.theorem.name not in settled:
            raise InvalidInput(f"{file}: no claim uses {each.theorem.name}, so it is not proved")
    return found


def _imported(path: Path) -> ModuleType | None:
    module = sys.modules.get(path.stem)
    file = getattr(module, "__file__", None)
    return module if file and Path(file).resolve() == path else None


def _would_be_imported(path: Path) -> bool:
    spec = find_spec(path.stem) if path.stem.isidentifier() else None
    return bool(spec and spec.origin and Path(spec.origin).resolve() == path)


def _imported_by_name(tree: ast.Module) -> Iterator[object]:
    """What `from ... import` brought in, even if its name has since been used again."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and (module := sys.modules.get(node.module or "")):
            names = vars(module)
            public = names.get("__all__", [name for name in names if not name.startswith("_")])
            for alias in node.names:
                yield from map(names.get, public if alias.name == "*" else [alias.name])


def _is_a_users(theorem: Theorem) -> bool:
    return not theorem.is_support and not theorem.claim.__module__.startswith("rulespec.")


def _run(path: Path) -> ModuleType:
    try:
        return run_file(path, free_name("rulespec_claims"))
    except InvalidInput as error:
        where = f"{error.file}:{error.line}" if error.line else error.file
        raise InvalidInput(f"{where}: {error.message}") from None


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
        atexit.register(_end_results)  # It runs before whatever the file has registered.


def _end_results() -> None:
    with suppress(OSError, ValueError, AttributeError):  # It is None once a pipe has closed.
        sys.stdout.flush()
        os.dup2(2, 1)


def _never_declared(tree: ast.Module, module: ModuleType) -> Iterator[tuple[int, str]]:
    """The line and the name of each call of a decorator that made no claim."""
    made = declarations(vars(module))
    ours = [getattr(decorators, name) for name in _DECORATORS]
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
                vars(module).get(name) is each for each in ours
            ):
                pass
            case ast.Call(ast.Attribute(owner, name)) if name in _DECORATORS and (
                ast.unparse(owner).endswith("verify")
                or getattr(vars(module).get(ast.unparse(owner)), name, None) in ours
            ):
                pass
            case _:
                continue
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        here = [each for each in made if each.file == module.__file__ and each.line in lines]
        if not here or not all(each.theorem for each in here):
            yield node.lineno, ast.unparse(node.args[0] if node.args else node)
