"""The Python behind a rule or a theorem, as it is printed."""

import ast
import inspect
from collections.abc import Sequence
from functools import cache
from textwrap import dedent

from rulespec.core.rules import rules_of
from rulespec.core.tracing import Function


@cache
def _definition(function: Function) -> tuple[str, tuple[str, ...]]:
    """A function's text without its decorators, and the names it mentions."""
    text = dedent(inspect.getsource(function))
    tree = ast.parse(text).body[0]
    body = getattr(tree, "body", [tree])
    names = (node.id for part in body for node in ast.walk(part) if isinstance(node, ast.Name))
    return "\n".join(text.splitlines()[tree.lineno - 1 :]), tuple(dict.fromkeys(names))


def printed(functions: Sequence[Function]) -> str:
    """The functions, then the helpers in their package that they call, other than rules."""
    shown = [inspect.unwrap(each) for each in functions]
    package = shown[0].__module__.rpartition(".")[0] or shown[0].__module__
    called = [each.__globals__.get(name) for each in shown for name in _definition(each)[1]]
    shown += [
        each
        for each in called
        if inspect.isfunction(each) and f"{each.__module__}.".startswith(f"{package}.")
        if not rules_of(each)
    ]
    texts = (_definition(each)[0] for each in dict.fromkeys(shown))
    return f"# {shown[0].__module__}\n" + "\n\n\n".join(texts)
