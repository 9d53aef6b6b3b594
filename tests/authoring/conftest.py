import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rulespec import games
from rulespec.cli import run
from tests.forgetting import games_forgotten

PROJECT = Path(__file__).parents[2]
EXAMPLES = PROJECT / "docs" / "examples"


@pytest.fixture(autouse=True)
def forgetting(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.chdir(tmp_path)
    for name in games.BUILT_IN:
        games.find_game(name)
    modules = set(sys.modules)
    _forget_plug_ins()
    with games_forgotten():
        yield
    for name in sys.modules.keys() - modules:
        file = Path(vars(sys.modules[name]).get("__file__") or "/")
        if file.is_relative_to(tmp_path) or file.is_relative_to(EXAMPLES):
            del sys.modules[name]
    _forget_plug_ins()


def _forget_plug_ins():
    games._installed.cache_clear()
    games.LEFT_OUT.clear()
    games._broken.clear()


@pytest.fixture
def nim(tmp_path):
    """Writes `nim.py` with each (old, new) edit made, and gives its path."""

    def write(*edits, name="nim.py"):
        text = (Path(__file__).parent / "nim.py").read_text(encoding="utf-8")
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def cli(capsys):
    """Runs a command line here, and gives its status and all that it printed."""

    def call(*words):
        status = run([str(each) for each in words])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return call


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """Runs Python with both examples installed from copies of their folders, with no network."""
    home = tmp_path_factory.mktemp("installed")
    copies = [shutil.copytree(EXAMPLES / each, home / each) for each in ("kuhn", "tictactoe")]
    install = "-m pip install --quiet --no-index --no-deps --no-build-isolation --target"
    subprocess.run([sys.executable, *install.split(), home / "site", *copies], check=True)
    for each in copies:
        shutil.rmtree(each)
    path = os.pathsep.join([str(home / "site"), str(PROJECT)])

    def python(*words, status=0, input=""):
        done = subprocess.run(
            [sys.executable, *map(str, words)],
            env={**os.environ, "PYTHONPATH": path},
            input=input,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return python
