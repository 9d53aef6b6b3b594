"""Random programs of the prover's subset. Some go wrong on purpose, as real code might."""

from random import Random

PRELUDE = """
from enum import IntEnum
from typing import Annotated
from attrs import evolve, frozen
from rulespec.core.bounds import Between
from rulespec.core.tuples import replaced, without

class Suit(IntEnum):
    RED, GREEN, BLUE = range(3)

@frozen
class Pip:
    suit: Suit
    rank: Annotated[int, Between(0, 3)]

@frozen
class Joker:
    wild: bool

Small = Annotated[int, Between(-2, 4)]
Row = Annotated[tuple[Small, ...], Between(0, 3)]
Pile = Annotated[tuple[Pip, ...], Between(0, 10)]
Rows = Annotated[tuple[Row, ...], Between(3, 3)]
TABLE = (3, 1, 2)

def by_rank(pip):
    return pip.rank, -pip.suit

def is_tall(pile) -> bool:
    return len(pile) > 2 and pile[0].rank > 0

def halve(number, *more, by=2):
    if number == 3:
        raise ValueError
    return number // by + len(more)
"""

PARAMETERS = {
    "int": ["i: Small", "j: int"],
    "bool": ["b: bool"],
    "suit": ["s: Suit"],
    "pip": ["p: Pip"],
    "any": ["u: Pip | Joker | None", "o: Small | None"],
    "row": ["r: Row", "q: Row"],
    "pile": ["pile: Pile", "heap: Pile"],
    "rows": ["rows: Rows"],
}

