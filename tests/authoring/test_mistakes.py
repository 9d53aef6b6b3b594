"""Each mistake in a game is reported in plain words, at its author's file and line."""

from pathlib import Path

import pytest

from rulespec import InvalidInput, find_game
from rulespec.games import game_names

HEAPS = "    heaps: Annotated[tuple[Annotated[int, Between(0, 7)], ...], Between(3, 3)]"
COUNT = "    count: Annotated[int, Between(1, 7)]"
DEALT = "tuple[Annotated[int, Between(1, 7)], ...]"


def line_of(path, text):
    source = path.read_text()
    return source[: source.index(text)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "at", "cause"),
    [
        (HEAPS, "    heaps: tuple[Heap, ...]", None, "State.heaps needs a greatest length"),
        ("    turn: Seat", "    turn: int", None, r"State.turn needs bounds: write Annotated"),
        (COUNT, "    count: int", None, "Take.count needs bounds"),
        (COUNT, "    count: str", None, "Take.count is free text"),
        (COUNT, "    count: Annotated[int, Between(0, 10**6)]", "GAME =", "too many to try"),
        (DEALT, "tuple[Annotated[int, Between(1)], ...]", None, "Setup.heaps needs bounds"),
        (HEAPS, "    heaps: list[int]", None, r"State.heaps: list\[int\] is not a type"),
        (HEAPS, "    heaps: dict[Heap, int]", None, "use a tuple"),
        (HEAPS, "    heaps: State | None", "class State", "State holds another State"),
        (HEAPS, "    heaps: Stones", "class State", "annotation of State is unknown"),
        ("@frozen\nclass State", "import attrs\n@attrs.define\nclass State", "class State", "can be changed"),  # noqa: E501
        ("@frozen\nclass Take", "class Take", "def objections", "must be a class under @frozen"),
        ("    seat: Seat", "    player: Seat", "class Take", "Take needs a field 'seat'"),
        ("deal(setup: Setup)", "deal(setup)", '@rule("nim.start"', "'setup' of deal needs a type"),
        ("-> Objections:", ":", "def objections", "the result of objections needs a type"),
        ("to_move(state: State)", "to_move(state: Setup)", None, "must be a State"),
        ("to_move(state: State)", "to_move(state: State, seat: int)", None, r"take \(state\)"),
        ("-> Outcome | None", "-> Outcome", '@rule("nim.end"', r"must return `Outcome \| None`"),
        ("to_move=to_move", "to_move=lambda state: ()", None, "needs a type annotation"),
        ("TableSize(2, 4)", "Between(2, 4)", "class Setup", "must say how many play"),
        ("TableSize(2, 4)", "TableSize(2, 3)", "    players: Players", r"TableSize\(2, 4\)"),
        ("class State:\n    options: Options", "class State:", "class State", "`options: Options`"),
        ('"loses"] = "wins"', '"loses"] = "loses"', None, "the first as its default"),
        ("players=range(2, 5)", "players=(2, 3)", "GAME =", "players must be a number"),
        ("    rules=", "    notation=Notation(write_header=list), rules=", "GAME =", "or neither"),
        ("    rules=", "    editions=Editions(type=Heap, read=Heap, write=str, describe=str, notice=str), rules=", "GAME =", "needs its own new_setup"),  # noqa: E501
        ('name="nim"', 'name="Nim 2"', "GAME =", "lower-case letters and digits"),
        ('name="nim"', 'name="forfort"', "GAME =", "forfort is a built-in game"),
        ('refusal="it is not their turn"', 'refusal="no", option="last_stone"', None, "did you mean 'last-stone'"),  # noqa: E501
        ('"nim.start"', '"start"', None, "its game's name, a dot"),
        ('"nim.start"', '"nym.start"', None, "nym.start is a rule of no game"),
        ('"nim.start"', '"defifoo.start"', None, "a rule of a built-in game"),
        ('"nim.taking"', '"nim.turns" ', None, "nim.turns is declared twice, first at"),
        ("    Word,\n", "    Wort,\n", "from rulespec.authoring", "ImportError"),
        ("range(3)\n", "range(3) 1\n", None, "SyntaxError"),
        ("range(3)\n", "range(1 // 0)\n", None, "ZeroDivisionError"),
    ],
)  # fmt: skip
def test_a_game_with_a_mistake_is_refused(old, new, at, cause, nim):
    path = nim((old, new), ("    Rules,", "    Rules, Editions, Notation,"))
    with pytest.raises(InvalidInput, match=cause) as raised:
        find_game("nim.py")
    assert (raised.value.file, raised.value.line) == (str(path), line_of(path, at or new))
    assert "nim" not in game_names()
    assert find_game(nim()).name == "nim"


