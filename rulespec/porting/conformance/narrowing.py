"""Narrowing a wrong answer down to the single step that lies behind it."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from rulespec.core.words import seat_name
from rulespec.porting.conformance.client import Client, Failure, Verdict
from rulespec.porting.protocol.compare import Disagreement
from rulespec.porting.protocol.following import LEGAL, TO_MOVE, UNDO, Reached, Step, walk
from rulespec.porting.protocol.messages import Question, ask, on_state
from rulespec.porting.protocol.operations import states_of
from rulespec.porting.vectors.vector import Vector

_MOST_WATCHED = 400
"""The moves before a wrong step that are looked at one by one, so that the answer fits a line."""
_MISLED = (
    "The port is right when it is asked again with more views, and no refused or undone moves.\n"
    "So one of those steps changes its game, or it keeps something from an earlier request."
)


def narrowed(client: Client, verdict: Verdict) -> Failure:
    if verdict.question.op != "follow":
        return Failure(verdict, _cause(client, verdict))
    played = _cut(client, verdict)
    if _wrong(played).step is None:
        start = ask(verdict.question.codec, "start", setup=verdict.question.position)
        return Failure(verdict, Verdict(Vector(start), None, played.wrong), played)
    closer = next(client.failures([_watched(client, played)]), None)
    is_misled = closer is None
    if closer and _wrong(closer := _cut(client, closer)).step is not None:
        played = closer
    return Failure(verdict, _on_state(played, is_misled), played)


def _wrong(verdict: Verdict) -> Disagreement:
    assert verdict.wrong is not None
    return verdict.wrong


def _cause(client: Client, verdict: Verdict) -> Verdict:
    """The smallest question behind a wrong list, game or count that the port gets wrong too."""
    question, wrong = verdict.question, _wrong(verdict)
    codec, state = question.codec, question.position
    if question.op == "play":
        return _in_game(client, verdict)
    if question.op not in ("legal", "perft"):
        return verdict
    moves = wrong.extra[:1] + wrong.missing[:1]
    smaller = [ask(codec, "apply", state=state, move=move) for move in moves]
    if question.op == "perft":
        smaller.append(ask(codec, "legal", state=state))
    if wrong.kind == "counts" and question.given["depth"] > 1:
        after = codec.game.apply(state, wrong.extra[0])
        smaller.append(ask(codec, "legal", state=after))
        smaller.append(question.but(state=after, depth=question.given["depth"] - 1))
    found = next(client.failures(smaller), None)
    return verdict if found is None else _cause(client, found)


def _in_game(client: Client, verdict: Verdict) -> Verdict:
    question = verdict.question
    codec, setup, moves = question.codec, question.given["setup"], question.given["moves"]
    states = states_of(codec, setup, moves)
    if verdict.found and "outcome" in verdict.found:
        return evolve(verdict, vector=Vector(ask(codec, "outcome", state=states[-1])))
    singles = [ask(codec, "apply", state=state, move=move) for state, move in zip(states, moves)]
    for found in client.failures([ask(codec, "start", setup=setup), *singles]):
        return found
    return _shortest(client, verdict, "moves")


def _shortest(client: Client, verdict: Verdict, key: str) -> Verdict:
    """The verdict on the fewest of a game's moves or steps that the port still gets wrong."""
    question = verdict.question
    right, wrong = -1, len(question.given[key])
    while wrong - right > 1 and _wrong(verdict).step is None:
        middle = (right + wrong) // 2 if right >= 0 else 0  # Often it cannot even begin.
        fewer = question.but(**{key: question.given[key][:middle]})
        if shorter := next(client.failures([fewer]), None):
            verdict, wrong = shorter, middle
        else:
            right = middle
    return verdict


def _cut(client: Client, verdict: Verdict) -> Verdict:
    """A followed game, up to its first wrong step. There is none if the set-up went wrong."""
    verdict = _shortest(client, verdict, "steps")
    steps, wrong = verdict.question.given["steps"], _wrong(verdict)
    if not steps:
        return verdict
    last = len(steps) - 1 if wrong.step is None else wrong.step
    cut = Vector(verdict.question.but(steps=steps[: last + 1]))
    return Verdict(cut, verdict.found, evolve(wrong, step=last))


def _places(question: Question) -> Iterator[tuple[Step, Reached]]:
    steps = question.given["steps"]
    return zip(steps, (here for here, _ in walk(question.codec.game, question.position, steps)))


def _watched(client: Client, played: Verdict) -> Question:
    """The same game without its detours, looked at after each move since it was last seen right."""
    question, wrong = played.question, _wrong(played)
    *earlier, (step, here) = _places(question)
    doubted = [*wrong.extra[:1], *wrong.missing[:1]]
    concerned = next((move for move in (step.move, *doubted) if move is not None), step)
    is_seated = concerned.seat < question.codec.game.player_count(here.state)
    look = Step("view", seat=concerned.seat if is_seated else 0)
    if "view" not in client.abilities.games[question.codec.game.name].questions:
        look = LEGAL
    path, seen = here.path, {place for each, place in earlier if each == look}
    since = max((index for index, place in enumerate(path) if place in seen), default=-1)
    steps = []
    for index, place in enumerate(path):
        steps += [Step("move", place.move)] if index else []
        steps += [look, TO_MOVE] if index > max(since, len(path) - _MOST_WATCHED) else []
    # If the port also plays a move that it wrongly lists, that is the plainer fault.
    steps += [Step("move", move) for move in wrong.extra[:1]]
    steps += [each for move in wrong.missing[:1] for each in (Step("move", move), UNDO)]
    return question.but(steps=[*steps, step])


def _on_state(played: Verdict, is_misled: bool) -> Verdict:
    """The last step as a question about a state, which is what blame and reports go by."""
    codec, wrong = played.question.codec, _wrong(played)
    *_, (step, here) = _places(played.question)
    question = on_state(codec, here, step)
    answers = (played.found or {}).get("answers", ())
    found = next(islice(answers, wrong.step, None), None)
    lines = list(wrong.lines)
    is_effect = step.op == "to_move" or (step.op == "view" and wrong.kind == "differs")
    if step.op == "undo":
        lines.insert(0, f"When {here.move} is undone:")
    elif is_effect and here.before:
        question, found = on_state(codec, here.before, Step("move", here.move)), None
        seen = f", seen by {seat_name(step.seat)}" if step.op == "view" else ""
        lines.insert(0, f"After the move{seen}:")
    if found and not {"refused", question.operation.gives} & found.keys():
        found = None
    if is_misled:
        lines.append(_MISLED)
    return Verdict(Vector(question), found, evolve(wrong, lines=tuple(lines), step=None))
