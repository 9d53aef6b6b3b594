"""Forfort, declared as any author's game is."""

from pathlib import Path

from rulespec.authoring import Book, Dealing, Editions, Notation, Proofs, Rules, define_game
from rulespec.forfort import dealing, invariant, listing, policies, sampling
from rulespec.forfort.editions import reading, stand_in, writing
from rulespec.forfort.model import FEWEST_PLAYERS, MOST_PLAYERS, Edition, Options
from rulespec.forfort.notation import board, french, header, moves, unseen
from rulespec.forfort.rules import legality, scoring, secrets, setup, turns

GAME = define_game(
    name="forfort",
    title="Forfort",
    players=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
    rules=Rules(
        deal=setup.deal,
        to_move=legality.whose_turn,
        objections=legality.objections,
        resolve=turns.resolve,
        outcome=scoring.final_score,
        against_setup=dealing.against_dealing,
        invariant=invariant.well_formed,
    ),
    options=Options,
    seen_by=secrets.seen_by,
    sample=sampling.sample,
    most_moves=dealing.most_moves,
    move_order=listing.listing_order,
    check_state=invariant.check_state,
    dealing=Dealing(
        new_setup=dealing.new_setup,
        check_setup=dealing.check_setup,
        varied_setup=policies.varied_setup,
    ),
    notation=Notation(
        read_move=moves.read_move,
        expressible_moves=moves.expressible_moves,
        headers=("edition",),
        read_header=header.read_header,
        write_header=header.write_header,
        describe=board.describe,
        describe_view=board.describe_view,
        french=french.FRENCH,
        unseen=unseen.UNSEEN,
    ),
    policies=policies.POLICIES,
    editions=Editions(
        type=Edition,
        read=reading.read_edition,
        write=writing.write_edition,
        describe=writing.describe_edition,
        notice=stand_in.notice,
        components=dealing.components,
    ),
    book=Book(
        examples="rulespec.forfort.book.examples:EXAMPLES",
        contrasts="rulespec.forfort.book.examples:CONTRASTS",
        staging="rulespec.forfort.book.examples.staging:STAGING",
        narration="rulespec.forfort.book.narration:NARRATION",
        draw_state="rulespec.forfort.book.picture:draw_state",
        draw_view="rulespec.forfort.book.picture:draw_view",
        tables="rulespec.forfort.book.tables:TABLES",
        tabletop="rulespec.forfort.book.tabletop:TABLETOP",
        procedures="rulespec.forfort.book.procedures:PROCEDURES",
        trials="rulespec.forfort.book.trials:trial",
        words=Path(__file__).parent / "book" / "words",
    ),
    porting="rulespec.forfort.vectors:PORTING",
    proofs=Proofs(module="rulespec.proofs.forfort", inherit=False),
)

start, to_move, legal_moves, apply = GAME.start, GAME.to_move, GAME.legal_moves, GAME.apply
is_legal, broken_rules, view, outcome = GAME.is_legal, GAME.broken_rules, GAME.view, GAME.outcome
describe, sample_state = GAME.describe, GAME.sample_state
