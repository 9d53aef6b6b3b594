import importlib.util
import sys
from itertools import count
from textwrap import dedent

import pytest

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
