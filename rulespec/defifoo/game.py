"""Défifoo Orange as the tools see it."""

from rulespec.core.interface import Game
from rulespec.defifoo import api, dealing, header, invariant, notation, policies, text
from rulespec.defifoo.model import FEWEST_PLAYERS, MOST_PLAYERS, Options, Setup, State
from rulespec.defifoo.moves import Move
from rulespec.defifoo.rules.scoring import Outcome
from rulespec.defifoo.rules.secrets import View

GAME = Game(
    name="defifoo",
    title="Défifoo Orange",
    setup_type=Setup,
    state_type=State,
    move_type=Move,
    options_type=Options,
    view_type=View,
    outcome_type=Outcome,
    players=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
    new_setup=dealing.new_setup,
    start=dealing.start,
    to_move=api.to_move,
    legal_moves=api.legal_moves,
    broken_rules=api.broken_rules,
    apply=api.apply,
    view=api.view,
    outcome=api.outcome,
    check_state=invariant.check_state,
    series=api.series,
    read_move=notation.read_move,
    expressible_moves=notation.expressible_moves,
    headers=("continents", "youngest-first"),
    read_header=header.read_header,
    write_header=header.write_header,
    describe=text.describe,
    policies=policies.POLICIES,
    varied_setup=policies.varied_setup,
)
