import importlib.util
import json
import sys
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest

from rulespec.cli import run
from rulespec.verify.runner import ProofRun
from tests.forgetting import games_forgotten

PRELUDE = """\
import enum
from typing import Annotated, Literal
from attrs import evolve, frozen
from rulespec import Record, defifoo, forfort
from rulespec.core.bounds import Between, fits
from rulespec.defifoo import Card, Move, State
from rulespec.defifoo.model import Hand, Pile, Seat
from rulespec.verify import Ghost, assume, invariant, question, refuted, theorem, witness
"""
_numbers = count()


@pytest.fixture
def written(tmp_path):
    """A user's file with this source, after the usual imports."""

    def written(source):
        path = tmp_path / f"mine_{next(_numbers)}.py"
        path.write_text(PRELUDE + dedent(source), encoding="utf-8")
        return path

    return written


@pytest.fixture
def imported(written, monkeypatch):
    """The module of such a file. Its `marked` is the `file:line` of the line that says `# here`."""

    def imported(source):
        path = written(source)
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, path.stem, module)
        spec.loader.exec_module(module)
        before, here, _ = path.read_text(encoding="utf-8").partition("# here")
        module.marked = here and f"{path}:{len(before.splitlines())}"
        return module

    return imported


class Tokens:
    """`rulespec prove` on a copy of `tokens.py` with some claims, in a folder of its own."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys

    def prove(self, claims="", *flags, edits=()):
        """The results by their short names, with `status` and `errors` kept from the run."""
        text = Path(__file__).with_name("tokens.py").read_text(encoding="utf-8")
        text += "from rulespec.verify import *\n" + dedent(claims)
        for old, new in edits:
            assert text.count(old) == 1
            text = text.replace(old, new)
        file = self.folder / f"tokens_{next(_numbers)}.py"
        file.write_text(text, encoding="utf-8")
        with games_forgotten():
            self.status = run(["prove", str(file), "--json", "--search", "2000", *flags])
        printed = self._capsys.readouterr()
        self.errors = printed.err
        results = map(json.loads, printed.out.splitlines())
        return {each["name"].removeprefix("tokens."): each for each in results}


@pytest.fixture
def tokens(tmp_path, monkeypatch, capsys):
    """Its tasks are done in this process, since a worker takes a second to start."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    workers = ProofRun._workers
    monkeypatch.setattr(ProofRun, "_workers", lambda run, jobs, files: workers(run, 0, files))
    return Tokens(tmp_path, capsys)
