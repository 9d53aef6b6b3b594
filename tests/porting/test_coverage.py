"""What a question is observed to put to the test."""

import pytest
from attrs import evolve

from rulespec import InvalidInput, find_game
from rulespec.authoring import Context, Porting
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.coverage.contexts import contexts_of
from rulespec.porting.coverage.observing import observe
from rulespec.porting.protocol.following import OUTCOME, UNDO, Step
from rulespec.porting.protocol.messages import ask

GAME = find_game("forfort")
SETUP = GAME.new_setup(3, seed=1)


def tried(*texts, game=GAME):
    *earlier, move = map(game.read_move, texts)
    state = game.start(SETUP)
    for each in earlier:
        state = game.apply(state, each)
    return observe(ask(codec_of(game), "apply", earlier, state=state, move=move))


def names(seen):
    return {each.name for each in seen.contexts}


def test_a_move_has_the_outcomes_and_contexts_of_what_ran():
    seen = tried("P1 camp N", "P2 camp N", "P3 camp NW")
    assert {
        "forfort.camp-once: passes",
        "forfort.camp-order: by `return evolve(state, phase=Phase.TURNS, turn=0)`",
    } <= set(map(str, seen.deciding))
    assert {"players-3", "seat-P3", "seat-last", "move-Camp", "ring-end", "camps"} <= names(seen)
    assert not {"players-2", "seat-P1", "first-turn", "hit=top-card"} & names(seen)


def test_a_refusal_hangs_on_its_check_only_if_no_other_fails():
    assert [str(each) for each in tried("P2 camp N").deciding] == ["forfort.your-turn: refuses"]
    twice_wrong = tried("P1 power siege P2")
    assert {"forfort.camps-first", "forfort.power-must-wait"} <= twice_wrong.rules
    assert not twice_wrong.deciding


def test_a_followed_game_has_all_that_happens_in_it():
    camp = Step("move", GAME.read_move("P1 camp N"))
    seen = observe(ask(codec_of(GAME), "follow", setup=SETUP, steps=[camp, camp, UNDO, OUTCOME]))
    assert {"forfort.your-turn: passes", "forfort.your-turn: refuses"} <= set(
        map(str, seen.outcomes)
    )
    assert "forfort.deal" in seen.rules


@pytest.mark.parametrize(
    ("contexts", "told"),
    [
        (("last-turn",), "must be a tuple of Context"),
        ((Context("a", "here"), Context("a", "there")), "declares the context 'a' twice"),
        ((Context("a", "here", True),), "needs a function of a Situation"),
        ((Context("a", "here", moves=(int,)),), "must be classes of move"),
        (
            (Context("a", "here", lambda at: at.move.card),),
            "the context 'a' failed: AttributeError",
        ),
    ],
)
def test_a_faulty_context_is_named(contexts, told):
    with pytest.raises(InvalidInput, match=told):
        tried("P1 camp N", game=evolve(GAME, porting=Porting(contexts=contexts)))


def test_a_declared_context_replaces_the_derived_one_of_its_name():
    assert contexts_of(GAME)["any-Power"].words == "for a power"
    plain = evolve(GAME, porting=Porting())
    assert contexts_of(plain)["any-Power"].words == "for a move of the kind Power"
    assert "first-turn" in names(tried("P1 camp N", "P2 camp N", game=plain))
