"""Running statements. Both sides of a branch run, and their names are merged afterwards."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial
from types import FunctionType, UnionType

from rulespec.symbolic import operators
from rulespec.symbolic.calls import Caller
from rulespec.symbolic.comparisons import equal, identical, is_number, truth
from rulespec.symbolic.expressions import Scope
from rulespec.symbolic.integers import choose, same_number
from rulespec.symbolic.premises import slip_in
from rulespec.symbolic.sequences import entries
from rulespec.symbolic.terms import Bool, Term, any_of, both, either, negate
from rulespec.symbolic.values import Unsupported, Value, branch, options_of, select

_Exit = tuple[Bool, dict[str, Value]]


class Frame(Scope):
    def __init__(self, interpreter: Caller, function: FunctionType) -> None:
        super().__init__(interpreter, function)
        self._returns: list[tuple[Bool, Value]] = []
        self._breaks: list[_Exit] = []
        self._continues: list[_Exit] = []

    def run(self, body: list[ast.stmt]) -> Value:
        self._block(body)
        return select([*self._returns, (self.live, None)])

    def _block(self, body: list[ast.stmt]) -> None:
        for statement in body:
            if self.live is not False:
                self.visit(statement)

    def _fork(self, test: Bool, then: Callable[[], None], otherwise: Callable[[], None]) -> None:
        live, names = self.live, self.names
        ends: list[_Exit] = []
        fell_through = True
        for guard, work in ((test, then), (negate(test), otherwise)):
            self.live = start = both(live, guard)
            self.names = dict(names)
            if start is not False:
                work()
            fell_through &= self.live is start
            if self.live is not False:
                ends.append((self.live, self.names))
        self.live = live if fell_through else any_of(end[0] for end in ends)
        if len(ends) == 2:
            self.names = {name: branch(test, ends[0][1][name], ends[1][1][name]) for name in names}
        elif ends:
            self.names = ends[0][1]

    def _rejoin(self, exits: list[_Exit]) -> None:
        if exits:
            exits = [*exits, (self.live, self.names)]
            self.live = any_of(live for live, _ in exits)
            self.names = {
                name: select((g, names[name]) for g, names in exits) for name in self.names
            }

    def on_If(self, node: ast.If) -> None:
        test = truth(self.visit(node.test))
        self._fork(test, partial(self._block, node.body), partial(self._block, node.orelse))

    def on_For(self, node: ast.For) -> None:
        if node.orelse:
            raise Unsupported("'else' on a loop")

        def iterate(item: Value) -> None:
            self._continues = []
            self.bind(node.target, item)
            self._block(node.body)
            self._rejoin(self._continues)

        outer = self._breaks, self._continues
        self._breaks = []
        for guard, item in entries(self.source(node.iter)):
            self._fork(guard, partial(iterate, item), lambda: None)
        self._rejoin(self._breaks)
        self._breaks, self._continues = outer

    def on_Break(self, node: ast.Break) -> None:
        self._breaks.append((self.live, dict(self.names)))
        self.live = False

    def on_Continue(self, node: ast.Continue) -> None:
        self._continues.append((self.live, dict(self.names)))
        self.live = False

    def on_Return(self, node: ast.Return) -> None:
        value = None if node.value is None else self.visit(node.value)
        if self.function in self.interpreter.claims:
            for guard, each in options_of(value):
                if both(self.live, guard) is not False and (slip := slip_in(each)):
                    raise Unsupported(slip)
        self._returns.append((self.live, value))
        self.live = False

    def on_Raise(self, node: ast.Raise) -> None:
        # Nothing can catch it, so which exception it is does not matter.
        self.raises()

    def on_Assert(self, node: ast.Assert) -> None:
        self.raises(negate(truth(self.visit(node.test))))
        match node.test:
            # From here on the name has only these values, which keeps slices by it tidy.
            case ast.Compare(low, [ast.LtE(), ast.Lt()], [ast.Name(name) as middle, high]):
                low, value, high = (self.under(True, self.visit, e) for e in (low, middle, high))
                is_few = type(low) is int and type(high) is int and high - low <= 64
                if is_few and name in self.names:
                    self.names[name] = _narrowed(value, range(low, high))

    def on_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self.bind(target, value)

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        if not isinstance(node.target, ast.Name):
            raise Unsupported(f"assigning to '{ast.unparse(node.target)}'")
        if node.value is not None:
            self.bind(node.target, self.visit(node.value))

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        old = self.visit(node.target)
        self.bind(node.target, operators.arithmetic(self, node.op, old, self.visit(node.value)))

    def on_Expr(self, node: ast.Expr) -> None:
        self.visit(node.value)

    def on_Pass(self, node: ast.Pass) -> None:
        pass

    def on_Match(self, node: ast.Match) -> None:
        subject = self.visit(node.subject)

        def try_from(index: int) -> None:
            if index < len(node.cases):
                case = node.cases[index]
                test = self.visit(case.pattern, subject)
                if case.guard is not None:
                    test = both(test, truth(self.under(test, self.visit, case.guard)))
                self._fork(test, partial(self._block, case.body), partial(try_from, index + 1))

        try_from(0)

    def on_MatchValue(self, node: ast.MatchValue, subject: Value) -> Bool:
        return equal(subject, self.visit(node.value))

    def on_MatchSingleton(self, node: ast.MatchSingleton, subject: Value) -> Bool:
        return identical(subject, node.value)

    def on_MatchOr(self, node: ast.MatchOr, subject: Value) -> Bool:
        matched: Bool = False
        for pattern in node.patterns:
            here = truth(self.under(negate(matched), self.visit, pattern, subject))
            matched = either(matched, here)
        return matched

    def on_MatchClass(self, node: ast.MatchClass, subject: Value) -> Bool:
        if node.patterns or node.kwd_patterns:
            raise Unsupported("a class pattern with arguments")
        cls = self.visit(node.cls)
        if isinstance(cls, UnionType | tuple):
            # Unlike `isinstance`, a pattern takes one class and nothing else.
            return truth(self.raises())
        return truth(self.call(isinstance, [subject, cls], {}))

    def on_MatchAs(self, node: ast.MatchAs, subject: Value) -> Bool:
        if node.name is not None:
            raise Unsupported("a pattern that binds a name")
        return True


def _narrowed(value: Value, allowed: range) -> Value:
    if isinstance(value, Term) and not value.is_bool:
        return choose([(same_number(value, k), k) for k in allowed])
    options = options_of(value)
    if len(options) == 1:
        return value
    return select((guard, _narrowed(each, allowed)) for guard, each in options if is_number(each))
