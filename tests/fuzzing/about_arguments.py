"""Writing a claim about just its arguments."""

from functools import cache
from itertools import product
from math import prod

from tests.fuzzing import oracle, tables, vocabulary
from tests.fuzzing.cases import Case, define, slip
from tests.fuzzing.grammar import Writer

SCALARS = {
    **dict.fromkeys(["Small", "Trit", "Wide", "int", "Odd", "Suit"], "int"),
    **dict.fromkeys(["Small | None", "bool | None"], "gap"),
    **dict.fromkeys(["Piece", "Piece | None"], "piece"),
    **dict.fromkeys(["Side", "Mood | Word"], "tag"),
    "bool": "bool",
    "Pip": "pip",
    "Wall": "any",
    **dict.fromkeys(["Hand", "Switches | None", "Pair | Switches"], "any"),
}
TUPLES = {
    **dict.fromkeys(["Row", "Pair", "Stub", "Suits"], "ints"),
    "Switches": "bools",
    "Gaps": "gaps",
    "Pips": "pips",
    "Rows": "rows",
}
KIND_OF = SCALARS | TUPLES | {"LongSwitches": "bools"}
PARTS = {
    "Wall": [("int", "{}.length")],
    "Hand": [("bools", "{}.cards"), ("gap", "{}.held")],
    "Switches | None": [("bools", "{}"), ("bools", "({} or ())")],
    "Pair | Switches": [("ints", "{}")],
}
MOST_INPUTS = 700
_NOT_SPLIT = ("Wide", "LongSwitches", "Pip", "Wall", "Hand")
"""They have too many cases or none. A split on a plain `int` stays in, and must be refused."""


@cache
def values(annotation):
    return oracle.values(eval(annotation, vars(vocabulary)))


def leaves_of(parameters):
    for name, annotation in parameters.items():
        yield KIND_OF[annotation], name
        yield from ((kind, form.format(name)) for kind, form in PARTS.get(annotation, ()))


def _types(random):
    """The parameters' types, and the length above which a tuple is summarised."""
    if random.random() < 0.04:
        return ["LongSwitches", *random.choice([[], ["bool"]])], 8
    types = []
    for _ in range(random.choice([1, 2, 2, 3, 3, 4])):
        pool = random.choice([[*SCALARS, "bool", "Small", "Wide"], [*TUPLES, "Switches", "Gaps"]])
        more = random.choice(types if types and random.random() < 0.3 else pool)
        if prod(len(values(each)) for each in (*types, more)) <= MOST_INPUTS:
            types.append(more)
    return types, random.choice([1, 2, 2, 8])


def _nearly_true(random, names, table):
    """Premises, and a condition on the value."""
    premises, is_true, way = [], random.random() < 0.55, random.random()
    has_a_value = any(tables.is_value(result) for _, result in table)
    can_raise = any(result is tables.RAISES for _, result in table)
    if not has_a_value or (can_raise and way > 0.8):
        is_true = True  # Its only fault is then that it raises.
    elif way < (0.45 if can_raise else 0.2):
        premise, condition = tables.spot_checks(random, names, table, way > 0.03)
        return [premise], condition
    elif can_raise:
        premises, table = tables.premises(random, names, table, lambda r: r is tables.RAISES)
    elif way > 0.93:
        premises, table = tables.premises(random, names, table, lambda result: True)
    return premises, tables.statement(random, [result for _, result in table], is_true)


def write(random):
    types, long = _types(random)
    parameters = {f"p{place}": each for place, each in enumerate(types)}
    writer = Writer(random, leaves_of(parameters))
    # A loop that builds a tuple from a long one gives a term for each subset of its items.
    if random.random() < 0.2 and "LongSwitches" not in types:
        lines = writer.body()
        helper, value = define("work", parameters, lines), f"work({', '.join(parameters)})"
    else:
        form, depth = random.choice(_OBSERVED)
        helper, value = "", writer.fill(form, depth)
    function = oracle.run(f"{helper}f = lambda {', '.join(parameters)}: {value}")["f"]
    table = [(each, tables.outcome(function, *each)) for each in product(*map(values, types))]

    premises, condition = _nearly_true(random, parameters, table)
    result, is_display = slip(random, condition)
    guard = random.choice(["assume({})", "assume({})", "if not ({}): return True"])
    lines = [*map(guard.format, premises), f"value = {value}", f"return {result}"]
    # A real game's name brings in the paths that all its theorems are split on.
    game = random.choice(["toy", "defifoo", "forfort"])
    claim = define("main", parameters, lines, f"theorem('{game}.main', SPLIT)")
    splits = [name for name, each in parameters.items() if each not in _NOT_SPLIT]
    splits += [f"{name}.rank" for name, each in parameters.items() if each.startswith("Pi")]
    splits += [f"{name}.cards" for name, each in parameters.items() if each == "Hand"]
    return Case(
        family="arguments",
        template=helper + claim,
        long=long,
        splits=tuple(splits),
        returns_a_display=is_display,
    )


_OBSERVED = [
    *[("{int}", 2), ("{int}", 2), ("{int}", 3), ("{bool}", 2), ("{any}", 2), ("{S}", 2)],
    *[("({int}, {int})", 1), ("({int}, {int})", 1), ("({int}, {int})", 2), ("({int}, {bool})", 2)],
    *[("({int}, {int}, {int})", 1), ("({int}, {any})", 1)],
]
"""What a claim looks at, and how deep that is. Several values at once show how they are related."""
