"""The syntax tree of a function, from the file that CPython compiled it from."""

import ast
import linecache
from functools import cache
from types import CodeType

from rulespec.symbolic.values import Unsupported


@cache
def definition(code: CodeType, filename: str) -> ast.FunctionDef:
    # The filename is part of the key because equal code can stand in two files.
    if code.co_freevars:
        raise Unsupported(f"{code.co_name}, a closure")
    found = _definitions("".join(linecache.getlines(filename)), filename).get(
        (code.co_name, code.co_firstlineno)
    )
    if found is None:
        raise Unsupported(f"{code.co_name}, which is not a 'def' with source in a file")
    node, compiled = found
    if compiled != code and not _is_rewritten_by_pytest(code):
        raise Unsupported(f"{code.co_name}, whose file has changed since it was imported")
    if code.co_flags & _GENERATOR:
        raise Unsupported(f"{code.co_name}, a generator function")
    return node


_GENERATOR = 0x20


def _is_rewritten_by_pytest(code: CodeType) -> bool:
    return "@pytest_ar" in code.co_names


@cache
def _definitions(
    text: str, filename: str
) -> dict[tuple[str, int], tuple[ast.FunctionDef, CodeType]]:
    tree = ast.parse(text, filename)
    compiled = {}
    pending = [compile(tree, filename, "exec", dont_inherit=True)]
    for code in pending:
        compiled[code.co_name, code.co_firstlineno] = code
        pending += [each for each in code.co_consts if isinstance(each, CodeType)]
    nodes = {
        (node.name, min([node.lineno, *(each.lineno for each in node.decorator_list)])): node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
    }
    return {key: (node, compiled[key]) for key, node in nodes.items() if key in compiled}
