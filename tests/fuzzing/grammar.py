"""Random expressions and statements of the prover's subset. Some raise, as real code might.

In a form, `{int}` is a hole for an expression of that kind. `{S}` and `{R}` are tuples of any one
kind each, `{I}` is an item for `S`, and `{K}` is of the kind being written. `{v}` and `{w}` are
variables for items of `S` and `R`, and `{int:vw}` may use them. Holes that end in the same digit
get the same text.
"""

import re

ITEM = {"ints": "int", "bools": "bool", "gaps": "gap", "pips": "pip", "rows": "ints"}
"""The kinds of tuple, and of their items. A gap is a number or None."""

ALSO = {
    "int": ("bool",),
    "gap": ("int",),
    "piece": ("pip",),
    "ints": ("bools",),
    "gaps": ("ints",),
    "any": ("int", "bool", "gap", "pip", "piece", "tag", "ints", "bools", "gaps"),
}
"""Other kinds whose variables will do."""

CONSTANTS = {
    "int": "0 ; 1 ; 1 ; 2 ; -1 ; 3 ; Suit.GREEN",
    "bool": "True ; False",
    "gap": "None ; None ; 0 ; 1",
    "pip": "Pip(Suit.RED) ; Pip(Suit.BLUE, 1)",
    "piece": "Joker(True) ; Pip(Suit.RED) ; None",
    "tag": "Side.LEFT ; Side.RIGHT ; BOTH ; NEITHER ; Mood.CALM ; 'a' ; ''",
    "any": "None ; 0 ; 1 ; True ; ()",
    "ints": "() ; TABLE ; (0, 1)",
    "bools": "() ; (True, False)",
    "gaps": "(None,) ; (None, 1)",
    "pips": "() ; (Pip(Suit.GREEN, 1),)",
    "rows": "((), (1,)) ; (TABLE,)",
}

