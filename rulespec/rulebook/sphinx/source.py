"""The Python behind a rule or a theorem, as it is printed."""

import ast
import inspect
from collections.abc import Callable
from functools import cache
from textwrap import dedent
from typing import Any

from rulespec.core.rules import rules_of

Function = Callable[..., Any]


@cache
def _definition(function: Function) -> tuple[str, tuple[str, ...]]:
    """A function's text without its decorators, and the names it mentions."""
    text = dedent(inspect.getsource(function))
    tree = ast.parse(text).body[0]
    body = getattr(tree, "body", [tree])
    names = (node.id for part in body for node in ast.walk(part) if isinstance(node, ast.Name))
    return "\n".join(text.splitlines()[tree.lineno - 1 :]), tuple(dict.fromkeys(names))


def printed(function: Function, is_helper: Callable[[Function], bool]) -> str:
    """A function, then the helpers it calls itself, other than those that are rules."""
    function = inspect.unwrap(function)
    text, names = _definition(function)
    called = (function.__globals__.get(name) for name in names)
    helpers = [
        _definition(each)[0]
        for each in called
        if inspect.isfunction(each) and each is not function
        if is_helper(each) and not rules_of(each)
    ]
    return "\n\n\n".join([f"# {function.__module__}\n{text}", *helpers])
