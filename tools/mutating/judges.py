"""Two judges of a game's mutants: its example tests, and the vector suite alone."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import hypothesis  # noqa: F401 (imported once here, not in every fork)
import pytest

from mutating.forks import HarnessError
from mutating.trial import Cases, Unloadable


def load(game: str) -> None:
    try:
        import_module(f"rulespec.{game}.game")
    except Exception as error:
        raise Unloadable(f"{game} cannot be imported: {error!r}") from None


def by_tests(game: str, folder: Path, then: Callable[[Cases], Any]) -> Any:
    load(game)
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


def by_vectors(game: str, folder: Path, then: Callable[[Cases], Any]) -> Any:
    """The mutant is judged as a port is: it cites one rule, and meaningless order is ignored."""
    load(game)
    from rulespec.porting.protocol.compare import judge
    from rulespec.porting.protocol.following import STEPS
    from rulespec.porting.protocol.messages import (
        Question,
        read_answer,
        read_question,
        write_values,
    )

    def read(question: Question, expect: Any) -> Any:
        """The vector's own answer, which the mutant must not be asked for."""
        found = read_answer(question.codec, expect, question.operation.gives, True)
        for index, step in enumerate(question.given["steps"] if "answers" in found else ()):
            said = found["answers"][index]
            found["answers"][index] = read_answer(question.codec, said, STEPS[step.op][1], True)
        return found

    def passes(line: str) -> bool:
        vector = json.loads(line)
        try:
            question = read_question(vector["request"], check=False)
            written = write_values(question.codec, question.answer())
            if written == vector["expect"]:
                return True
            for each in (written, *written.get("answers", ())):
                if "refused" in each:
                    each["refused"] = each["refused"][:1]
            answer = json.loads(json.dumps(written))
        except Exception:
            return False
        return not judge(question, read(question, vector["expect"]), vector["expect"], answer)[1]

    cases: Cases = {}
    for path in sorted(folder.glob("*.jsonl"), key=lambda path: path.stat().st_size):
        lines = path.read_text(encoding="utf-8").splitlines()
        cases |= {f"{path.name}:{n}": partial(passes, line) for n, line in enumerate(lines, 1)}
        # Converters are made on first use: once here, rather than in every fork.
        with suppress(Exception):
            first = json.loads(lines[0])
            question = read_question(first["request"], check=False)
            write_values(question.codec, read(question, first["expect"]))
    if not cases:
        raise HarnessError(f"{folder} holds no vectors")
    return then(cases)
