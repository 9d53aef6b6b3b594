"""Whatever Python `objections` is written in, the compiled listing is the plain filter."""

import re
import runpy
from functools import partial
from random import Random
from typing import Annotated

import pytest
from attrs import frozen, make_class

from rulespec.core.bounds import Between, SeatNumber
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import need
from rulespec.core.tuples import replaced
from rulespec.listing.forms import every_move, forms_of
from rulespec.listing.lister import Lister
from rulespec.listing.loops import Loops

Small = Annotated[int, Between(0, 3)]


@frozen
class Near:
    x: Small


@frozen
class Far:
    x: Annotated[int, SeatNumber()]
    y: Small | None


@frozen
class Step:
    seat: int
    a: Small
    b: Annotated[int, Between(0, 11)]


@frozen
class Aim:
    seat: int
    a: Small
    aim: Near | Far


@frozen
class Rest:
    seat: int


@frozen
class State:
    n: int
    hand: tuple
    grid: tuple


Move = Step | Aim | Rest
SEATS = 2
MOVES = [list(every_move(Move, seat, SEATS)) for seat in range(SEATS)]


def states(random):
    """They share parts, as the positions of a game do."""
    hands = [tuple(random.choices(range(4), k=size)) for size in (0, 2, 3)]
    grids = [tuple(random.choices([0, 1, 2, None], k=12)) for _ in range(2)]
    grids += [replaced(grids[0], random.randrange(12), 3), (*grids[0], 1)]
    return [
        State(random.randrange(4), random.choice(hands), random.choice(grids)) for _ in "123456"
    ]


def load(folder, text):
    path = folder / f"rules{len(list(folder.iterdir()))}.py"
    path.write_text(text)
    names = {each.__name__: each for each in (Near, Far, Step, Aim, Rest, need)}
    return runpy.run_path(str(path), names)["objections"]


def compare(objections, random):
    """How many listings were compared, and held some of the moves but not all."""
    lister, telling = Lister(objections, Move, None, SEATS), 0
    for state in states(random):
        for seat, moves in enumerate(MOVES):
            try:
                legal = [move for move in moves if not objections(state, move)]
            except (TypeError, IndexError, ZeroDivisionError):
                continue
            assert lister.moves(state, seat) == legal
            assert lister.loops[False].moves(state, seat) == legal
            telling += 0 < len(legal) < len(moves)
    return telling


# A capital letter is replaced by one of its forms. Lower-case `p` and `q` are numbers in scope.
GRAMMAR = {
    "N": "p;q;p;q;state.n;1;2;len(state.hand);(N + N);(N if B else N);N % 3;-N;max(N, N)",
    "V": "N;state.grid[p];state.grid[q];state.grid[N % 12];"
    "(None if B else N);(state.grid[q % 12] or N)",
    "T": "state.hand;state.grid;(N, N);(0, 2);(None, 1);state.hand[:N];sorted(state.hand);range(N)",
    "B": "V == V;V != V;N < N;N <= N < N;V in T;V not in T;V is None;(B and B);(B or B);(not B);"
    "(B if B else B);(N and N);any(x == N for x in T);state.hand.count(N);(N + N);"
    "(p < len(state.hand) and state.hand[p] == N);(q and 6 // q > N);[N] == [N]",
    "C": "return B;if B:|    return B|return B;r = N|p = r|return B;"
    "for x in T:|    if x == N:|        return False|return B;"
    "for x in (1, 3):|    if B or x == p:|        return True|    q += x|return B;"
    "for i, x in enumerate(T):|    for y in T:|        if y == q and B:|"
    "            return i|return B;return where(state, N) is None;"
    "return where(state, q) is not None and B;"
    "match V:|    case 1 OR 2 if B:|        return B|    case None:|        return True|return B;"
    "seen = []|also = seen|also.append(p)|return N in seen;"
    "if (r := N) > 1:|    return r == q|return B;while p > 2:|    p -= 2|return B",
    "K": "need(first, state, N, N);need(second, state, p, q);need(first, state, p, q)",
    "O": "K;K + O;(K or O);(O if B else O);(K + O);((first,) if B else ());(K and O)",
}


def grown(text, random, depth=0):
    def form(letter):
        forms = GRAMMAR[letter].split(";")
        return random.choice(forms if depth < 3 else forms[:1] if letter != "N" else forms[:7])

    pieces = re.split(r"\b([NVTBCKO])\b", text)
    pieces[1::2] = [grown(form(letter), random, depth + 1) for letter in pieces[1::2]]
    return "".join(pieces)


PROGRAM = """
def where(state, p):
    for i, row in enumerate((state.hand, state.grid[:3])):
        for x in row:
            if i != state.n and x == p:
                return x or None
    return None

def first(state, p, q):
    C

def second(state, p, q):
    C

def objections(state, move):
    p = move.seat
    q = 1
    if isinstance(move, Rest):
        return O
    p = move.a
    found = O
    match move:
        case Step():
            q = move.b
        case Aim() if isinstance(move.aim, Far) and move.aim.y is not None:
            if found:
                return found
            q = move.aim.y
        case _:
            q = move.aim.x
    return found + (O)
"""


