"""A claim means to the prover what it means to CPython, whatever its author calls things."""

import re
from textwrap import dedent, indent

import pytest

from rulespec import InvalidInput
from rulespec.verify import prove

HELPERS = """
class Side(enum.Flag):
    LEFT = 1
    RIGHT = 2

class Bits(enum.IntFlag):
    ONE = 1

class Backwards(enum.IntEnum):
    A, B = 0, 1
    def __lt__(self, other): return int(self) > int(other)

@frozen
class Named:
    path: bool
    cls: bool
    is_bool: bool
    length: int

KINDS = (int, tuple)
Maybes = Annotated[tuple[Seat | None, ...], Between(0, 9)]

def is_fire(card: Card) -> bool:
    return card == Card.FIRE

def never(card):
    assume(False)

def down(n):
    return n == 0 or down(n - 1)
"""


@pytest.fixture
def claim(imported):
    def claim(signature, body, decorator='theorem("defifoo.mine")'):
        body = indent(dedent(body).strip(), "    ")
        return imported(f"{HELPERS}\n@{decorator}\ndef claim({signature}) -> bool:\n{body}\n")

    return claim


FALSE = {
    "a nested sum, then a count": (
        "mine: Pile, theirs: Pile",
        """
        pairs = sum(a == Card.FIRE for a in mine for b in theirs)
        return pairs >= 0 and theirs.count(Card.FIRE) in (0, len(theirs))
        """,
    ),
    "a sum over a slice that drops None": (
        "x: Seat, y: Seat, flag: bool",
        """
        assume(flag)
        seats = (None, x) if flag else (y,)
        return sum(seat for seat in seats[1:]) + y == x
        """,
    ),
    "a count over a mapped slice that drops None": (
        "x: Seat, y: Seat, flag: bool",
        """
        assume(flag)
        seats = (None, x) if flag else (y,)
        return sum(tuple(seat + 0 for seat in seats[1:])) + y == x
        """,
    ),
    "a sum over a long slice that drops None": (
        "seats: Maybes",
        "assume(seats == (None, 3))\nreturn sum(seats[1:]) != 3",
    ),
    "names like the script's own": ("t1: int, t2: int", "return (t2 if t1 + t2 <= 0 else 0) <= 0"),
    "a pattern on a union": ("move: Move", "match move:\n    case Move(): return True"),
    "a pattern on a tuple of classes": ("n: int", "match n:\n    case KINDS(): return True"),
    "max of one number": ("n: int", "return max(n, *()) == n"),
    "min of one tuple": ("n: int", "return min((n, n), *()) == (n, n)"),
    "both flags": ("side: Side", "return not side or side is Side.LEFT or side is Side.RIGHT"),
    "no flag": ("side: Side", "return bool(side)"),
    "a method of None": ("card: Card", "return card == 0 or (None).count(never(card)) == 0"),
    "merged ranges": ("b: bool", "return not isinstance(range(1) if b else range(2), range)"),
    "a field called is_bool": ("b: bool", "return (SOME or b) is True"),
    "a state that is a number": ("state: int", "return not isinstance(state, int)"),
}


@pytest.mark.parametrize(("signature", "body"), FALSE.values(), ids=FALSE)
def test_z3_finds_a_false_claim_false(claim, signature, body):
    module = claim(signature, body)
    module.SOME = module.Named(True, True, True, 0)
    result = prove(module.claim, search=0)
    assert result.status == "failed"
    assert result.reason.startswith("false of these arguments")


TRUE = {
    "a nested sum": (
        "mine: Pile, theirs: Hand",
        "return sum(a == Card.FIRE for a in mine for b in theirs) >= 0",
    ),
    "max of one tuple": ("n: int", "return max((n, n + 1), *()) == n + 1"),
    "a later pattern that is never tried": (
        "n: int",
        "match n:\n    case int() | Move(): return 1",
    ),
    "fields with the prover's names": (
        "x: Named",
        "return Named(path=x.path, cls=x.cls, is_bool=x.is_bool, length=x.length) == x",
    ),
    "mixed literals": ("x: Literal[1, 'a']", "return fits(x, MIXED)"),
    "two ranges in a union": ("n: Seat", "return fits(n + 6, SPLIT)"),
    "a tuple that was not written out": ("hand: Hand", "assume(len(hand) > 0)\nreturn hand"),
    "an enumeration": ("card: Card", "return card < len(Card) and any(x is card for x in Card)"),
    "a number": ("card: Card", "return card + 1"),
    "a tuple that is only tested": ("b: bool", "found = (b,) if b else ()\nreturn b or not found"),
}


