"""Long tuples that are changed at unknown places, against CPython."""

from random import Random

import pytest

from rulespec.core.bounds import shape_of
from rulespec.symbolic import smtlib
from rulespec.symbolic.rows import picks_forgotten, same_items
from rulespec.symbolic.solver import solve
from rulespec.symbolic.specimens import of_picked_items
from rulespec.symbolic.terms import both
from rulespec.verify.claims.declaring import parameters
from tests.symbolic.oracle import RAISES, RandomModel, interpreted

HEAD = """
Stack = Annotated[tuple[Suit, ...], Between(0, 2)]
Board = Annotated[tuple[Stack, ...], Between(10, 10)]
Spot = Annotated[int, Between(0, 9)]

def f(a: Board, b: Board, i: Spot, j: Spot, k: Annotated[int, Between(-2, 10)], s: Suit, c: bool):
"""
FORMS = {
    "board": """a ; a ; b ; replaced({board}, {spot}, {stack}) ; replaced(a, {spot}, {stack}) ;
        replaced(a, i, {stack}) ; (replaced(a, i, {stack}) if {test} else {board}) ;
        ({board} if {test} else {board}) ; a[:i] + ({stack},) + b[i + 1 :]""",
    "cut": "a ; a ; a ; a[:i] + ({stack},) + a[i + 2 :] ; a[:i] + ({stack}, ()) + a[i + 2 :]",
    "stack": "() ; (s,) ; a[{spot}] ; b[{spot}] ; (s,) + a[{spot}] ; a[i][1:]",
    "spot": "i ; i ; j ; j ; k ; 3 ; 9 - i ; min(i, 8)",
    "test": "c ; not c ; i == j ; i < 5 ; len(a[j]) > 0 ; s == Suit.RED",
    "count": """sum(len(x) for x in a) ; sum(x.count(s) for x in a) ; a.count({stack}) ;
        sum(len(x) > 0 and x[0] == s for x in a) ; sum(x[0] for x in a if x)""",
}


def program(random):
    def some(kind, depth=3):
        forms = [each.strip() for each in FORMS[kind].split(";")]
        first, *rest = random.choice([x for x in forms if depth > 0 or "{" not in x]).split("{")
        parts = (each.split("}") for each in rest)
        return first + "".join(some(inner, depth - 1) + tail for inner, tail in parts)

    lines = [f"n = {some('count')}"]
    for _ in range(3):
        lines += [f"if {some('test')} or {some('test')}:", f"    a, b = {some('board', 2)}, a"]
        lines += [f"a = replaced(a, {some('spot')}, {some('stack')})"] * random.randrange(2)
    lines.append(f"a = {some('cut')}")
    lines.append(f"return a, a[{some('spot')}], {some('count')} - n, {some('count')}")
    return HEAD + "".join(f"    {line}\n" for line in lines)


def run_of(function):
    return interpreted(function, {x: shape_of(kind) for x, kind in parameters(function).items()})


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 25), marks=pytest.mark.slow)])
def test_changed_boards_mean_what_they_mean_in_cpython(load, seeds):
    results = []
    for seed in seeds:
        with run_of(load(program(Random(seed))).f) as run:
            results += [run.compare(RandomModel(roll)) for roll in range(25)]
    assert results.count(RAISES) < len(results) / 2


BY_NAME = """
from enum import IntEnum

Place = IntEnum("Place", "A B C D E F G H I J K", start=0)
Board = Annotated[tuple[Annotated[tuple[Suit, ...], Between(0, 2)], ...], Between(10, 10)]

def put(a, at, stack):
    return a if at is None else replaced(a, at, stack + a[at][:1])

def f(a: Board, i: Place | None, j: Place | None, k: Place, s: Suit):
    b = put(put(a, i, (s,)), j, ())
    return b[k], i == j, j == k, sum(len(x) for x in b), a[k] == b[k]
"""


def test_an_index_may_be_none_or_a_member_past_the_end(load):
    with run_of(load(BY_NAME).f) as run:
        results = [run.compare(RandomModel(roll)) for roll in range(200)]
    assert 0 < results.count(RAISES) < len(results) / 2


def wide(head):
    return head.replace("10, 10", "20, 20").replace("0, 9", "0, 19").replace("-2, 10", "-2, 20")


def gist_of(question):
    return smtlib.script(both(question, of_picked_items(question)), True, picks_forgotten())


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("return i != j or a[i] == a[j]", "unsat"),
        ("return i != j or a[i] == b[j]", "sat"),
        ("return a[i] == a[j]", "sat"),
        ("return any(s in x for x in a) or s not in a[i]", "unsat"),
        ("return any(s in x for x in a[1:]) or s not in a[i]", "sat"),
        ("return any(s in x for x in b) or s not in a[i]", "sat"),
        ("return not all(x for x in a) or k > 19 or len(a[k]) > 0", "unsat"),
        ("return not all(x for x in a) or len(a[k]) > 0", "sat"),
    ],
)
def test_what_is_known_of_an_item_once_the_others_are_forgotten(load, body, verdict):
    with run_of(load(f"{wide(HEAD)}    {body}\n").f) as run:
        assert solve(gist_of(run.result.fails), 10**7).verdict == verdict
        assert solve(smtlib.script(run.result.fails), 10**7).verdict == verdict


def test_what_is_said_of_picked_items_is_true_of_any_values(load):
    body = "    return any(len(x) > 1 and c for x in a) or a[i] == a[k] != a[9 - j]\n"
    with run_of(load(wide(HEAD) + body).f) as run:
        question = run.result.fails
        for known in (same_items(smtlib.subterms(question)), of_picked_items(question)):
            assert known is not True
            assert all(RandomModel(roll).value(known) for roll in range(200))


@pytest.mark.parametrize(("most", "verdict"), [(2, "unsat"), (1, "sat")])
def test_a_count_changes_only_by_the_places_that_change(load, most, verdict):
    body = f"""
    after = replaced(replaced(a, i, (s,) + a[i]), j, (s,)) if c else a
    return sum(len(x) > 0 for x in after) - sum(len(x) > 0 for x in a) <= {most}
"""
    with run_of(load(HEAD.replace("10, 10", "60, 60").replace("0, 9", "0, 59") + body).f) as run:
        assert solve(smtlib.script(run.result.fails), 300_000).verdict == verdict