@pytest.mark.filterwarnings('ignore:"is" with:SyntaxWarning')
@pytest.mark.parametrize(
    "seeds", [range(15), pytest.param(range(15, 250), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_random_rules(tmp_path, seeds):
    telling = 0
    for seed in seeds:
        random = Random(seed)
        text = grown(PROGRAM, random).replace("|", "\n    ").replace(" OR ", " | ")
        objections = load(tmp_path, text)
        # A lister would hide a failure to compile, by calling the rules instead.
        Loops(objections, forms_of(Move, SEATS), None, SEATS, is_quick=True)
        telling += compare(objections, random)
    assert telling > 3 * len(seeds)


def is_even(state, move):
    return getattr(move, "a", 0) % 2 == state.n % 2


def with_defaults(state, move, limit=2, *, other=1):
    return (is_even,) if getattr(move, "a", other) > limit - state.n else ()


def recursive(state, move):
    if isinstance(move, Step) and move.b > 3:
        return recursive(state, Step(move.seat, move.a, move.b - 4))
    return need(is_even, state, move)


def capturing(state, move):
    match move:
        case Step(_, a, b) if a == b:
            return ()
        case Aim(aim=Near(x=x)):
            return () if x in state.hand else (is_even,)
    return (is_even,)


def with_an_iterator(state, move):
    items = iter(state.hand)
    return () if isinstance(move, Step) and move.a in items and move.b in items else (is_even,)


def catching(state, move):
    try:
        return () if state.hand[move.a] else (is_even,)
    except (AttributeError, IndexError):
        return ()


def stacked(depth):
    below = stacked(depth - 1) if depth else with_defaults

    def objections(state, move):
        return below(state, move) + need(is_even, state, move)

    return objections


def with_checks(*checks):
    def objections(state, move):
        found = ()
        for check, kinds in checks:
            if isinstance(move, kinds):
                found += need(check, state, move)
        return found

    return objections


@pytest.mark.parametrize(
    "objections",
    [
        with_defaults,
        recursive,
        capturing,
        with_an_iterator,
        catching,
        with_checks((is_even, Step), (lambda state, move: move.a in state.hand, (Step, Aim))),
        stacked(150),
        lambda state, move: need(is_even, state, move),
        partial(with_defaults, limit=3),
    ],
)
def test_python_that_is_not_read_is_called(objections):
    assert compare(objections, Random(1))


def test_an_index_follows_the_items_that_change():
    def objections(state, move):
        if isinstance(move, Step) and move.b != state.n:
            return () if state.grid[move.b] in (move.a, None) else (is_even,)
        return (is_even,)

    loops, random = Loops(objections, forms_of(Move, SEATS), None, SEATS, is_quick=True), Random(0)
    assert loops.indexes
    grid = (None,) * 12
    for _ in range(60):
        grid = replaced(grid, random.randrange(12), random.randrange(4))
        state = State(random.randrange(12), (), grid + (0,) * (random.random() < 0.2))
        assert loops.moves(state, 0) == [move for move in MOVES[0] if not objections(state, move)]


def test_a_setting_that_changes_in_place_is_followed():
    banned = set()

    def objections(state, move):
        return (is_even,) if isinstance(move, Step) and move.b in banned else ()

    lister, state = Lister(objections, Move, None, SEATS), states(Random(0))[0]
    before = lister.moves(state, 0)
    banned.add(3)
    assert len(lister.moves(state, 0)) == len(before) - 4


def test_a_changed_closure_is_noticed():
    limit = 1
    lister = Lister(lambda state, move: limit, Move, None, SEATS)
    assert lister.moves(None, 0) == []
    limit = 0
    assert lister.moves(None, 0) == MOVES[0]


def test_source_that_is_not_the_running_code_is_not_believed(tmp_path):
    objections = load(tmp_path, "def objections(state, move):\n    return (need,)\n")
    (tmp_path / "rules0.py").write_text("def objections(state, move):\n    return ()\n")
    assert Lister(objections, Move, None, SEATS).moves(None, 0) == []


def test_an_error_in_the_rules_is_not_hidden():
    def objections(state, move):
        return need(bool, state.hand[move.a]) if isinstance(move, Step) else ()

    with pytest.raises(IndexError):
        Lister(objections, Move, None, SEATS).moves(State(0, (1,), ()), 0)


def test_moves_with_the_same_key_keep_the_order_of_the_type():
    def order(move):
        return (-getattr(move, "a", 9), getattr(move, "b", 0) % 2)

    listed = Lister(lambda state, move: (), Move, order, SEATS).moves(None, 1)
    assert listed == sorted(MOVES[1], key=order)


@pytest.mark.parametrize(
    ("kind", "why"),
    [
        (int, "Bid.amount has no bounds"),
        (str, "Bid.amount is any text"),
        (Annotated[int, Between(1, 10**12)], "1,000,000,000,000 values"),
        (Annotated[tuple[Small, ...], Between(0, 10**6)], "may be so long"),
    ],
)
def test_a_type_that_cannot_be_listed_is_refused(kind, why):
    bid = make_class("Bid", ["seat", "amount"], frozen=True)
    bid.__annotations__ = {"seat": int, "amount": kind}
    with pytest.raises(InvalidInput, match=why):
        Lister(recursive, bid, None, SEATS).moves(None, 0)
