"""Forfort as the tools see it."""

from rulespec.core.interface import EditionFiles, Game
from rulespec.forfort import api, dealing, header, invariant, notation, policies, stand_in, text
from rulespec.forfort.editions.reading import read_edition
from rulespec.forfort.editions.writing import describe_edition, write_edition
from rulespec.forfort.model import FEWEST_PLAYERS, MOST_PLAYERS, Edition, Options, Setup, State
from rulespec.forfort.moves import Move
from rulespec.forfort.rules.scoring import Outcome
from rulespec.forfort.rules.secrets import View

GAME = Game(
    name="forfort",
    title="Forfort",
    setup_type=Setup,
    state_type=State,
    move_type=Move,
    options_type=Options,
    view_type=View,
    outcome_type=Outcome,
    edition_type=Edition,
    edition_files=EditionFiles(read=read_edition, write=write_edition, describe=describe_edition),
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
    read_move=notation.read_move,
    expressible_moves=notation.expressible_moves,
    headers=("edition",),
    read_header=header.read_header,
    write_header=header.write_header,
    describe=text.describe,
    notice=stand_in.notice,
    policies=policies.POLICIES,
    varied_setup=policies.varied_setup,
)
