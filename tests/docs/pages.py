"""Reading the code in a page, and running it as a reader would.

- A `pycon` block is a doctest. A page's blocks share their names.
- In a `console` block each `$` line is run, and any output shown must be what it prints. `...` is
  any text, and times are ignored. It must exit with 0, unless it ends in `# exits with N` or the
  next line is `$ echo $?`.
- A `{code-block}` whose caption is a file's name is written to that file.
- A page that names `docs/examples/` gets a copy of it, and may really install what is in it.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from attrs import frozen
from markdown_it import MarkdownIt

PROJECT = Path(__file__).parents[2]
PAGES = [
    PROJECT / "README.md",
    PROJECT / "CONTRIBUTING.md",
    *sorted((PROJECT / "docs").rglob("*.md")),
]

_PYTHON = {"python", "python3", "py", "ipython", "doctest"}
_INSTALLING = re.compile(r"(make|pip|git|cd|source|\.|python3? -m (venv|pip))( |$)")
_OFFLINE = "--quiet --no-index --no-deps --no-build-isolation"
_SLOW = re.compile(
    r"rulespec (prove(?!.*--list)|vectors|conform)|\bprove\(|^\$ pytest|openspiel", re.M
)
_TIME = re.compile(r"\b\d+(\.\d+)? ?s\b( \(\d+:\d\d:\d\d\))?")


@frozen
class Block:
    language: str
    text: str
    line: int
    file: str | None = None


def blocks(text, offset=0):
    for token in MarkdownIt().parse(text):
        if token.type != "fence":
            continue
        first, second, *_ = [*token.info.split(), "", ""]
        line = offset + token.map[0] + 1
        if first in ("{code-block}", "{code}"):
            options = re.match(r"(:[\w-]+:.*\n)*\n?", token.content)[0]
            file = re.search(r"^:caption: *([\w-]+\.\w+)$", options, re.M)
            yield Block(second, token.content.removeprefix(options), line, file and file[1])
        elif first.startswith("{"):
            yield from blocks(token.content, line)
        else:
            yield Block(first, token.content, line)


def has_code(text):
    return any(each.language in ("pycon", "console") or _is_code(each) for each in blocks(text))


def _is_code(block):
    return block.language in _PYTHON or block.text.startswith((">>> ", "$ "))


def is_slow(text):
    return any(_SLOW.search(b.text) for b in blocks(text) if b.language in ("pycon", "console"))


def commands(session):
    """Each command of a console block, with the output shown for it."""
    before, *parts = re.split(r"^\$ ((?:.*\\\n)*.*)\n", session, flags=re.M)
    assert not before.strip(), f"a console block must begin with '$ ':\n{session}"
    return list(zip(parts[::2], parts[1::2]))


def matches(shown, printed):
    printed = re.sub(r"(?m)^rulespec: \d+ s, .* to settle.*\n", "", printed)  # A proof's progress.
    if "cached" not in shown:
        printed = re.sub(r"cached, |, \d+ of them from the cache", "", printed)

    def lines(text):
        return [line.rstrip() for line in _TIME.sub("N s", text).strip("\n").splitlines()]

    def pattern(line):
        if line.strip() == "...":
            return r"(?:.*\n)*?"
        return ".*".join(map(re.escape, line.split("..."))) + "\n"

    whole = "".join(map(pattern, lines(shown)))
    return bool(re.fullmatch(whole, "".join(f"{line}\n" for line in lines(printed))))


def run_page(text, name, folder):
    """Run all of a page's code in an empty folder. Raises `AssertionError` at the first fault."""
    (work := folder / "work").mkdir()
    environment, names = _environment(folder / "bin"), {}
    if "$ rulespec prove" in text and (PROJECT / ".rulespec_cache").is_dir():
        # The page's own claims are still proved. What they assume has been, by `make prove-all`.
        shutil.copytree(PROJECT / ".rulespec_cache", work / ".rulespec_cache")
    if "docs/examples/" in text:
        shutil.copytree(PROJECT / "docs/examples", work / "docs/examples")
        environment["PYTHONPATH"] += f"{os.pathsep}{work / 'site'}"
    for block in blocks(text):
        if block.file:
            (work / block.file).write_text(block.text, encoding="utf-8")
    for block in blocks(text):
        where = f"{name}:{block.line}"
        if block.language == "pycon":
            with chdir(work):
                _run_python(block, name, names)
        elif block.language == "console":
            _run_session(block.text, where, work, environment)
        elif _is_code(block):
            assert block.file, f"{where}: nothing runs this; use pycon, console or a file's caption"
            assert text.count(Path(block.file).stem) > 1, f"{where}: nothing uses {block.file}"


def _environment(scripts):
    """Commands are those of this interpreter and this checkout, whatever is on the PATH."""
    scripts.mkdir()
    for name, flags in {"rulespec": "-m rulespec", "pytest": "-m pytest", "python": ""}.items():
        (scripts / name).write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {flags} "$@"\n')
        (scripts / name).chmod(0o755)
    kept = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST")}
    path = f"{scripts}{os.pathsep}{os.environ['PATH']}"
    return {**kept, "PATH": path, "PYTHONPATH": str(PROJECT), "COLUMNS": "100", "NO_COLOR": "1"}


def _run_python(block, name, names):
    test = doctest.DocTestParser().get_doctest(block.text, names, name, name, block.line)
    assert test.examples, f"{name}:{block.line}: this pycon block has no '>>>'"
    report = []
    sys.path.insert(0, folder := os.getcwd())
    try:
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        failed, _ = runner.run(test, out=report.append, clear_globs=False)
    finally:
        sys.path.remove(folder)
    assert not failed, "".join(report)
    names.update(test.globs)


def _run_session(session, where, folder, environment):
    steps, status = commands(session), 0
    for (command, shown), (following, _) in zip(steps, [*steps[1:], ("", "")]):
        command = command.replace(".venv/bin/", "")
        if command.startswith("pip install docs/examples/"):
            command = f"python -m {command} {_OFFLINE} --target site"
        elif _INSTALLING.match(command):
            assert "rulespec " not in command.partition("&&")[2], f"{where}: split '{command}'"
            continue
        done = subprocess.run(
            ["sh", "-c", f"(exit {status}); {command}"],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        status, told = done.returncode, f"{where}: $ {command}\n{done.stdout}"
        if following != "echo $?":
            meant = re.search(r"# exits with (\d+)", command)
            assert status == (int(meant[1]) if meant else 0), f"{told}It exits with {status}."
        if shown.strip():
            assert matches(shown, done.stdout), f"{told}But the page shows:\n{shown}"
