"""A claim that would be settled as something other than it seems to say is refused."""

import re

import pytest

from rulespec import InvalidInput, defifoo, read_record
from rulespec.verify import prove, witness
from rulespec.verify.proving import attempts, checking
from rulespec.verify.proving.obligations import obligations
from rulespec.verify.search.auditing import Audit

CLAIM = "\n@theorem('mine')\ndef claim(card: Card) -> bool:\n    "
SOUGHT = "\n@witness('mine'{})  # here\ndef claim(state: State, {}):\n    return True"
REFUSED = {
    "a comma in a local helper": (
        "def declare():\n    def helper(card): return card == 3,  # here\n"
        "    @theorem('mine')\n    def claim(card: Card): return helper(card)\n"
        "    return claim\nclaim = declare()",
        "stray comma",
    ),
    "a comma in a helper that is only tested": (
        f"def helper(card): return card == 3,  # here{CLAIM}return all(helper(x) for x in Card)",
        "stray comma",
    ),
    "a message in a helper that is only tested": (
        f"def helper(card): return card == 3 or 'no'  # here{CLAIM}return helper(card) and True",
        "is text",
    ),
    "a comma in one of two assignments": (
        f"{CLAIM}ok = True\n    if card:\n        ok = card == 3,  # here\n    return ok",
        "stray comma",
    ),
    "a function as a guard": (
        f"{CLAIM}match card:\n        case _ if defifoo.is_legal: return True  # here",
        "call it",
    ),
    "an iterator": (
        "@witness('mine')  # here\ndef claim(state: State): return filter(None, state.board)",
        "an iterator",
    ),
    "a question with no return": (
        "@question('mine')\ndef claim(state: State):  # here\n    assert state.round > 0",
        "has no return",
    ),
    "a loop's variable": (
        "claims = []\nfor most in (0, 9):\n    @theorem(f'below-{most}')  # here\n"
        "    def claim(card: Card): return card < most\n    claims += [claim]\nclaim = claims[0]",
        "'most' has changed",
    ),
    "a default that would be ignored": (SOUGHT.format("", "seat: Seat = 1"), "no default"),
    "an argument outside its type": (SOUGHT.format(", each=[(9,)]", "seat: Seat"), "0 to 5"),
    "arguments that are no tuples": (SOUGHT.format(", each=Card", "card: Card"), "takes tuples"),
    "a type that holds itself": (
        f"@frozen\nclass Chain:\n    rest: 'Chain | None'{SOUGHT.format('', 'chain: Chain')}",
        "the type of 'chain' cannot be read",
    ),
    "another game's move": (
        "@question('mine')  # here\n"
        "def claim(before: State, move: forfort.Move, after: State): return True",
        "its 'move' is not",
    ),
    "a name that a class renames": (
        "__n = 0\nclass Claims:\n    @theorem('defifoo.mine')\n"
        "    def claim(__n: int): return __n != 12345  # here\nclaim = Claims.claim",
        "Python renames it",
    ),
    "a default that is not equal to itself": (
        f"@frozen\nclass Odd:\n    x: float = float('nan'){CLAIM}return Odd().x == Odd().x  # here",
        "holds a float",
    ),
    "a callable with no hash": (
        "class Test:\n    __hash__ = None\n    def __call__(self): return True\n"
        f"test = Test(){CLAIM}return test()  # here",
        "this call of",
    ),
}


@pytest.mark.parametrize(("source", "why"), REFUSED.values(), ids=REFUSED)
def test_it_is_refused_at_the_users_line(imported, source, why):
    module = imported(source)
    with pytest.raises(InvalidInput, match=f"{re.escape(module.marked)}: .*{why}"):
        prove(module.claim, search=1)


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("@witness('mine')\ndef claim(state: State): yield False", "no yield or async"),
        ("@witness('mine')\nasync def claim(state: State): return False", "no yield or async"),
        ("theorem('mine', split=(Card,))", "names of parameters"),
        ("theorem('mine', using=(fits,))", "contracts and lemmas"),
        ("invariant('mine', ghost=(fits, fits))", r"must be Ghost\(start, update\)"),
        (
            "@invariant('mine', ghost=Ghost(fits, fits))\n"
            "def claim(before: State, move: Move, after: State, n: int): return True",
            "has a ghost, so it must take 'state'",
        ),
    ],
)
def test_it_is_refused_as_it_is_declared(imported, source, why):
    with pytest.raises(InvalidInput, match=why):
        imported(source)


def test_a_stray_comma_is_no_witness_even_with_no_source():
    names = {"State": defifoo.State, "__name__": "__main__"}
    exec("def claim(state: State): return state.round == 99,", names)
    with pytest.raises(InvalidInput, match="stray comma"):
        prove(witness("mine")(names["claim"]))


PROVED = {
    "a reason or none": f"{CLAIM}why = card < 0 and 'negative'\n    return not why",
    "a tested tuple": f"def low(x): return (x,) if x < 0 else (){CLAIM}return not low(card)",
    "the class of an enumeration": f"{CLAIM}return type(card) is Card and type(1) is not Card",
    "a module's function called count": (
        "import types\nmine = types.ModuleType('mine')\ndef count(card): return 1\n"
        f"mine.count = count{CLAIM}return mine.count(card) == 1"
    ),
    "one split": "@theorem('mine', split='card')\ndef claim(card: Card): return card >= 0",
    "a function called in a loop": (
        "def declare(most):\n    @theorem(f'below-{most}')\n"
        "    def claim(card: Card): return card < most\n    return claim\n"
        "claim, _ = [declare(most) for most in (9, 0)]"
    ),
    "a field named as the loop's variable is": (
        "claims = []\nfor seat in (0, 1):\n    @theorem(f'mine-{seat}')\n"
        "    def claim(x: defifoo.Place): return x.seat == x.seat\n"
        "    claims += [claim]\nclaim = claims[0]"
    ),
}


@pytest.mark.parametrize("source", PROVED.values(), ids=PROVED)
def test_what_only_looks_like_a_slip_is_proved(imported, source):
    assert prove(imported(source).claim).status == "proved"


NARROW = """
@{}("mine")
def claim(before: State, move: defifoo.Forfeit, after: State) -> bool:
    return {}
"""


def test_only_a_move_of_the_annotated_class_is_a_witness(imported):
    result = prove(imported(NARROW.format("witness", "True")).claim)
    assert isinstance(read_record(result.records[0]).moves[-1], defifoo.Forfeit)
    never = imported(NARROW.format("witness", "isinstance(move, defifoo.Place)"))
    assert prove(never.claim, search=20).status == "unknown"


@pytest.mark.parametrize(
    ("kind", "body", "verdict"),
    [
        ("theorem", "isinstance(move, defifoo.Forfeit)", "holds"),
        ("theorem", "move.seat == 0", "fails"),
        ("question", "isinstance(move, defifoo.Place)", "holds"),
    ],
)
def test_a_proof_is_about_the_moves_of_the_annotated_class(imported, kind, body, verdict):
    claim = imported(NARROW.format(kind, body)).claim
    (obligation,) = obligations(claim)
    case = attempts.Case(obligation=obligation, pins=obligation.cases()[0], effort=10**8)
    assert checking.check(case).verdict == verdict
    state = defifoo.new_game(seed=0)
    place = next(x for x in defifoo.legal_moves(state, 1) if isinstance(x, defifoo.Place))
    assert not list(Audit([claim]).move(state, place, defifoo.apply(state, place)))
