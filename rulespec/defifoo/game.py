"""Défifoo Orange, declared as any author's game is."""

from pathlib import Path

from rulespec.authoring import Book, Dealing, Notation, Proofs, Rules, define_game
from rulespec.defifoo import dealing, invariant, policies, sampling, standings
from rulespec.defifoo.model import FEWEST_PLAYERS, MOST_PLAYERS, Options
from rulespec.defifoo.moves import listing_order
from rulespec.defifoo.notation import board, header, moves, unseen
from rulespec.defifoo.rules import cards, legality, rounds, scoring, secrets, setup

GAME = define_game(
    name="defifoo",
    title="Défifoo Orange",
    players=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
    is_simultaneous=True,
    rules=Rules(
        deal=setup.deal,
        to_move=legality.yet_to_act,
        objections=legality.objections,
        resolve=rounds.resolve,
        outcome=scoring.final_score,
        against_setup=setup.against_setup,
        invariant=invariant.well_formed,
    ),
    options=Options,
    seen_by=secrets.seen_by,
    sample=sampling.sample,
    most_moves=dealing.most_moves,
    move_order=listing_order,
    check_state=invariant.check_state,
    dealing=Dealing(
        new_setup=dealing.new_setup,
        check_setup=dealing.check_setup,
        varied_setup=policies.varied_setup,
    ),
    notation=Notation(
        read_move=moves.read_move,
        expressible_moves=moves.expressible_moves,
        headers=("continents", "youngest-first"),
        read_header=header.read_header,
        write_header=header.write_header,
        describe=board.describe,
        describe_view=board.describe_view,
        french=moves.FRENCH,
        unseen=unseen.UNSEEN,
    ),
    policies=policies.POLICIES,
    series=standings.series,
    book=Book(
        examples="rulespec.defifoo.book.examples:EXAMPLES",
        contrasts="rulespec.defifoo.book.examples:CONTRASTS",
        staging="rulespec.defifoo.book.examples.staging:STAGING",
        narration="rulespec.defifoo.book.narration:NARRATION",
        draw_state="rulespec.defifoo.book.picture:draw_state",
        draw_view="rulespec.defifoo.book.picture:draw_view",
        tables="rulespec.defifoo.book.tables:TABLES",
        tabletop="rulespec.defifoo.book.tabletop:TABLETOP",
        procedures="rulespec.defifoo.book.procedures:PROCEDURES",
        trials="rulespec.defifoo.book.trials:trial",
        words=Path(__file__).parent / "book" / "words",
    ),
    porting="rulespec.defifoo.vectors:PORTING",
    proofs=Proofs(
        module="rulespec.proofs.defifoo",
        inherit=False,
        by_case=(cards.set_aside, scoring.score_continent),
    ),
)

start, to_move, legal_moves, apply = GAME.start, GAME.to_move, GAME.legal_moves, GAME.apply
is_legal, broken_rules, view, outcome = GAME.is_legal, GAME.broken_rules, GAME.view, GAME.outcome
describe, sample_state = GAME.describe, GAME.sample_state