FORMS = {
    "int": """
        {int} + {int} ; {int} - {int} ; -{int} ; {int} * 3 ; {int} * {bool} ; {int} % 3 ; {int} % -2 ;
        {int} // -2 ; {int} // 3 ; 6 // {int} ; {int} % {int} ; abs({int}) ; int({int}) ; TABLE[{int}] ;
        {bool} + {bool} ; {int} or {int} ; {gap} or 0 ; {pip}.rank ; {pip}.suit ; {piece}.rank ;
        halve({int}) ; halve({int}, {any}, by=3) ; min({int}, {int}) ; max({int}, {bool}, {int}) ;
        max({int}, *{fixed}) ; min(*{fixed}, *{fixed}) ; max({ints}) ; len({S}) ; len({S}) ;
        {S}.count({I}) ; {S}.count({I}) ; {S}.count({any}) ; {S}.index({I}) ; sum({ints}) ; sum({bools}) ;
        sum({gaps}) ; sum({gaps}[1:]) ; sum({gaps}[{int}:]) ; len(range({int}, 3)) ; range(3).index({int}) ;
        sum({int:v} for {v} in {S}) ; sum({bool:v} for {v} in {S}) ; sum({int:v} for {v} in {S}[1:]) ;
        sum({int:v} for {v} in {S} if {bool:v}) ; min({int:v} for {v} in {S}) ;
        sum({int:vw} for {v} in {S} for {w} in {R}) ; sum({bool:vw} for {v} in {S} for {w} in {R}) ;
        sum({int:vw} for {v} in {S} if {bool:v} for {w} in {R:v}) ;
        sum(sum({int:vw} for {w} in {R}) for {v} in {S}) ; sum({R}.count({any:v}) for {v} in {S}) ;
        sum([k * {bool:v} for k, {v} in enumerate({S})]) ; sum({int:vw} for {v}, {w} in zip({S}, {R})) ;
        {int} * {int} ; abs({gap}) ; len({any}) ; (halve if {bool} else abs)({int}) ; halve(by={int}, number=2) ;
        sum(a - b for a, b in {rows}) ; sum({int:v} for {v} in rest_of({S})) ; sum(sum({v}) for {v} in {rows}) ;
        sum({v} for {v} in sorted({ints})) ; max([{int:v} for {v} in {S} if {bool:v}])
    """,
    "bool": """
        not {any} ; bool({any}) ; {int} < {int} ; {int} <= {int} < {int} ; {int} >= {int} ; {int} == {int} ;
        {int} != {int} ; {any} == {any} ; {I} == {I} ; {S} == {S} ; {S} != {R} ; {ints} < {ints} ;
        {gaps} <= {gaps} ; ({int}, {int}) >= ({int}, {gap}) ; {I} in {S} ; {any} not in {S} ;
        {gap} is None ; {any} is not None ; {bool} is True ; {tag} is Side.LEFT ; {tag} == {tag} ;
        {tag} in (Side.LEFT, Side.RIGHT, Mood.CALM) ; not {tag} ; {piece} == {piece} ; {piece}.wild ;
        type({any}) is int ; type({int}) is bool ; {I} < {I} ; type({any}) == type({any}) ; isinstance({any}, Piece | int) ;
        isinstance({piece}, PIECES) ; isinstance({any}, (Joker, tuple, bool)) ; isinstance({any}, Suit) ;
        fits({any}, Trit) ; fits({S}, Row) ; fits({S}, Gaps) ; fits({piece}, Piece) ;
        {bool} and {bool} ; {bool} or {bool} ; {any} in range({int}, 2) ; is_tall({S}) ; any({S}) ;
        all({S}) ; all({any:v} for {v} in {S}) ; any({bool:v} for {v} in {S} if {bool:v}) ;
        all([{bool:v} for {v} in {S}]) ; any({bool:vw} for {v} in {S} for {w} in {R:v}) ;
        all(any({bool:vw} for {w} in {R}) for {v} in {S}) ; any({v} == {w} for {v}, {w} in zip({S}, {R})) ;
        {S1}[:{int2}] + {S1}[{int2}:] == {S1} ; sum({ints1} + {ints2}) == sum({ints1}) + sum({ints2}) ;
        {S1}.count({I2}) == sum({v} == {I2} for {v} in {S1}) ; ({I2} in {S1}) == ({S1}.count({I2}) > 0) ;
        len({S1}) == sum(1 for {v} in {S1}) ; {int1} // 2 * 2 + {int1} % 2 == {int1} ;
        sum({ints1}[1:]) <= sum({ints1}) ; tuple(sorted({ints1}))[:1] <= {ints1}
    """,
    "gap": "{int} ; {bool} and {gap} ; {gaps}[{int}] ; {int} if {bool} else None",
    "pip": """
        Pip(Suit.RED, {int}) ; Pip(rank={int}, suit={pip}.suit) ; evolve({pip}, rank={int}) ;
        {pips}[0] ; {pips}[{int}]
    """,
    "piece": "{pip} ; Joker({bool}) ; evolve({piece}, wild={bool}) ; {piece} or {piece}",
    "tag": "{tag} or {tag} ; {tag} and {tag} ; ({tag}, {tag})[{bool}]",
    "any": """
        {int} ; {bool} ; {gap} ; {piece} ; {tag} ; {S} ; {any} and {any} ; {any} or {any} ;
        {S}[{int}] ; {S}[-1] ; max({S}) ; min({S}) ; tuple({any}) ; {any} + {any} ; Hand({bools}, {gap}) ;
        evolve({any}, held={gap}) ; min({any}, {any})
    """,
    "fixed": "() ; ({int},) ; ({int}, {int}) ; ({int}, {int})[1:] ; TABLE[2:] ; {ints} ; ({ints},)",
    "ints": """
        tuple(range({int}, 3)) ; tuple(sorted({ints})) ; {rows}[{int}] ; (*TABLE, {int}) ;
        ({int},) * 2 ; tuple(sorted({ints}, key=halve)) ; {any}.cards ;
        tuple(k for k, {v} in enumerate({S}) if {bool:v}) ; tuple({w} for {v} in {rows} for {w} in {v})
    """,
    "gaps": "({gap}, {int}) ; ({int},) + {gaps} ; (None,) + {ints}",
    "rows": "tuple(sorted({rows}, key=len)) ; tuple(zip({ints}, {ints})) ; tuple(enumerate({ints}))",
    "pips": "tuple(sorted({pips}, key=by_rank))",
}