# In a form, {kind} is an expression of that kind, and {kind@other} one that may also use the
# generator's variable {v}, which is of the other kind. Over a pile, which can be long, any() and
# all() count an error past their stop; there the forms cannot raise, and a test pins the rest.
FORMS = {
    "int": """
        0 ; 1 ; 2 ; -1 ; {int} + {int} ; {int} - {int} ; -{int} ; {int} * 3 ; {int} * i ; {int} % 3 ;
        {int} // -2 ; {int} % i ; {int} // 3 ; len({row}) ; len({pile}) ; {row}[{int}] ; TABLE[{suit}] ;
        {row}.count({any}) ; {pile}.count({pip}) ; {row}.index({int}) ; {pile}.index({pip}) ; o ;
        sum({row}) ; max({row}) ; min({int}, {int}) ; max({suit}, {int}, {bool}) ; abs({int}) ;
        {pip}.rank ; u.rank ; {bool} + {bool} ; halve({int}) ; halve({int}, b, by=3) ; int({suit}) ;
        sum({int@int} for {v} in {row} if {bool@int}) ; sum({v}.rank for {v} in {pile}) ;
        min({int@int} for {v} in {row}) ; sum(len({v}) for {v} in {rows}) ; {int} or {int} ;
        sum([k * 2 + {v} for k, {v} in enumerate({row})])
    """,
    "bool": """
        True ; False ; not {any} ; {int} < {int} ; {int} <= {int} < {int} ; {int} >= {suit} ; u.wild ;
        {any} == {any} ; {int} != {int} ; {row} == {row} ; {pile} == {pile} ; {row} < {row} ;
        ({int}, {suit}) >= ({int}, {int}) ; {any} in {row} ; {pip} not in {pile} ; {suit} == {suit} ;
        {any} is None ; {suit} is not Suit.RED ; {bool} is True ; type({any}) is int ; isinstance({any}, Pip | int) ;
        isinstance({any}, (Joker, tuple, bool)) ; {bool} and {bool} ; {bool} or {bool} ; bool({any}) ;
        any({row}) ; all({any@int} for {v} in {row}) ; {int} in range(len({row})) ; is_tall({pile}) ;
        any({bool@int} for {v} in {row} if {bool@int}) ; any({v}.rank > i for {v} in {pile}) ;
        any({bool@int} for k in {rows} for {v} in k) ; all([{bool@int} for {v} in {row}]) ;
        all(k != {v} for k in pile for {v} in pile[1:]) ; any(k != {v} for k in heap for {v} in heap) ;
        any(k > {v} for k, {v} in zip({row}, {row})) ; any({v} != pile[0] for {v} in pile)
    """,
    "suit": "Suit.RED ; Suit.BLUE ; {pip}.suit ; max({suit}, {suit})",
    "pip": """
        Pip({suit}, 1) ; Pip(rank=len(r), suit={suit}) ; evolve({pip}, suit={suit}) ; {pile}[{int}] ;
        {pile}[0] ; {pile}[-1] ; evolve({pip}, rank=2)
    """,
    "row": """
        () ; TABLE ; ({int},) ; ({int}, {int}) ; {row} + {row} ; {row}[{int}:] ; {row}[:{int}] ;
        {row}[o:{int}] ; {rows}[{int}] ; {row} or {row} ; without({row}, {int}) ; (*TABLE, {int}) ;
        replaced({row}, {int}, {int}) ; tuple({int@int} for {v} in {row}) ; tuple(range(i, 3)) ;
        tuple({v} for {v} in {row} if {bool@int}) ; tuple(sorted(r + q[1:])) ; ({int},) * 2 ;
        tuple({v}.rank for {v} in {pile}[:2]) ; tuple({v} for k in rows[:2] for {v} in k[:2])
    """,
    "pile": """
        () ; ({pip},) + {pile} ; {pile}[1:] ; {pile}[:2] ; {pile}[i:] ; without(pile, {pip}) ;
        {pile} + heap[:1] ; tuple(sorted(pile[:3] + (p,), key=by_rank)) ; heap[:-1] ;
        tuple(evolve({v}, rank=0) for {v} in {pile})
    """,
    "rows": "replaced({rows}, {int}, {row}) ; ({row}, {row}) ; {rows}[1:]",
    "any": """
        None ; {int} ; {bool} ; {suit} ; {pip} ; {row} ; Joker({bool}) ; {any} and {any} ;
        {any} or {any}
    """,
}
CHOICES = {kind: [form.strip() for form in forms.split(";")] for kind, forms in FORMS.items()}


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.names = {k: [each.split(":")[0] for each in v] for k, v in PARAMETERS.items()}
        self.count = 0

    def fresh(self):
        self.count += 1
        return f"x{self.count}"

    def expression(self, kind, depth):
        if depth == 0 or self.random.random() < 0.15:
            return self.random.choice(self.names[kind])
        forms = [*CHOICES[kind], f"{{{kind}}} if {{any}} else {{{kind}}}"]
        writer, variable = self, self.fresh()

        class Holes(dict):
            def __missing__(self, hole):
                wanted, _, bound = hole.partition("@")
                if bound:
                    writer.names[bound] += [variable] * 3
                text = writer.expression(wanted, depth - 1)
                if bound:
                    del writer.names[bound][-3:]
                return text

        return f"({self.random.choice(forms).format_map(Holes(v=variable))})"

    def block(self, depth, in_loop=False):
        lines = []
        for _ in range(self.random.randint(1, 3)):
            lines += self.statement(depth, in_loop)
        return [f"    {line}" for line in lines]

    def statement(self, depth, in_loop):
        pick, some = self.random.choice, self.expression
        kind = pick(list(FORMS))
        form = pick(
            ["assign", "assign", "new", "add", "leave", "pair", "assert"]
            + ["if", "for", "match"] * depth
        )
        if form == "assign":
            spare = [
                n
                for n in self.names[kind]
                if n not in ("i", "o", "r", "q", "p", "pile", "heap", "rows")
            ]
            return [f"{pick(spare)} = {some(kind, 2)}"] if spare else ["pass"]
        if form == "new":
            line = f"{(name := self.fresh())} = {some(kind, 2)}"
            self.names[kind].append(name)  # Perhaps only on this branch: it may then be unbound.
            return [line]
        if form == "add":
            return [f"j += {some('int', 1)}"]
        if form == "pair":
            return [f"if {some('bool', 1)}:", f"    j, _ = {some('row', 1)}"]
        if form == "assert":
            return [
                pick([f"assert {some('any', 1)} or b", "assert -1 <= j < 5", "assert 0 <= s < 2"])
            ]
        if form == "leave":
            ways = [f"return {some(kind, 2)}", "return", "raise KeyError"] + [
                "break",
                "continue",
            ] * 2 * in_loop
            return [f"if {some('bool', 1)}:", f"    {pick(ways)}"]
        if form == "if":
            head = [f"if {some('any', 2)}:", *self.block(depth - 1, in_loop)]
            return head + pick([list, lambda: ["else:", *self.block(depth - 1, in_loop)]])()
        if form == "for":
            source = pick([some("row", 1), "range(i)", "sorted(q)"])
            self.names["int"].append(name := self.fresh())
            return [f"for {name} in {source}:", *self.block(depth - 1, True)]
        lines = [f"match {some('any', 1)}:"]
        for pattern in self.random.sample(
            ["None", "Pip()", "1 | 2", "Suit.RED", "True", "int() if b"], 2
        ):
            lines += [f"    case {pattern}:", *(f"    {x}" for x in self.block(depth - 1, in_loop))]
        return lines + pick([[], ["    case _:", "        j = 7"]])


def program(seed):
    writer = Writer(seed)
    signature = ", ".join(each for kind in PARAMETERS.values() for each in kind)
    body = writer.block(writer.random.randint(0, 2))
    result = writer.expression(writer.random.choice(list(FORMS)), 3)
    return "\n".join([f"def f({signature}):", *body, f"    return j, {result}", ""])
