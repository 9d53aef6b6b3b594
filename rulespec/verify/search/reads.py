"""What a piece of a function's source reads and binds, for compiling its twins."""

import ast
import pickle
from collections import Counter
from typing import Any


def copied(tree: Any) -> Any:
    """Several times quicker than `deepcopy`."""
    return pickle.loads(pickle.dumps(tree))


def names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def bound(tree: ast.AST) -> Counter[str]:
    """How many times each name is given a value."""
    found = Counter[str]()
    for node in ast.walk(tree):
        match node:
            case (
                ast.arg(name)
                | ast.Name(name, ast.Store())
                | ast.MatchAs(_, str(name))
                | ast.MatchStar(str(name))
            ):
                found[name] += 1
    return found


class Paths(ast.NodeTransformer):
    """Puts a parameter in the place of each thing read, such as `state.players[seat].hand`."""

    def __init__(self, names: set[str]) -> None:
        self.names = names
        self.found: dict[str, tuple[str, ast.expr]] = {}

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            self.generic_visit(node.func)  # A method is a new object each time.
            node.args, node.keywords = (
                [*map(self.visit, node.args)],
                [*map(self.visit, node.keywords)],
            )
            return node
        if not self._is_path(node):
            return self.generic_visit(node)
        name, _ = self.found.setdefault(ast.unparse(node), (f"_{len(self.found)}_", node))
        return ast.Name(name, ast.Load())

    def _is_path(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Subscript):
            return self._is_path(node.value) and self._is_path(node.slice)
        if isinstance(node, ast.Attribute):
            return self._is_path(node.value)
        return isinstance(node, ast.Name) and node.id in self.names