TUPLE_FORMS = """
    ({I},) ; ({I}, {I}) ; ({I}, {I}) if {bool} else ({I},) ; {S} + {S} ; {S} + ({I},) ; ({I},) + {S} ;
    {S}[1:] ; {S}[2:] ; {S}[:2] ; {S}[:-1] ; {S}[-2:] ; {S}[{int}:] ; {S}[:{int}] ; {S}[{gap}:{gap}] ;
    {S} or {S} ; rest_of({S}) ; without({S}, {I}) ; max({S}, {S}) ; replaced({S}, {int}, {I}) ;
    tuple({I:w} for {w} in {R}) ; tuple({v} for {v} in {S} if {bool:v})
"""
"""For every kind of tuple, with `S` as that kind."""

PATTERNS = """
    None ; True ; 0 ; 1 | 2 ; -1 ; 'a' ; Suit.RED ; Side.LEFT | Side.RIGHT ; Pip() ; Joker() | None ;
    int() ; bool() ; tuple() ; Suit() ; Piece() ; PIECES() ; int() if {bool} ; _ if {bool}
"""

STATEMENTS = """
    total += {int} ; total = {int} ; total -= {bool} ; items = {ints} ; items += ({int},) ;
    total, _ = {ints} ; total, items = len(items), (total,) ; assert {bool} or {bool} ;
    assert -1 <= total < 3 ; assume({bool}) ; total = {gap} ; items = items[:{int}]
"""


def _listed(text):
    return [each.strip() for each in text.split(";")]


_CONSTANTS = {kind: _listed(text) for kind, text in CONSTANTS.items()}
_FORMS = {
    kind: [
        *(_listed(FORMS[kind]) if kind in FORMS else ()),
        *(_listed(TUPLE_FORMS) if kind in ITEM else ()),
    ]
    for kind in (*FORMS, *ITEM)
}
_HOLE = re.compile(r"\{([A-Za-z]+)(\d?)(?::(\w+))?\}")
_NEEDS = {form: {m[1] for m in _HOLE.finditer(form)} for each in _FORMS.values() for form in each}
_RARE = {"pip", "pips", "piece", "tag", "rows"}

THEMES = "sum( ; sum( ; sum({gaps} ; {w} ; .count( ; :] ; [1:] ; else ; max( ; any( ; // ; sorted"
"""A writer favours the forms that hold a few of these, so that alike forms meet in one claim."""

READINGS = {
    "int": [("bool", "({} > 0)"), ("bool", "({} == 1)")],
    "gap": [("bool", "({} is None)"), ("int", "({} or 0)")],
    "pip": [("int", "{}.rank"), ("bool", "({}.suit == Suit.RED)")],
    "piece": [("bool", "isinstance({}, Pip)")],
    "tag": [("bool", "({} == Side.LEFT)")],
    **{kind: [("int", "len({})"), ("bool", "(len({}) > 1)")] for kind in ITEM},
}
"""Plain ways to get another kind from a variable. Being few, they recur within a claim."""


def _reading(kind, leaves):
    """The leaves that are of this kind, or failing that their readings that are."""
    fitting = (kind, *ALSO.get(kind, ()))
    return [text for each, text in leaves if each in fitting] or [
        form.format(text)
        for each, text in leaves
        for gives, form in READINGS.get(each, ())
        if gives in fitting
    ]


