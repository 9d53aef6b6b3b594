"""Making mutants of a module with mutmut's operators, and with some of our own.

mutmut's own driver skips decorated functions, which nearly every rule is, so we walk the source.
"""

import difflib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import libcst as cst
from mutmut.mutation.file_mutation import NEVER_MUTATE_FUNCTION_CALLS
from mutmut.mutation.mutators import mutation_operators

OPPOSITES = {"any": "all", "all": "any", "min": "max", "max": "min"}
REVERSED = {
    cst.LessThan: cst.GreaterThan,
    cst.GreaterThan: cst.LessThan,
    cst.LessThanEqual: cst.GreaterThanEqual,
    cst.GreaterThanEqual: cst.LessThanEqual,
}
Members = dict[str, list[str]]
"""The names of each enumeration's members."""


@dataclass(frozen=True)
class Mutant:
    """`function` is None where a module's constant is changed. `family` is "mutmut" or "extra"."""

    name: str
    family: str
    path: Path
    function: str | None
    source: str = field(repr=False)


def mutants_of(path: Path, members: Members) -> Iterator[Mutant]:
    module = cst.parse_module(path.read_text(encoding="utf-8"))
    texts = [module.code_for_node(statement) for statement in module.body]
    names: Counter[str] = Counter()
    for index, statement in enumerate(module.body):
        function = statement.name.value if isinstance(statement, cst.FunctionDef) else None
        subject = function or _constant(statement)
        if subject is None:
            continue
        seen = {texts[index]}
        nodes = _behaviour(statement.body if function else statement)
        edits = [(node, _changes(node, members)) for node in nodes]
        for node, changes in [*edits, (statement, _idle(statement))]:
            for family, changed in changes:
                text = module.code_for_node(statement.deep_replace(node, changed))
                if text in seen:
                    continue
                seen.add(text)
                name = f"{path.stem}.{subject}: {_difference(texts[index], text)}"
                names[name] += 1
                name += f" #{names[name]}" if names[name] > 1 else ""
                source = "".join((*texts[:index], text, *texts[index + 1 :]))
                yield Mutant(name, family, path, function, source)


def _constant(statement: cst.CSTNode) -> str | None:
    """The name of a constant like DECK. Type aliases, classes and wording are not behaviour."""
    match statement:
        case cst.SimpleStatementLine(body=[cst.Assign(targets=[cst.AssignTarget(cst.Name(name))])]):
            return name if name.isupper() else None
    return None


def _behaviour(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    match node:
        case cst.Annotation() | cst.Expr(cst.SimpleString()):
            return
        case cst.Call(cst.Name(name)) if name in NEVER_MUTATE_FUNCTION_CALLS:
            return
    yield node
    for child in node.children:
        yield from _behaviour(child)


def _changes(node: cst.CSTNode, members: Members) -> Iterator[tuple[str, cst.CSTNode]]:
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from (("mutmut", changed) for changed in operator(node))
    yield from (("extra", changed) for changed in _slips(node, members))


def _slips(node: cst.CSTNode, members: Members) -> Iterator[cst.CSTNode]:
    """What a porter gets wrong without crashing: a lost clause, the wrong card, any for all."""
    match node:
        case cst.BooleanOperation() | cst.BinaryOperation(operator=cst.Add()):
            for side in (node.left, node.right):
                yield side.with_changes(
                    lpar=[*node.lpar, *side.lpar], rpar=[*side.rpar, *node.rpar]
                )
        case cst.Attribute(cst.Name(owner), cst.Name(name)) if name in members.get(owner, ()):
            names = members[owner]
            yield node.with_changes(attr=cst.Name(names[names.index(name) - 1]))
        case cst.Call(cst.Name(name)) if name in OPPOSITES:
            yield node.with_changes(func=cst.Name(OPPOSITES[name]))
        case cst.ComparisonTarget(operator) if type(operator) in REVERSED:
            yield node.with_changes(operator=REVERSED[type(operator)]())


def _idle(function: cst.CSTNode) -> Iterator[tuple[str, cst.CSTNode]]:
    """A rule left out: a check that always gives one answer, or a step that does nothing."""
    match function:
        case cst.FunctionDef(returns=cst.Annotation(cst.Name("bool"))):
            results = ["True", "False"]
        case cst.FunctionDef(returns=cst.Annotation(cst.Name("Objections"))):
            results = ["()"]
        case cst.FunctionDef(returns=cst.Annotation(cst.BinaryOperation(right=cst.Name("None")))):
            results = ["None"]
        case cst.FunctionDef(
            params=cst.Parameters([cst.Param(cst.Name(first), cst.Annotation(cst.Name(kind))), *_]),
            returns=cst.Annotation(cst.Name(returned)),
        ) if kind == returned:
            results = [first]
        case _:
            results = []
    for result in results:
        body = cst.IndentedBlock([cst.parse_statement(f"return {result}")])
        yield "extra", function.with_changes(body=body)


def _difference(before: str, after: str) -> str:
    old, new = ([line.strip() for line in text.splitlines()] for text in (before, after))
    edits = [e for e in difflib.SequenceMatcher(None, old, new).get_opcodes() if e[0] != "equal"]
    if not edits:
        return "indentation"
    added = " ".join(new[edits[0][3] : edits[-1][4]])
    return added or "without " + " ".join(old[edits[0][1] : edits[-1][2]])
