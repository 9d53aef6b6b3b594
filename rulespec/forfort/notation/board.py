"""A position as plain text."""

from collections.abc import Collection
from random import Random
from textwrap import wrap

from rulespec.core.options import changed_options
from rulespec.core.words import listed, seat_name
from rulespec.forfort.cards import EFFECTS
from rulespec.forfort.editions.stand_in import notice
from rulespec.forfort.geometry import NE, NW, SE, SW, E, Location, N, S, W
from rulespec.forfort.model import Phase, State
from rulespec.forfort.rules.building import arrows_of
from rulespec.forfort.rules.scoring import Outcome, final_score, is_out
from rulespec.forfort.rules.secrets import View
from rulespec.forfort.sampling import sample

_ROWS = ((NW, N, NE), (W, None, E), (SW, S, SE))


def describe(state: State, unseen: Collection[int] = ()) -> str:
    return _text(state, unseen, None)


def describe_view(view: View) -> str:
    """Any position that fits will do, since all that it makes up is written as `?`."""
    return _text(sample(view, view.seat, Random(0)), (), view.seat)


def _text(state: State, unseen: Collection[int], viewer: int | None) -> str:
    whose = "" if viewer is None else f" as {seat_name(viewer)} sees it"
    result = final_score(state)
    options = "".join(f", {name}: {v}" for name, v in changed_options(state.options).items())
    lines = [
        f"Forfort{whose}, {_stage(state)}{options}",
        notice(state) or f"Edition: {state.edition.name}",
    ]
    for seat in range(len(state.players)):
        lines += _player(state, seat, seat in unseen, viewer not in (None, seat))
    if result:
        lines += _result(result)
    return "\n".join(lines)


def _stage(state: State) -> str:
    if state.phase == Phase.OVER:
        return "game over"
    if state.phase == Phase.CAMPS:
        return f"{seat_name(state.turn)} to place the builder camp"
    waiting = [effect for effect in EFFECTS for _ in range(min(state.waiting[effect], 99))]
    return (
        f"{seat_name(state.turn)} to move"
        + (", last turn" if state.last_turn else "")
        + (f", powers waiting: {listed(waiting)}" if waiting else "")
    )


def _player(state: State, seat: int, is_unseen: bool, is_rival: bool) -> list[str]:
    player = state.players[seat]
    rows = [[_cell(state, seat, location) for location in row] for row in _ROWS]
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    arrows = (
        "out" if is_out(player) else f"arrows {'?' if is_unseen else listed(arrows_of(player))}"
    )
    guessed = " (any lost from the dungeon are inferred)" * (is_unseen and bool(player.discards))
    return [
        f"{seat_name(seat)}: {arrows}; helping camps in reserve: {player.reserve}",
        *("  " + " | ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
        f"  hand: {listed('?' if is_unseen or is_rival else card for card in player.hand)}",
        *wrap(
            f"  discards{guessed}: {listed(player.discards)}",
            width=100,
            subsequent_indent="    ",
            break_on_hyphens=False,
        ),
    ]


def _cell(state: State, seat: int, location: Location | None) -> str:
    if location is None:
        return f"dungeon of {len(state.players[seat].dungeon)}"
    stack = state.players[seat].fort[location]
    shown = [
        f"{seat_name(owner)}'s Army {army.heading}"
        for owner, player in enumerate(state.players)
        for army in player.armies
        if (army.fort, army.location) == (seat, location)
    ]
    if stack:
        shown.append(f"{stack[0]}" + (f" +{len(stack) - 1}" if stack[1:] else ""))
    return f"{location} {' on '.join(shown) or '.'}"


def _result(result: Outcome) -> list[str]:
    how = "with a complete fort" if result.fort_completed else "on points"
    return [
        f"{seat_name(seat)} scores {score}: fortifications {points.fortifications}, "
        f"Armies {points.armies}, dungeon {points.dungeon}, reserve {points.reserve}"
        for seat, (score, points) in enumerate(zip(result.scores, result.points))
    ] + [f"Won by {' and '.join(map(seat_name, result.winners))} {how}"]
