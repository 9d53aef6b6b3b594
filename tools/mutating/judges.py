"""The two judges of a game's mutants: its example tests, and the vector suite alone."""

import os
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import hypothesis  # noqa: F401 (imported once here, not in every fork)
import pytest

from mutating.forks import HarnessError
from mutating.trial import Cases, Unloadable


def _load(game: str) -> None:
    try:
        import_module(f"rulespec.{game}.game")
    except Exception as error:
        raise Unloadable(f"{game} cannot be imported: {error!r}") from None


def by_tests(game: str, folder: Path, then: Callable[[Cases], Any]) -> Any:
    _load(game)
    results, problems = [], []

    def passes(item: pytest.Item) -> bool:
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        return not item.session.testsfailed

    class Plugin:
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            if session.items and not session.testsfailed:
                try:
                    results.append(then({i.nodeid: partial(passes, i) for i in session.items}))
                except Exception as error:
                    problems.append(error)
            return True

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    quick = ["--tb=no", "--assert=plain", "--capture=no"]
    quick += ["-p", "no:cacheprovider", "-p", "no:unraisableexception"]
    pytest.main([str(folder), "--behaviour-only", *quick], plugins=[Plugin()])
    if not results:
        raise problems[0] if problems else HarnessError(f"pytest cannot collect {folder}")
    return results[0]
