"""Holding the reference to a written suite, in this process. Mutation testing runs this."""

import json
from pathlib import Path

from rulespec.porting.strict import canonical
from rulespec.porting.suite.vectors import vector_files
from rulespec.porting.wire import read_question, write_values


def first_failure(path: Path) -> str | None:
    """The id of the first vector whose answer the rules no longer give, or None.

    Only answers count, as for a port: the invariant is not checked. A crash is a failure.
    """
    for file in vector_files(path):
        with file.open(encoding="utf-8") as lines:
            for vector in map(json.loads, lines):
                try:
                    question = read_question(vector["request"], check=False)
                    answer = write_values(question.form, question.answer())
                except Exception:
                    return str(vector["id"])
                if canonical(answer) != canonical(vector["expect"]):
                    return str(vector["id"])
    return None
