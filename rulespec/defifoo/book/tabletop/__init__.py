"""Défifoo Orange on the browser table."""

from rulespec.book.tabletop import Tabletop
from rulespec.defifoo.book.tabletop import laying_out, playing
from rulespec.defifoo.rules.scoring import final_score

TABLETOP = Tabletop(
    board=playing.board,
    compose=playing.compose,
    in_public=playing.in_public,
    later=playing.at_the_reveal,
    score=final_score,
    score_sheet=playing.score_sheet,
    edit=laying_out.edit,
    settings=laying_out.settings,
    fill_in=laying_out.fill_in,
    filled_in=laying_out.filled_in,
    deal_settings=laying_out.deal_settings,
    deal_choices=laying_out.deal_choices,
)
