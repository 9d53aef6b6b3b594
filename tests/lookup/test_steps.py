"""The steps that are shown are in the order that the code takes them."""

import json
from itertools import pairwise, product

import pytest

from rulespec import defifoo, find_game
from rulespec.contract.parts import loaded
from rulespec.core.tracing import trace
from rulespec.defifoo.rules.scoring import Tally, outranks
from rulespec.games import BUILT_IN, find_rule
from rulespec.rulebook.examples import examples_for, run_example

PROCEDURES = {
    each.title: (game, [{f"{game}.{name}" for name in step.split()} for step in each.steps])
    for game in BUILT_IN
    for each in loaded(find_game(game).book.procedures)
}
TIE_BREAKS, TURN = "Who takes a continent, in order", "The steps of a turn"


def begun(calls, steps):
    """The steps that these calls begin, by number, each where it first does."""
    ids = (rule.id for call in calls for rule in call.rules)
    return list(dict.fromkeys(n for id in ids for n, step in enumerate(steps) if id in step))


def runs(game, steps):
    """The calls that carry out the move of each worked example of these steps, and score it."""
    rules = find_game(game).rules
    examples = {each for step in steps for id in step for each in examples_for(id)}
    for worked in map(run_example, examples):
        if worked.move and worked.after:
            moved = trace(rules.resolve, worked.before, worked.move)
            yield [*moved.walk(), *trace(rules.outcome, worked.after).walk()]


@pytest.mark.parametrize("title", sorted(PROCEDURES.keys() - {TIE_BREAKS, TURN}))
def test_the_code_takes_the_steps_in_order(title):
    game, steps = PROCEDURES[title]
    seen = set()
    for calls in runs(game, steps):
        order = begun(calls, steps)
        assert order == sorted(order)
        seen.update(pairwise(order))
    assert seen >= set(pairwise(range(len(steps))))


def test_a_turn_takes_its_steps_in_order():
    """A turn spans several moves, and its march ends the move before. A win ends it early."""
    game, steps = PROCEDURES[TURN]
    seen = set()
    # `follow_up` asks whether the fort is complete before `win_at_once` runs.
    steps = [{"forfort.complete-fort"} if "forfort.win-at-once" in x else x for x in steps]
    for calls in runs(game, steps):
        order = [n or len(steps) for n in begun(calls, steps)]
        assert order == sorted(order)
        seen.update(pairwise(order))
    assert seen >= set(pairwise(range(1, len(steps) + 1)))


def test_a_continent_is_decided_by_the_first_step_that_tells_two_players_apart():
    _, steps = PROCEDURES[TIE_BREAKS]
    state = defifoo.start(defifoo.new_setup(2, seed=0))
    houses = [(sum(each), *each) for each in product(range(2), repeat=3)] + [(2, 0, 0, 2)]
    checks = [find_rule(id).function for (id,) in steps]
    deciding = set()
    for ours, theirs in product(houses, repeat=2):
        one, other = Tally(0, *ours), Tally(1, *theirs)
        (call,) = trace(outranks, state, one, other).calls
        earlier = checks[: checks.index(call.function)]
        assert not any(check(one, other) or check(other, one) for check in earlier)
        deciding.add(call.function)
    assert deciding == set(checks)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_procedure_names_real_rules(game):
    for each in loaded(find_game(game).book.procedures):
        for name in " ".join([*each.steps, each.about]).split():
            assert find_rule(f"{game}.{name}")


def test_a_tie_is_answered_with_the_tie_breaks_in_order(cli):
    found = json.loads(cli("ask", "--json", "--game", "defifoo", "who wins a tie")[1])
    assert found["answers"][0]["id"] != "defifoo.youngest-wins-tie"
    (steps,) = (each["steps"] for each in found["procedures"] if each["title"] == TIE_BREAKS)
    assert [{each["id"] for each in step} for step in steps] == PROCEDURES[TIE_BREAKS][1]
    out = cli("ask", "does the youngest win a tie for a continent")[1]
    assert out.count(TIE_BREAKS) == 1
    assert (
        "    1. Most houses wins a continent\n"
        "    2. A tie goes to stone, then wood, then straw\n"
        "    3. A full tie goes to the youngest (this rule)\n"
    ) in out
