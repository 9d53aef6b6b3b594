"""The files that let a static site run Python: Pyodide from npm, and our code as archives."""

import json
import shutil
import subprocess
import tarfile
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha512
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rulespec.core.errors import InvalidInput
from rulespec.games import find_game

PYODIDE = "314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
LIBRARIES = ("chardet", "rapidfuzz", "snowballstemmer", "tomli")
"""Those that a page may ask for. Each has plain Python files beside any compiled ones."""

_NOT_FOR_A_BROWSER = (".so", ".pyd", ".pyc", ".pyi", ".pxd", ".h")
_TOOLS = ("cli", "porting", "proofs", "symbolic", "verify", "*/sphinx", "*/vectors", "*/*/static")


def write_bundle(folder: Path, games: Iterable[str], cache: Path) -> None:
    """Fill a site's folder. Pyodide is fetched once, and then kept in `cache`."""
    shutil.copytree(Path(__file__).parent / "static", folder, dirs_exist_ok=True)
    with tarfile.open(_fetched(cache)) as package:
        for each in package:
            if (name := Path(each.name).name) in _RUNTIME and (data := package.extractfile(each)):
                (folder / name).write_bytes(data.read())
    ours = {"rulespec", *(find_game(name).module.partition(".")[0] for name in games)}
    _archive(folder / "rulespec.zip", ["attr", "attrs", "polib", *sorted(ours)])
    for name in LIBRARIES:
        _archive(folder / f"{name}.zip", [name])
    sizes = {each.name: each.stat().st_size for each in sorted(folder.glob("*.*"))}
    listed = {"runtime": _RUNTIME, "sizes": sizes}
    (folder / "files.json").write_text(json.dumps(listed), encoding="utf-8")


def _fetched(cache: Path) -> Path:
    file = cache / f"pyodide-{PYODIDE}.tgz"
    if not file.exists():
        if (npm := shutil.which("npm")) is None:
            raise InvalidInput("npm is needed to fetch Pyodide, and is not on PATH")
        cache.mkdir(parents=True, exist_ok=True)
        command = [npm, "pack", "--loglevel=error", f"pyodide@{PYODIDE}"]
        done = subprocess.run(command, cwd=cache, capture_output=True, text=True)
        if done.returncode:
            raise InvalidInput(f"npm could not fetch Pyodide {PYODIDE}: {done.stderr.strip()}")
    if b64encode(sha512(file.read_bytes()).digest()).decode() != _SHA512:
        raise InvalidInput(f"{file} is not Pyodide {PYODIDE} as published: delete it and retry")
    return file


def _archive(path: Path, modules: Iterable[str]) -> None:
    with ZipFile(path, "w") as archive:
        for module in modules:
            for name, file in _files(module):
                archive.writestr(ZipInfo(name), file.read_bytes(), ZIP_DEFLATED)


def _files(module: str) -> Iterator[tuple[str, Path]]:
    """A module or a package's files, each with its name in the archive."""
    imported = import_module(module)
    if not hasattr(imported, "__path__"):
        yield f"{module}.py", Path(str(imported.__file__))
        return
    root = Path(imported.__path__[0])
    tools = {each for pattern in _TOOLS for each in root.glob(pattern) if module == "rulespec"}
    for file in sorted(root.rglob("*")):
        if file.is_file() and file.suffix not in _NOT_FOR_A_BROWSER and not tools & {*file.parents}:
            yield f"{module}/{file.relative_to(root).as_posix()}", file
