"""Problems share their terms, so a name must not carry a meaning from one to the next."""

EDITS = (
    ("    Rules,\n", "    PerSeat,\n    Rules,\n"),
    ("Between(8, 8)]", "Between(10, 10)]"),
    (
        "    turn: Seat\n",
        "    turn: Seat\n    cells_won: Annotated[tuple[bool, ...], PerSeat(2, 3)]\n",
    ),
    ("    first: Seat\n", "    first: Seat\n    won: Annotated[tuple[bool, ...], PerSeat(2, 3)]\n"),
    ("* 8, (TOKENS, TOKENS), setup.first)", "* 10, (TOKENS, TOKENS), setup.first, setup.won)"),
    ("range(2, 3)", "range(2, 4)"),
    ('@invariant("conserved")\n', ""),
    (
        "    state = spend(state, move.seat)\n",
        "    return lay(spend(state, move.seat), move)\n\n\n"
        "def lay(state: State, move: Lay) -> State:\n",
    ),
)
CLAIMS = """
Spot = Annotated[int, Between(0, 9)]

def always(state: State, move: Lay) -> bool:
    return True

def frame(state: State, move: Lay, new: State) -> State:
    return evolve(state, cells=new.cells, turn=new.turn)

@contract("a-lay", Step(lay, always, frame))
def a_lay(state: State, move: Lay, after: State) -> bool:
    return True

@invariant("well-formed", using=(a_lay,))
def is_well_formed(state: State) -> bool:
    return True

def at(cells, i):
    return cells[i]

@theorem("mine")
def mine(before: State, move: Lay, after: State, i: Spot, j: Spot) -> bool:
    # False with three players, as any two cells may differ.
    first = at(after.cells, i)
    is_rare = before.left == (7, 5)
    return len(before.cells_won) == 2 or not is_rare or first == after.cells[j]
"""


def test_a_claim_that_is_false_at_the_second_table_size_is_not_proved(tokens):
    results = tokens.prove(CLAIMS, "--search", "0", edits=EDITS)
    assert "mine" in results, tokens.errors
    assert results["well-formed"]["status"] == "proved", results
    assert results["mine"]["status"] != "proved"


ROWS = '''
Long = Annotated[tuple[bool, ...], Between(12, 12)]
Short = Annotated[tuple[bool, ...], Between(10, 10)]
Spot = Annotated[int, Between(0, 11)]

@theorem("tokens.a-long")
def a_long(row: Long) -> bool:
    """True."""
    return row[0] or not row[0]

@theorem("tokens.b-short")
def b_short(row: Short) -> bool:
    """True."""
    return row[0] or not row[0]

@theorem("tokens.c-false")
def c_false(row: Long, i: Spot) -> bool:
    """False: the last item need not be the first."""
    is_rare = row[1:9] == (True, False, False, True, True, True, False, True)
    return not is_rare or i != 11 or row[i] == row[0]
'''


def test_a_row_keeps_its_length_when_another_claim_has_a_row_of_its_name(tokens):
    results = tokens.prove(ROWS)
    assert "c-false" in results, tokens.errors
    assert results["c-false"]["status"] != "proved", results["c-false"]
