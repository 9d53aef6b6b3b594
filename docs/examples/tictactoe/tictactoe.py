"""Tic-tac-toe: its model, its rules, its declaration and its theorems."""

from typing import Annotated

from rulespec.authoring import (
    PRINTED,
    Label,
    Objections,
    OnePer,
    Outcome,
    Rules,
    SeatNumber,
    define_game,
    frozen,
    need,
    replaced,
    rule,
)
from rulespec.verify import invariant, question, theorem


class Cell(Label):
    A1, B1, C1, A2, B2, C2, A3, B3, C3 = range(9)


Seat = Annotated[int, SeatNumber(0, 1)]


@frozen
class Setup:
    """Every game starts alike, so there is nothing to choose or to shuffle."""


@frozen
class State:
    board: Annotated[tuple[Seat | None, ...], OnePer(Cell)]
    turn: Seat


@frozen
class Mark:
    seat: Seat
    cell: Cell


EMPTY = (None,) * len(Cell)
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@rule("tictactoe.start", PRINTED, "The start", "The grid starts empty, and P1 goes first.")
def deal(setup: Setup) -> State:
    return State(board=EMPTY, turn=0)


@rule("tictactoe.line", PRINTED, "A line", "A line is a whole row, column or long diagonal.")
def has_line(state: State, seat: int) -> bool:
    return any(all(state.board[cell] == seat for cell in line) for line in LINES)


@rule("tictactoe.end", PRINTED, "The end", "A line wins. A full grid with no line is a draw.")
def outcome(state: State) -> Outcome | None:
    if has_line(state, 0):
        return Outcome(winners=(0,), scores=(1, -1))
    if has_line(state, 1):
        return Outcome(winners=(1,), scores=(-1, 1))
    return None if None in state.board else Outcome(winners=(), scores=(0, 0))


def to_move(state: State) -> tuple[int, ...]:
    return () if outcome(state) else (state.turn,)


@rule(
    "tictactoe.turns",
    PRINTED,
    "Taking turns",
    "The players take turns until the game ends.",
    refusal="it is not that player's turn",
)
def is_their_turn(state: State, move: Mark) -> bool:
    return move.seat in to_move(state)


@rule(
    "tictactoe.empty-cell",
    PRINTED,
    "An empty cell",
    "A mark goes in an empty cell.",
    refusal="that cell is already marked",
)
def is_empty(state: State, cell: Cell) -> bool:
    return state.board[cell] is None


def objections(state: State, move: Mark) -> Objections:
    return need(is_their_turn, state, move) + need(is_empty, state, move.cell)


@rule("tictactoe.marking", PRINTED, "Marking", "The player marks the cell, and the turn passes.")
def resolve(state: State, move: Mark) -> State:
    return State(board=replaced(state.board, move.cell, move.seat), turn=1 - move.seat)


GAME = define_game(
    name="tictactoe",
    title="Tic-tac-toe",
    players=2,
    rules=Rules(
        deal=deal, to_move=to_move, objections=objections, resolve=resolve, outcome=outcome
    ),
)


# The theorems say what players know in words of their own, so a slip in a rule cannot hide in them.


@invariant("marks-alternate")
def marks_alternate(state: State) -> bool:
    """P1 has as many marks as P2 before P1's turn, and one more before P2's."""
    return state.board.count(0) == state.board.count(1) + state.turn


@theorem("marks-stay")
def marks_stay(before: State, move: Mark, after: State, cell: Cell) -> bool:
    """A mark is never moved or rubbed out."""
    return before.board[cell] is None or after.board[cell] == before.board[cell]


# In a magic square, three cells are in line exactly when their numbers add up to 15.
MAGIC = (2, 7, 6, 9, 5, 1, 4, 3, 8)


def makes_fifteen(state: State, seat: int) -> bool:
    return any(
        state.board[a] == state.board[b] == state.board[c] == seat
        for a in range(9)
        for b in range(a)
        for c in range(b)
        if MAGIC[a] + MAGIC[b] + MAGIC[c] == 15
    )


@invariant("one-line-only")
def one_line_only(state: State) -> bool:
    """The two players never both have three in a row."""
    return not (makes_fifteen(state, 0) and makes_fifteen(state, 1))


@theorem("fifteen-wins", given=(one_line_only,))
def fifteen_wins(state: State, seat: Seat) -> bool:
    """A player has won exactly when three of their cells add up to 15 in a magic square."""
    result = GAME.outcome(state)
    return (result is not None and seat in result.winners) == makes_fifteen(state, seat)


@theorem("no-win-before-move-five", given=(marks_alternate,))
def no_win_before_move_five(state: State) -> bool:
    """No game ends with fewer than five marks on the grid."""
    return GAME.to_move(state) != () or state.board.count(None) <= 4


@question("win-on-a-full-grid")
def win_on_a_full_grid(state: State) -> bool:
    """Can the ninth mark win?"""
    return None not in state.board and makes_fifteen(state, 0)
