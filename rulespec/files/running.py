"""Running a user's Python file: a game, house rules or claims."""

import linecache
import sys
from contextlib import chdir, redirect_stdout
from io import StringIO
from itertools import count
from os import fspath
from pathlib import Path
from types import ModuleType

from rulespec.core.places import running
from rulespec.files.reading import AnyPath, in_file, read_text


def free_name(wanted: str) -> str:
    """A name that no module has: this one if it can be."""
    names = (f"{wanted}_{number}" if number else wanted for number in count())
    return next(x for x in names if x not in sys.modules and x not in sys.stdlib_module_names)


def run_file(file: AnyPath, name: str, **given: object) -> ModuleType:
    """Run a file as a new module of this name, which starts with the `given` names.

    It can import its neighbours. What it prints goes to standard error, since standard output is
    for results, and whatever stops it is an `InvalidInput` at the user's line.
    """
    source, path = read_text(file), Path(file).resolve()
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(given, __file__=str(path))
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    # The prover and fingerprints read the source, which must be the text that is run.
    stat = path.stat() if path.is_file() else None
    size, time = (stat.st_size, stat.st_mtime) if stat else (len(source), None)
    linecache.cache[fspath(file)] = size, time, StringIO(source).readlines(), str(path)
    try:
        # The file may change directory, but the command's other paths start from this one.
        with in_file(file), running(name), redirect_stdout(sys.stderr), chdir("."):
            # From the text itself: cached bytecode can miss an edit made within the second.
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module
