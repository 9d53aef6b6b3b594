"""Puts the vectors, the schemas and the types in the site's `downloads/`.

`rulespec vectors` runs in a process of its own while Sphinx works, if the code has changed.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.errors import ExtensionError

PROJECT = Path(__file__).parents[1]
NAME = "rulespec-vectors"


def start(app):
    folder = Path(app.outdir, "downloads")
    is_english_site = app.builder.format == "html" and app.config.language == "en"
    if not is_english_site or _is_fresh(folder / f"{NAME}.zip"):
        return
    scratch = TemporaryDirectory()
    games = [f"--game={name}" for name in app.config.rulebook_games]
    command = [sys.executable, "-m", "rulespec", "vectors", *games, Path(scratch.name, NAME)]
    process = subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.DEVNULL)

    def finish(app, error):
        with scratch, process:
            if error:
                process.kill()
            elif process.wait():
                raise ExtensionError("`rulespec vectors` failed, so the site has no downloads")
            else:
                _publish(Path(scratch.name), folder)

    app.connect("build-finished", finish)


def _is_fresh(archive):
    trees = (PROJECT.glob(f"{name}/**/*") for name in ("rulespec", "proofs"))
    sources = (each for tree in trees for each in tree if "__pycache__" not in each.parts)
    newest = max(each.stat().st_mtime for each in (Path(__file__), *sources))
    return archive.exists() and archive.stat().st_mtime > newest


def _publish(scratch, folder):
    """The archive has everything. Beside it are the files that are of use alone."""
    shutil.rmtree(folder, ignore_errors=True)
    for pattern in ("LICENSE", "*/types.d.ts", "*/schemas/*"):
        for file in (scratch / NAME).glob(pattern):
            copy = folder / file.relative_to(scratch / NAME)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    shutil.move(shutil.make_archive(scratch / NAME, "zip", scratch, NAME), folder)


def setup(app):
    app.connect("builder-inited", start)
    return {"parallel_read_safe": True}