def test_two_games_cannot_share_their_classes(nim):
    again = '\ndefine_game(name="other", title="Other", players=GAME.players, rules=GAME.rules)\n'
    with pytest.raises(InvalidInput, match="belongs to nim: each needs its own"):
        find_game(nim(('\n\n@theorem("stones', f'{again}@theorem("stones')))


@pytest.mark.parametrize(
    ("old", "new", "command", "at", "cause"),
    [
        (', refusal="it is not their turn"', "", "replay late.txt", '@rule("nim.turns"', "the check is_their_turn needs refusal= in its @rule"),  # noqa: E501
        ('@rule("nim.turns"', '# ("nim.turns"', "replay late.txt", "def is_their_turn", "the check is_their_turn needs a @rule with a refusal"),  # noqa: E501
        ("need(is_their_turn, state, move) + need(is_there, state, move)", "not is_their_turn(state, move)", "replay late.txt", "def objections", "must return need(...)"),  # noqa: E501
        ("move.count <= state", "move.count > 9 > state", "simulate nim", "def to_move", "has no legal move"),  # noqa: E501
        ("    if to_move(state):", "    if True:", "simulate nim", '@rule("nim.end"', "yet it has no outcome"),  # noqa: E501
        ("(state.turn,) if", "(state.turn) if", "simulate nim", "def to_move", "must return a tuple of seats"),  # noqa: E501
        ("return evolve(", "evolve(", "simulate nim", '@rule("nim.taking"', "resolve must return a State, not None"),  # noqa: E501
        ("heaps=heaps, turn=", "heaps=heaps if sum(heaps) else (0, 0), turn=", "simulate nim", '@rule("nim.taking"', "state.heaps must hold"),  # noqa: E501
        ("tuple(seat for seat in seats if scores[seat])", "last", "simulate nim", '@rule("nim.end"', "outcome.winners must be"),  # noqa: E501
        ("tuple(seat for seat in seats if scores[seat])", "(2,)", "simulate nim", '@rule("nim.end"', "winners that are seats"),  # noqa: E501
        ("if scores[seat]), scores)", "if scores[seat]), scores[1:])", "simulate nim", '@rule("nim.end"', "a score for each seat"),  # noqa: E501
        ("need(is_their_turn, state, move) + need(is_there, state, move)", "need(is_there, state, move) if to_move(state) else ()", "simulate nim", "def objections", "must refuse every move after the end"),  # noqa: E501
        ("% state.players)", "% 0)", "simulate nim", None, "ZeroDivisionError"),
    ],
)  # fmt: skip
def test_a_mistake_that_shows_in_play(old, new, command, at, cause, nim, cli, tmp_path):
    path = nim((old, new))
    (tmp_path / "late.txt").write_text("game: nim\nplayers: 2\nheaps: 1 1 1\nP2 take 1 left\n")
    status, printed = cli(*command.split(), "--game-file", "nim.py")
    assert status == 2
    assert f"{path}: line {line_of(path, at or new)}: " in printed
    assert cause in printed


