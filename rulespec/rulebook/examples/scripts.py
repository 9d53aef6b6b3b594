"""Turning an example's script into a whole record: the deal filled in, the passes played."""

from functools import partial
from typing import Any

from rulespec.authoring.notation import field_texts
from rulespec.book.examples import Example, Facts, Pass, Staging, WrongExample
from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.core.words import listed, read_seat, seat_name
from rulespec.records import Record

TO_THE_END = "..."


def staging_of(game: AnyGame) -> Staging:
    if game.book.staging is None:
        return Staging(facts=partial(field_texts, game), view_facts=partial(field_texts, game))
    return loaded(game.book.staging)


def facts_of(game: AnyGame, state: Any) -> Facts:
    """Those that every game has, and its own."""
    facts = {"to-move": listed(map(seat_name, game.to_move(state)))}
    if result := game.outcome(state):
        facts |= {
            "winners": listed(map(seat_name, result.winners)),
            "scores": listed(result.scores),
        }
    return {**facts, **staging_of(game).facts(state)}


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]


def _is_header(part: str) -> bool:
    return part.split()[0].endswith(":")


def _steps(game: AnyGame, script: str) -> list[Any]:
    idles = staging_of(game).idle is not None
    return [
        Pass(read_seat(part.split()[0]))
        if idles and part.endswith(" pass")
        else game.read_move(part)
        for part in _parts(script)
        if part != TO_THE_END and not _is_header(part)
    ]


def header_text(game: AnyGame, example: Example, script: str, edition: Any) -> str:
    """The header of a record whose deal lets this script be played."""
    staging, steps = staging_of(game), _steps(game, script)
    parts = filter(_is_header, _parts(f"{example.header}; {script}"))
    stated = {key: value for key, _, value in (part.partition(":") for part in parts)}
    if staging.shuffle:
        for seat in range(example.players):
            top = stated.pop(seat_name(seat), "").split()
            own = [step for step in steps if step.seat == seat]
            stated[seat_name(seat)] = " ".join(staging.shuffle(top, own, edition))
    lines = [f"{key}: {value.strip()}" for key, value in {**example.options, **stated}.items()]
    return "\n".join([f"game: {game.name}", *staging.edition_line(edition), *lines]) + "\n"


def played(game: AnyGame, setup: Any, script: str) -> Record:
    """The script's moves. All but the last are known to be legal."""
    staging, steps = staging_of(game), _steps(game, script)
    to_the_end = TO_THE_END in _parts(script)
    if TO_THE_END in _parts(script)[:-1]:
        raise WrongExample(f"{TO_THE_END!r} must come last in a script")
    state = game.start(setup)
    moves: list[Any] = []
    while steps or (to_the_end and game.to_move(state)):
        move = steps.pop(0) if steps else Pass(game.to_move(state)[0])
        if isinstance(move, Pass):
            if staging.idle is None or move.seat not in game.to_move(state):
                raise WrongExample(f"{seat_name(move.seat)} cannot pass as move {len(moves) + 1}")
            own = [each for each in moves if each.seat == move.seat]
            move = staging.idle(setup, state, move.seat, own)
        moves.append(move)
        if steps or to_the_end:
            state = game.apply(state, move)
    return Record(setup, tuple(moves))
