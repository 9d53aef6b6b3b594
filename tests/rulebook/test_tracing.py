import cProfile
import sys

import pytest

from rulespec import defifoo
from rulespec.core.tracing import trace
from rulespec.defifoo.model import Card
from rulespec.defifoo.rules.placement import against_card_on, fire_has_a_house, fire_spares_stone


def test_a_trace_is_a_tree_with_arguments_and_results():
    run = trace(against_card_on, Card.FIRE, Card.STONE)
    (outer,) = run.calls
    assert outer.arguments == {"card": Card.FIRE, "top": Card.STONE}
    assert outer.result == run.result == (fire_spares_stone,)
    assert [(call.function, call["top"], call.result) for call in outer.calls] == [
        (fire_has_a_house, Card.STONE, True),
        (fire_spares_stone, Card.STONE, False),
    ]
    assert run.rule_ids == (
        "defifoo.colour-never-matters",
        "defifoo.fire-needs-a-house",
        "defifoo.stone-does-not-burn",
    )


def test_other_functions_are_watched_on_request_with_their_arguments_as_given():
    def bump(number):
        number += 1
        return number

    assert trace(bump, 1).calls == ()
    (call,) = trace(bump, 1, also=[bump]).calls
    assert (call.arguments, call.result, call.rules) == ({"number": 1}, 2, ())


def test_our_errors_are_kept_with_what_ran():
    run = trace(defifoo.new_game, 9)
    assert run.result is None
    assert "2 to 6 players" in str(run.error)
    assert run.rule_ids == ("defifoo.players",)


def test_other_errors_pass_and_the_profiler_is_put_back():
    def mine(frame, event, value):
        pass

    sys.setprofile(mine)
    try:
        with pytest.raises(ZeroDivisionError):
            trace(divmod, 1, 0)
        assert sys.getprofile() is mine
    finally:
        sys.setprofile(None)


def test_cprofile_carries_on_after_a_trace():
    with cProfile.Profile() as profile:
        trace(fire_has_a_house, None)
        fire_spares_stone(None)
    assert fire_spares_stone.__code__ in [entry.code for entry in profile.getstats()]
