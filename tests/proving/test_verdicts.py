"""Only `unsat` with satisfiable premises is a proof."""

import pytest
from attrs import evolve

from rulespec import InvalidInput, defifoo, forfort, read_record
from rulespec.defifoo.rules.cards import play_straw
from rulespec.symbolic import solver, terms
from rulespec.symbolic.lifetimes import fresh_interpreter
from rulespec.verify import Step, catalogue, contract, invariant, prove, theorem
from rulespec.verify.proving import attempts, checking, composing
from rulespec.verify.proving.obligations import obligations
from rulespec.verify.runner import ProofRun
from tests.proving import claims


def first_case(obligation):
    return attempts.Case(obligation=obligation, pins=obligation.cases()[0], effort=10**8)


def test_a_true_claim_is_proved():
    result = prove(claims.true)
    assert (result.name, result.status, bool(result)) == ("defifoo.true", "proved", True)


def test_a_false_claim_fails_with_values_that_cpython_confirms():
    result = prove(claims.false, search=0)
    assert (result.status, bool(result)) == ("failed", False)
    assert not claims.false.claim(eval(result.counterexample.values["tally"], vars(defifoo)))


def test_premises_that_nothing_satisfies_are_a_failure():
    result = prove(claims.vacuous, search=0)
    assert result.status == "failed"
    assert "nothing satisfies its premises" in result.reason


def test_a_claim_that_can_raise_fails():
    assert prove(claims.raises, search=0).counterexample.raised.startswith("IndexError")


def test_unknown_from_the_solver_is_not_a_proof():
    result = prove("defifoo.series-winner-has-all-seven", effort=1, search=0)
    assert (result.status, result.ok) == ("unknown", False)
    assert "z3 gave up" in result.reason


@pytest.mark.parametrize(
    ("module", "limit", "reason"),
    [
        (terms, "MOST_TERMS", "the formula outgrew its limit of 1 terms"),
        (solver, "MOST_MEGABYTES", "z3 outgrew the process's limit of 1 MB"),
    ],
)
def test_a_case_too_large_for_memory_is_unknown_and_spoils_no_other(module, limit, reason):
    name = "defifoo.series-winner-has-all-seven"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, limit, 1)
        result = prove(name, search=0)
    assert (result.status, result.ok) == ("unknown", False)
    assert reason in result.reason
    assert prove(name).status == "proved"


@pytest.mark.parametrize(("module", "limit"), [(terms, "MOST_TERMS"), (solver, "MOST_MEGABYTES")])
@pytest.mark.slow
def test_a_plan_too_large_for_memory_is_unknown(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    assert prove("forfort.fort-win-reachable").status == "unknown"


def test_an_example_that_cpython_denies_is_not_a_counterexample(monkeypatch):
    monkeypatch.setattr(attempts.Attempt, "_in_cpython", lambda self, answer: ({}, True))
    result = prove(claims.false, search=1)
    assert (result.status, result.counterexample) == ("unknown", None)


def test_a_proof_names_the_rules_it_entered_and_its_premises():
    result = prove("defifoo.series-winner-has-all-seven")
    assert result.rules == (
        "defifoo.series",
        "defifoo.series-continues",
        "defifoo.series-on-fewer-continents",
        "defifoo.series-tie",
    )
    assert any("against_next_game" in premise for premise in result.premises)


def has_room(position: defifoo.State, seat: defifoo.model.Seat, space: defifoo.Space) -> bool:
    return not position.board[space]


def anywhere(position: defifoo.State, seat: defifoo.model.Seat, space: defifoo.Space) -> bool:
    return True


def the_board(position, seat, space, new):
    return defifoo.State(
        position.options,
        position.continents,
        position.youngest_first,
        position.round,
        position.players,
        new.board,
    )


def nothing(position, seat, space, new):
    return position


def says_nothing(position: defifoo.State, seat: int, space: int, after: defifoo.State) -> bool:
    return True


@pytest.mark.parametrize(
    ("ready", "frame", "verdict"),
    [(has_room, the_board, "holds"), (has_room, nothing, "fails"), (anywhere, the_board, "fails")],
)
def test_a_contract_fails_if_its_step_leaves_its_frame_or_its_bounds(ready, frame, verdict):
    (obligation,) = obligations(contract("straw", Step(play_straw, ready, frame))(says_nothing))
    assert checking.check(first_case(obligation)).verdict == verdict


@pytest.mark.slow
def test_a_step_that_is_called_when_not_ready_gives_no_proof_by_its_contract():
    def never(position: defifoo.State, revealer: defifoo.model.Seat) -> bool:
        return revealer > 0

    well_formed = catalogue("defifoo")[0]
    (reveal,) = well_formed.using
    unready = evolve(reveal, step=evolve(reveal.step, ready=never))
    for contracts, is_proved in (((reveal,), True), ((unready,), False)):
        owner = evolve(well_formed, using=contracts, rechecks=True)
        obligation = evolve(obligations(well_formed)[1], owner=owner)
        with fresh_interpreter() as interpreter, pytest.MonkeyPatch.context() as patch:
            patch.setattr(composing, "contracts", lambda theorem: theorem.using)
            case = attempts.Attempt(interpreter, first_case(obligation), composing.Reliance())
            case.settle()
        assert (case.found.verdict == "holds") is is_proved


def test_badly_declared_claims_are_refused():
    def unannotated(state):
        return True

    def gameless(number: int):
        return True

    def of_forfort(state: forfort.State):
        return True

    with pytest.raises(InvalidInput, match="needs a type annotation"):
        invariant("mine")(unannotated)
    with pytest.raises(InvalidInput, match="is about no game"):
        theorem("mine")(gameless)
    with pytest.raises(InvalidInput, match="needs a name"):
        invariant(of_forfort)
    with pytest.raises(InvalidInput, match="another game's"):
        prove(invariant("mine", given=(claims.round_is_positive,))(of_forfort))
    with pytest.raises(InvalidInput, match="did you mean"):
        prove("defifoo.stone-never-burn")


@pytest.mark.slow
def test_a_user_gets_a_proof_a_game_or_an_honest_failure(monkeypatch):
    """One test, so that the invariant that they all assume is proved once."""
    monkeypatch.setattr(ProofRun, "_facts_for", lambda *_: ())  # They would prove the weak ones.
    true = prove(claims.round_is_positive)
    assert (true.status, true.assumes) == ("proved", ("defifoo.well-formed",))

    broken = prove(claims.nobody_forfeits_stone)
    assert broken.status == "failed"
    assert broken.counterexample.move == str(read_record(broken.records[0]).moves[-1])
    assert broken.counterexample.move.endswith("forfeit stone")

    weak = prove(claims.true_but_not_inductive, search=300)
    assert (weak.status, weak.failure, weak.records) == ("failed", "not shown", ())
    assert "not inductive: here is the position" in weak.reason
    assert "not found within 300 moves" in weak.reason
    assert weak.counterexample.position.startswith("Défifoo Orange")

    can = prove(claims.three_cards_high)
    assert can.status == "witnessed"
    assert 3 in map(len, list(read_record(can.records[0]).states())[-1].board)

    cannot = prove(claims.six_in_hand)
    assert (cannot.status, cannot.reason) == ("proved", "it cannot happen")
    assert prove(claims.two_fires_in_hand, search=300).status == "unknown"