@pytest.mark.parametrize(("signature", "body"), TRUE.values(), ids=TRUE)
def test_a_true_claim_is_proved(claim, signature, body):
    module = claim(signature, body)
    module.MIXED = module.Literal[1, "a"]
    module.SPLIT = module.Seat | module.Annotated[int, module.Between(6, 11)]
    assert prove(module.claim).status == "proved"


NAMES = "t1 t2 t3 count3 move played position setup state record true ite let div é 数 self path"


@pytest.mark.parametrize("name", NAMES.split())
def test_a_parameters_name_changes_no_verdict(claim, name):
    assert prove(claim(f"{name}: int, x: int", f"return {name} + x > x + {name} - 1").claim)
    result = prove(claim(f"{name}: int, x: Seat", f"return {name} + x != 77 + x").claim)
    assert (result.status, result.counterexample.values[name]) == ("failed", "77")


REFUSED = {
    "return (card == Card.FIRE,)": "stray comma",
    "return card == Card.FIRE, 'it is fire'": "stray comma",
    "return card == Card.STRAW or (card == Card.FIRE,)": "stray comma",
    "return all((each == Card.FIRE,) for each in (card,))": "stray comma",
    "return card == Card.FIRE or 'it is not fire'": "is text",
    "return True if card == Card.FIRE else f'{card}'": "is text",
    "return is_fire": "call it",
    "return is_fire and card == card": "call it",
    "return card == Card.FIRE or defifoo.is_legal": "call it",
    "return card == Card.FIRE or MESSAGE": "text as a claim's result",
    "return (is_fire, never)[card == Card.FIRE]": "a function as a claim's result",
    "return len(value=(card,))": "this form of len",
    "return Backwards.A < Backwards.B": "holds a Backwards",
    "return any(a for a in (0,) for b in (0, 1) if a for a in (1,))": "binds 'a' twice",
    "return 3 in Card": "this operation on",
    "return down(5000)": "calls itself",
    "return not defifoo.new_game(2).board[card]": "which this reaches in rulespec's",
}


@pytest.mark.parametrize(("line", "why"), REFUSED.items())
def test_a_refusal_cites_the_users_line(claim, line, why):
    module = claim("card: Card", f"pass\n{line}  # here")
    module.MESSAGE = "it is not fire"
    where = module.__file__ if "down" in line else f"{module.marked}: "
    with pytest.raises(InvalidInput, match=f"defifoo.mine: {re.escape(where)}.*{why}"):
        prove(module.claim)


@pytest.mark.parametrize("returns", ["", " -> bool"])
def test_a_stray_comma_is_found_in_a_helper_and_behind_a_name(imported, returns):
    module = imported(f"""
        def helper(card){returns}:
            answer = card == Card.FIRE,  # here
            return answer

        @theorem("mine")
        def claim(card: Card) -> bool:
            return helper(card)
    """)
    with pytest.raises(InvalidInput, match=f"{re.escape(module.marked)}: .*stray comma"):
        prove(module.claim)


@pytest.mark.parametrize("kind", ["witness", "question", "refuted", "invariant"])
@pytest.mark.parametrize("result", ["state.round == 99,", "state.round == 99 or 'no'", "is_fire"])
def test_no_kind_of_claim_is_settled_by_a_slip(claim, kind, result):
    module = claim("state: State", f"return {result}  # here", f"{kind}('mine')")
    with pytest.raises(InvalidInput, match=re.escape(module.marked)):
        prove(module.claim)


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("return state.players[9]  # here", "raises IndexError"),
        ("raise SystemExit  # here", "exits Python"),
    ],
)
def test_an_error_in_a_witness_is_reported_at_its_line(claim, body, why):
    module = claim("state: State", body, "witness('mine')")
    with pytest.raises(InvalidInput, match=f"{re.escape(module.marked)}: .*{why}"):
        prove(module.claim)


def test_a_witness_that_gives_text_is_refused(claim):
    with pytest.raises(InvalidInput, match="text as a claim's result"):
        prove(claim("state: State", "return state.options.forfeit", "witness('mine')").claim)


def test_a_counterexample_says_where_the_claim_raised(claim):
    module = claim("hand: Hand", "pass\nreturn hand[0] >= 0  # here")
    assert prove(module.claim).counterexample.raised.endswith(f"({module.marked})")


@pytest.mark.parametrize(
    ("signature", "why"),
    [
        ("bits: Bits", "too many values"),
        ("x: Backwards", "holds a Backwards"),
        ("x: float", "not a type"),
        ("*numbers: int", "must be a plain one"),
        ("state: forfort.State", "its 'state' is not"),
        ("record: Record", "only a witness"),
    ],
)
def test_a_parameter_that_cannot_be_covered_is_refused(claim, signature, why):
    with pytest.raises(InvalidInput, match=why):
        prove(claim(signature, "return True").claim)