@pytest.mark.parametrize(
    ("command", "limit"), [("simulate nim.py", "GAME"), ("vectors suite --game nim.py", "SAMPLE")]
)
def test_a_game_that_never_ends_is_given_up(command, limit, nim, cli, monkeypatch):
    monkeypatch.setattr(f"rulespec.contract.play.LONGEST_{limit}", 50)
    path = nim((" - move.count)", ")"))
    status, printed = cli(*command.split())
    assert status == 2
    assert f"line {line_of(path, 'def to_move')}: a game is not over after 50 moves" in printed


@pytest.mark.slow
def test_python_outside_the_subset_is_refused_by_the_prover_alone(nim):
    from rulespec.verify import prove

    path = nim(("    heaps = replaced(", "    while False:\n        pass\n    heaps = replaced("))
    game = find_game(path)
    state = game.start(game.new_setup(seed=1))
    assert game.apply(state, game.legal_moves(state)[0]) != state
    with pytest.raises(InvalidInput, match="the prover does not read") as raised:
        prove("nim.well-formed")
    assert f"{path}:{line_of(path, 'while False')}: " in str(raised.value)


@pytest.mark.slow
def test_a_bound_that_play_oversteps_fails_the_derived_invariant(nim):
    from rulespec.verify import prove

    find_game(nim(("move.count <= state.heaps[move.heap]", "state.heaps[move.heap] > 0")))
    result = prove("nim.well-formed")
    assert result.status == "failed"
    assert result.records


OWN_INVARIANT = (
    '@{}("well-formed")\ndef fine(state: State) -> bool:\n    return True\n\n\n@witness('
)


def test_an_authors_own_invariant_must_still_keep_the_bounds(nim, cli):
    """Otherwise every other theorem would take the bounds for granted."""
    growing = ("- move.count)", "+ move.count)")
    file = nim(growing, ("@witness(", OWN_INVARIANT.format("invariant")))
    status, printed = cli("prove", "nim.well-formed", "--game-file", file, "-j1", "--search", "0")
    assert (status, "not inductive" in printed) == (1, True)


def test_an_authors_own_invariant_must_be_proved_by_induction(nim, cli):
    file = nim(("@witness(", OWN_INVARIANT.format("theorem")))
    status, printed = cli("prove", "nim.well-formed", "--game-file", file, "-j1")
    assert (status, "must be an @invariant" in printed) == (2, True)


def test_a_malformed_outcome_does_not_pass_check(nim, cli):
    nim(("if scores[seat]), scores)", "if scores[seat]), scores[1:])"))
    moves = "P1 take 1 left\nP2 take 1 middle\nP1 take 1 right"
    Path("game.txt").write_text(f"game: nim\nplayers: 2\nheaps: 1 1 1\n{moves}")
    status, printed = cli("check", "game.txt", "--game-file", "nim.py")
    assert (status, "a score for each seat" in printed) == (2, True)


@pytest.mark.parametrize(
    ("table", "is_refused"),
    [
        ("TABLE = tuple(map(step, range(4)))", True),
        ("FIRST = step(1)\nTABLE = (0, FIRST, 2, 3)", True),
        ("def made(): return [step(n) for n in range(4)]\nTABLE = made()", True),
        ("TABLE = {}\nfor n in range(4): TABLE[n] = step(n)", True),
        ("TABLE = {}\nTABLE[1] = step(1)", True),
        ("TABLE = (0, 1, 2, 3)\nUNUSED = step(TABLE[1])\nSTEPS = [step]", False),
    ],
)
def test_no_house_rule_misses_a_table_made_on_import(table, is_refused, nim, cli):
    step = '@rule("nim.step", PRINTED, "T", "T.")\ndef step(n: int) -> int:\n    return n\n'
    nim(
        ("GAME = ", f"{step}{table}\nGAME = "),
        ("(state.turn + 1)", "(state.turn + step(TABLE[1]))"),
    )
    same = '@replace_rule("nim.step", "T", "T.")\ndef same(n): return n'
    Path("mine.py").write_text(f"from rulespec.house_rules import replace_rule\n{same}")
    status, printed = cli("simulate", "nim.py", "--house-rules", "mine.py")
    assert (status, "since TABLE (" in printed) == (2 * is_refused, is_refused)
