"""What a question puts to the test: the rules that ran, how each turned out, and the contexts."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import field, frozen

from rulespec.contract.game import AnyGame
from rulespec.contract.porting import Context, Situation
from rulespec.core.rules import cite
from rulespec.core.tracing import Call
from rulespec.porting.coverage.contexts import holding
from rulespec.porting.coverage.outcomes import RuleOutcome, outcomes_of
from rulespec.porting.protocol.following import STEPS, Step, walk
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.vectors.traces import deep_trace
from rulespec.porting.vectors.vector import exercised, one_of_each_kind

LISTED = "lets a move be listed"
"""A port's list of legal moves is often other code than its checks, so this is an outcome apart."""

Cell = tuple[RuleOutcome, str]
"""An outcome, and the name of a context."""


@frozen
class Observation:
    outcomes: frozenset[RuleOutcome]
    """Those of every rule function that ran."""
    deciding: frozenset[RuleOutcome]
    """Those that a port's answer hangs on. Of a refusal that is the check that fails, and none if
    several do, since a port may cite any. A whole game or a count has none."""
    contexts: tuple[Context, ...]
    calls: tuple[Call, ...] = field(default=(), eq=False, repr=False)
    """The outermost calls behind the answer, if that is a single step."""
    judging: int = field(default=0, eq=False, repr=False)
    """How many of them, from the first, said whether a move is legal."""

    @property
    def rules(self) -> frozenset[str]:
        return frozenset(id for outcome in self.outcomes for id in outcome.rules)

    @property
    def cells(self) -> Iterator[Cell]:
        """The cells of the coverage table that the question fills."""
        return ((outcome, each.name) for outcome in self.deciding for each in self.contexts)


def observe(question: Question) -> Observation:
    """Trace the rules as they answer any question of the protocol."""
    game, given, op = question.codec.game, question.given, question.op
    if op == "apply":
        return observe_move(game, given["state"], given["move"], question.earlier)
    if op in ("start", "series"):
        return _of_input(question)
    if op == "edition":
        made = frozenset(RuleOutcome((id,), "runs") for id in exercised(question))
        return Observation(made, made, ())
    if op in ("play", "follow"):
        return _together(_along(question))
    state = given["state"]
    if op in ("view", "outcome"):
        calls = deep_trace(game, question.answer).calls
        found = _outcomes(game, calls)
    else:
        calls = deep_trace(game, game.rules.to_move, state).calls
        found = _outcomes(game, calls) | _listed(game, state, given.get("depth", 1) > 1)
    seats = game.to_move(state)
    seat = given.get("seat", seats[0] if len(seats) == 1 else None)
    situation = Situation(state, None, None, seat, question.earlier, _walk(calls))
    deciding = frozenset() if op == "perft" else found
    return Observation(found, deciding, holding(game, situation), calls)


def observe_move(game: AnyGame, state: Any, move: Any, earlier: Any = None) -> Observation:
    """The same for a move of the game's type, legal or not."""
    judged = deep_trace(game, game.rules.objections, state, move)
    calls, found, after = judged.calls, _outcomes(game, judged.calls, is_judging=True), None
    if judged.result:
        deciding = _refusing(game, calls, [rule.id for rule in cite(judged.result)])
    else:
        resolved = deep_trace(game, game.rules.resolve, state, move)
        if resolved.error:
            raise resolved.error
        calls, after = calls + resolved.calls, resolved.result
        deciding = found = found | _outcomes(game, resolved.calls)
    situation = Situation(state, move, after, move.seat, earlier, _walk(calls))
    return Observation(found, deciding, holding(game, situation), calls, len(judged.calls))


def _of_input(question: Question) -> Observation:
    """A set-up or a series. Only a set-up that is accepted gives a position to have contexts."""
    game = question.codec.game
    run = deep_trace(game, question.answer)
    if run.error:
        raise run.error
    calls = run.calls
    if "state" in run.result:
        # How a game checks its input is no rule, and may run some only until it has cached them.
        functions = filter(None, (game.rules.against_setup, game.rules.deal))
        calls = sum((deep_trace(game, each, question.position).calls for each in functions), ())
    found = _outcomes(game, calls, is_judging=True)
    if "refused" in run.result:
        return Observation(found, _refusing(game, calls, run.result["refused"]), (), calls)
    if "state" not in run.result:
        return Observation(found, found, (), calls)
    situation = Situation(run.result["state"], earlier=(), calls=_walk(calls))
    return Observation(found, found, holding(game, situation), calls)


def _along(question: Question) -> list[Observation]:
    """The deal and each step of a whole game."""
    codec, given = question.codec, question.given
    found = [observe(ask(codec, "start", setup=given["setup"]))]
    if "refused" in ask(codec, "start", setup=given["setup"]).answer():
        return found
    steps = given.get("steps") or [Step("move", move) for move in given.get("moves", ())]
    for step, (here, _) in zip(steps, walk(codec.game, given["setup"], steps)):
        if step.op in ("move", "legal", "view", "outcome"):
            op, earlier = step.op.replace("move", "apply"), [each.move for each in here.path[1:]]
            more = {key: getattr(step, key) for key in STEPS[step.op][0]}
            found.append(observe(ask(codec, op, earlier, state=here.state, **more)))
    return found


def _together(steps: list[Observation]) -> Observation:
    """All that happens in a whole game, and each context that holds at some point of it."""
    contexts = tuple(dict.fromkeys(each for step in steps for each in step.contexts))
    return Observation(frozenset().union(*(x.outcomes for x in steps)), frozenset(), contexts)


def _listed(game: AnyGame, state: Any, are_played: bool) -> frozenset[RuleOutcome]:
    """Listing takes short cuts, so the one definition of legality is traced instead."""
    found: set[RuleOutcome] = set()
    for move in one_of_each_kind(sorted(game.legal_moves(state), key=str)):
        for call in deep_trace(game, game.rules.objections, state, move).walk():
            if any(rule.refusal for rule in call.rules) and call.result:
                found.add(RuleOutcome(tuple(rule.id for rule in call.rules), LISTED))
        if are_played:
            found |= observe_move(game, state, move).outcomes
    return frozenset(found)


def _refusing(game: AnyGame, calls: tuple[Call, ...], broken: list[str]) -> frozenset[RuleOutcome]:
    if len(set(broken)) > 1:
        return frozenset()
    path = _to_failed_check(calls, broken[0])
    return frozenset(x for call in path if call.rules for x in outcomes_of(game, call, True))


def _to_failed_check(calls: Iterable[Call], rule_id: str) -> list[Call]:
    """The calls that lead to it. One that runs inside another check only looks ahead."""
    for call in calls:
        if any(rule.refusal for rule in call.rules):
            if not call.result and any(rule.id == rule_id for rule in call.rules):
                return [call]
        elif path := _to_failed_check(call.calls, rule_id):
            return [call, *path]
    return []


def _outcomes(
    game: AnyGame, calls: Iterable[Call], is_judging: bool = False
) -> frozenset[RuleOutcome]:
    found: set[RuleOutcome] = set()
    for call in calls:
        rules = call.rules
        if rules:
            found.update(outcomes_of(game, call, is_judging))
        if call.calls:
            # What a check calls only informs it, and refuses nothing.
            found |= _outcomes(game, call.calls, is_judging and not any(x.refusal for x in rules))
    return frozenset(found)


def _walk(calls: Iterable[Call]) -> list[Call]:
    return [each for call in calls for each in call.walk()]
