"""A short name for what some house rules do.

It covers their ids, their syntax trees, and the user's functions and constants that they read.
Wording, comments, layout, the file's name and the version of Python play no part.
"""

import ast
from collections.abc import Collection, Sequence
from enum import Enum
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

from rulespec.contract.game import AnyGame, Game
from rulespec.core.rules import Standing, rules_of
from rulespec.core.source import Unsupported, definition
from rulespec.house_rules.declaring import Declaration
from rulespec.house_rules.references import PLAIN, References, contents

_NO_EFFECT = ("decorator_list", "returns", "annotation", "type_comment", "kind")


def fingerprint(game: AnyGame, declared: Sequence[Declaration], standard: Collection[int]) -> str:
    """`standard` has the ids of the standard game's own objects."""
    # Added checks are cited in their order. That of replacements means nothing.
    ordered = sorted(declared, key=lambda x: rules_of(x.replaces)[0].id if x.replaces else "")
    references = References(game, [x.function for x in ordered], lambda x: id(x) in standard)
    seen: dict[int, int] = {}

    def spelled(value: Any, around: tuple[int, ...] = ()) -> Any:
        if type(value) in PLAIN:
            return ascii(value)
        if isinstance(value, Game):
            return value.name, str(value.house_rules)
        if isinstance(value, Enum):
            return type(value).__name__, value.name, spelled(value.value)
        if isinstance(value, FunctionType | type | ModuleType):
            if is_given(value):
                return value.__name__
            if id(value) in seen:
                return seen[id(value)]
            seen[id(value)] = len(seen)
        if id(value) in around:
            return around.index(id(value))
        own, named = _own_and_named(value, references)
        around = (*around, id(value))
        held = [spelled(each, around) for each in contents(value)]
        if isinstance(value, set | frozenset):
            held.sort(key=ascii)
        return own, held, [(name, spelled(each, around)) for name, each in named.items()]

    def is_given(value: Any) -> bool:
        """Whether it is the game's or a library's, so that its name says all."""
        module = value.__name__ if isinstance(value, ModuleType) else value.__module__ or ""
        is_rule = any(each.standing is not Standing.HOUSE for each in rules_of(value))
        is_ours = module.partition(".")[0] == "rulespec" or references.is_library(module)
        return is_rule or is_ours or id(value) in standard

    told = [
        (
            [rule.id for each in filter(None, (x.function, x.replaces)) for rule in rules_of(each)],
            [kind.__name__ for kind in x.moves],
            spelled(x.function),
        )
        for x in ordered
    ]
    return sha256(ascii(told).encode()).hexdigest()[:12]


def _own_and_named(value: Any, references: References) -> tuple[Any, dict[str, Any]]:
    """What it is in itself, and what it holds by name."""
    if isinstance(value, FunctionType):
        return code_of(value), references.global_values(value)
    named = references.attributes(value)
    if isinstance(value, ModuleType):
        return None, named
    if isinstance(value, type):
        return value.__name__, {k: v for k, v in named.items() if _is_written(k, v)}
    if named or contents(value) or not references.is_library(type(value).__module__):
        return None, {"its class": type(value), **named}
    # Such as a built-in function, or a compiled pattern.
    return ascii(value).partition(" at 0x")[0], {}


def _is_written(name: str, member: Any) -> bool:
    """Whether a class's author wrote this member. Python and attrs add others of their own."""
    if isinstance(member, FunctionType):
        home = member.__code__.co_filename
        return not home.startswith(("<attrs", "<string>")) or not name.startswith("__")
    return not (name.startswith("_") and name.endswith("_"))


def code_of(function: FunctionType) -> Any:
    try:
        return _tree(definition(function))
    except Unsupported:
        # It was typed at a prompt, or is a lambda. Bytecode differs between versions of Python.
        return _bytecode(function.__code__)


def _tree(node: Any) -> Any:
    """Unlike `ast.dump`, this is the same in a version of Python that adds an empty field."""
    if isinstance(node, list):
        is_text = [isinstance(x, ast.Expr) and isinstance(x.value, ast.Constant) for x in node]
        return [_tree(each) for each, skipped in zip(node, is_text) if not skipped]
    if not isinstance(node, ast.AST):
        return node
    fields = ((name, each) for name, each in ast.iter_fields(node) if name not in _NO_EFFECT)
    return type(node).__name__, [(k, _tree(v)) for k, v in fields if v is not None and v != []]


def _bytecode(code: Any) -> Any:
    if not isinstance(code, CodeType):
        return sorted(map(ascii, code)) if isinstance(code, frozenset) else ascii(code)
    return code.co_code, code.co_names, [_bytecode(each) for each in code.co_consts]
