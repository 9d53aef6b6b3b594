"""The catalogue's names, its kept games, and its claims run in CPython."""

from pathlib import Path

import pytest
from attrs import evolve

from rulespec import all_rules, defifoo, forfort, read_record
from rulespec.verify import audit, audit_game, audit_move, catalogue, prove
from rulespec.verify.claims.guards import guards_of, measured
from rulespec.verify.proving.obligations import obligations
from rulespec.verify.search.auditing import Audit, names_in, proved

EDITIONS = Path(__file__).parents[1] / "editions"
BY_GAME = [x for x in catalogue() if x.expected != "proved" and not (x.plan or x.is_extreme)]


def test_no_theorem_is_renamed_or_dropped():
    pinned = Path(__file__).with_name("theorem-names.txt").read_text().split()
    assert sorted(each.name for each in catalogue()) == pinned


def test_proofs_cover_every_table_size():
    for name, sizes in (("defifoo", {2, 3, 4, 5, 6}), ("forfort", {2, 3, 4})):
        deal, move, *_ = obligations(catalogue(name)[0])
        assert {case["the setup.shuffles"] for case in deal.cases()} == sizes
        assert {case["the state.players"] for case in move.cases()} == sizes


@pytest.mark.parametrize("theorem", BY_GAME, ids=lambda each: each.name)
def test_kept_games_show_what_they_should(theorem):
    result = prove(theorem, search=0)
    assert result.status == theorem.expected
    assert sorted(result.records) == sorted(theorem.records)
    assert ("Stand-in" in (result.limits or "")) == (theorem.game == "forfort")


def test_a_kept_game_that_does_not_show_it_fails():
    shared_win = next(each for each in BY_GAME if each.name == "forfort.a-shared-win")
    other = evolve(
        shared_win,
        name="forfort.somebody-takes-a-last-turn",
        options=forfort.Options(hit="top-card"),
    )
    assert prove(other, search=0).status == "failed"


def test_a_witness_is_sought_again_for_another_edition():
    edition = forfort.load_edition(EDITIONS / "skirmish.toml")
    shared = prove("forfort.a-shared-win", edition=edition)
    assert shared.status == "witnessed"
    assert read_record(shared.records[0], edition).setup.edition == edition
    # Its 8 cards are too few walls for a fort.
    assert (
        prove("forfort.fort-win-reachable", edition=edition, search=200).status == "not-applicable"
    )


def test_an_audit_names_what_a_position_breaks():
    state = defifoo.new_game(seed=1)
    assert audit(state) == ()
    assert audit_move(state, defifoo.legal_moves(state)[0]) == ()
    stack = (defifoo.Revealed(0, defifoo.Card.STRAW), defifoo.Revealed(1, defifoo.Card.STONE))
    assert set(audit(evolve(state, board=(stack, *state.board[1:])))) == {
        "defifoo.well-formed",
        "defifoo.stacks-rise",
        "defifoo.cards-are-conserved",
        "defifoo.few-players-always-have-room",
    }


def test_an_audit_names_what_a_move_breaks():
    before = forfort.new_game(seed=1)
    move = forfort.legal_moves(before)[0]
    watch = Audit(proved(forfort.game.GAME))
    watch.start(before)
    assert set(names_in(watch.step(before, move, before))) == {
        "forfort.game-ends",
        "forfort.march-exactly",
        "forfort.turn-passes-exactly",
        "forfort.turns-skip-exactly-those-who-are-out",
    }


def test_an_audit_of_a_game_carries_ghosts():
    state = defifoo.new_game(seed=1)
    later = defifoo.apply(state, defifoo.legal_moves(state)[0])
    assert list(audit_game(state, defifoo.legal_moves(state)[:1])) == [(), ()]
    assert list(audit_game(later, [])) == [("defifoo.seventeen-rounds",)]


@pytest.mark.parametrize("game", ["defifoo", "forfort"])
def test_every_rule_in_the_mutated_modules_has_a_theorem_that_fails_when_it_is_wrong(game):
    """If this fails after adding a rule, run `make mutation`."""
    rules = [rule for rule in all_rules(game) if rule.function]
    assert measured(game).keys() == {rule.id for rule in rules}
    for rule in rules:
        assert set(guards_of(rule)) <= {each.name for each in catalogue(game)}
        assert guards_of(rule) or ".editions." in rule.function.__module__, rule.id
