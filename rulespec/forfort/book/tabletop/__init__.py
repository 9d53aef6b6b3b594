"""Forfort on the browser table."""

from rulespec.book.tabletop import Tabletop
from rulespec.forfort.book.tabletop import board, editing, filling_in, moves

TABLETOP = Tabletop(
    board=board.board,
    score=board.score,
    score_sheet=board.score_sheet,
    compose=moves.compose,
    in_public=moves.in_public,
    edit=editing.edit,
    settings=editing.settings,
    fill_in=filling_in.fill_in,
    filled_in=filling_in.filled_in,
)