class Writer:
    """`leaves` holds each expression that can be read, such as a parameter, after its kind."""

    def __init__(self, random, leaves):
        self.random = random
        self.leaves = list(leaves)
        self.variables = 0
        self.themes = random.sample(_listed(THEMES), random.choice([0, 0, 1, 2, 3]))

    def expression(self, kind, depth, bound=()):
        """`bound` holds the variables of the generators around it, which it likes to use."""
        random = self.random
        if random.random() < 0.015:
            kind = "any"  # A value of the wrong type.
        if kind != "fixed" and (depth <= 0 or random.random() < 0.25):
            near, far = _reading(kind, bound), _reading(kind, self.leaves)
            if near and random.random() < 0.8:
                return random.choice(near)
            if far and random.random() < {"int": 0.75, "gap": 0.6}.get(kind, 0.9):
                return random.choice(far)
            if depth < 0 or random.random() < (0.6 if kind in ("int", "gap") else 0.2):
                return random.choice(_CONSTANTS[kind])
        return f"({self.fill(self._form(kind, bound), depth - 1, bound, kind)})"

    def _form(self, kind, bound):
        if self.random.random() < (0.25 if kind in ITEM else 0.06):
            return "{K} if {bool} else {K}"
        kinds = {each for each, _ in (*self.leaves, *bound)}
        kinds |= {ITEM[each] for each in kinds & ITEM.keys()}
        forms = _FORMS[kind]
        if self.themes and self.random.random() < 0.7:
            theme = self.random.choice(self.themes)
            forms = [form for form in forms if theme in form] or forms
        for _ in range(3):  # Prefer a form that has some variable to work on.
            form = self.random.choice(forms)
            if _NEEDS[form] & _RARE <= kinds:
                break
        return form

    def _tuple_kind(self):
        kinds = [kind for kind, _ in self.leaves if kind in ITEM]
        is_free = not kinds or self.random.random() < 0.1
        return self.random.choice(["ints", "ints", "gaps", "bools"] if is_free else kinds)

    def fill(self, form, depth, bound=(), kind=None):
        first, second = kind if kind in ITEM else self._tuple_kind(), self._tuple_kind()
        kinds = {"K": kind, "S": first, "R": second, "I": ITEM[first]}
        variables = {"v": (ITEM[first], self._variable()), "w": (ITEM[second], self._variable())}
        repeated = {}

        def hole(match):
            name, number, uses = match.groups()
            if name in variables:
                return variables[name][1]
            if number not in repeated:
                inner = (*bound, *(variables[each] for each in uses or ""))
                text = self.expression(kinds.get(name, name), depth, inner)
                if not number:
                    return f"({text})" if text[0] in "-0123456789" else text
                repeated[number] = f"({text})"
            return repeated[number]

        return _HOLE.sub(hole, form)

    def _variable(self):
        self.variables += 1
        # With few names, one generator's variable sometimes hides another's.
        return f"v{self.variables % 7}"

    def body(self):
        """The lines of a function that keeps a total and some items, and returns something."""
        lines = [f"total, items = {self.expression('int', 0)}, ()"]
        self.leaves += [("int", "total"), ("ints", "items")]
        lines += self._block(self.random.choice([1, 1, 2]), False)
        return [*lines, self.fill(self.random.choice(["return total", "return total, {any}"]), 0)]

    def _block(self, depth, in_loop):
        count = self.random.choice([1, 1, 2])
        return [line for _ in range(count) for line in self._statement(depth, in_loop)]

    def _statement(self, depth, in_loop):
        pick = self.random.choice

        def under(head, in_loop=in_loop):
            return [head, *indented(self._block(depth - 1, in_loop))]

        form = pick(["if", "for", "for", "match", "plain"] if depth else ["plain"] * 3 + ["leave"])
        if form == "plain":
            return [self.fill(pick(_listed(STATEMENTS)), 0)]
        if form == "leave":
            ways = ["return {int}", "return", "raise KeyError"] + [
                "break",
                "continue",
            ] * 3 * in_loop
            return [self.fill("if {bool}:", 1), self.fill(f"    {pick(ways)}", 0)]
        if form == "if":
            return under(self.fill("if {any}:", 1)) + (under("else:") if pick([0, 1]) else [])
        if form == "for":
            kind, name = self._tuple_kind(), self._variable()
            head = pick(["for {} in {}:"] * 3 + ["for total, {} in enumerate({}):"])
            head = head.format(name, self.expression(kind, 1))
            self.leaves += [(ITEM[kind], name)] * 2  # After the loop it may be unbound.
            return under(head, True)
        lines = [self.fill("match {any}:", 0)]
        for pattern in self.random.sample(_listed(PATTERNS), 2):
            lines += indented(under(self.fill(f"case {pattern}:", 0)))
        return lines


def indented(lines):
    return [f"    {line}" for line in lines]
