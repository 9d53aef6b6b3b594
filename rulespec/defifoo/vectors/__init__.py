"""Défifoo Orange as the porting kit sees it. `cases.jsonl` holds its vectors' questions."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import evolve

from rulespec.contract.porting import Porting
from rulespec.core.tuples import replaced, without
from rulespec.defifoo.model import (
    CONTINENTS,
    SPACES,
    FaceDown,
    Options,
    Setup,
    State,
)
from rulespec.defifoo.rules.cards import set_aside
from rulespec.defifoo.rules.setup import DECK
from rulespec.defifoo.vectors.contexts import CONTEXTS
from rulespec.defifoo.vectors.gaps import GAPS


def refused_setup(checked: dict[str, Any]) -> Setup:
    players = checked.get("players", 2)
    return Setup(
        options=Options(),
        continents=checked.get("continents", CONTINENTS),
        youngest_first=checked.get("youngest_first", tuple(range(players))),
        shuffles=(checked.get("shuffle", DECK),) + (DECK,) * (players - 1),
    )


def simpler(state: State) -> Iterator[State]:
    for seat in reversed(range(len(state.players))):
        yield _without_player(state, seat)
    for space, stack in zip(SPACES, state.board):
        for laid in stack:
            cleared = evolve(state, board=replaced(state.board, space, without(stack, laid)))
            yield set_aside(cleared, laid.owner, laid.card)
    for seat, player in enumerate(state.players):
        if player.face_down is not None and player.face_down.space is not None:
            forfeited = evolve(player, face_down=FaceDown(player.face_down.card, None))
            yield evolve(state, players=replaced(state.players, seat, forfeited))
    for continent in reversed(state.continents):
        yield evolve(state, continents=without(state.continents, continent))


def _without_player(state: State, seat: int) -> State:
    def moved(other: int) -> int:
        return other - (other > seat)

    return evolve(
        state,
        youngest_first=tuple(moved(other) for other in state.youngest_first if other != seat),
        players=state.players[:seat] + state.players[seat + 1 :],
        board=tuple(
            tuple(evolve(laid, owner=moved(laid.owner)) for laid in stack if laid.owner != seat)
            for stack in state.board
        ),
    )


PORTING = Porting(
    contexts=CONTEXTS,
    gaps=GAPS,
    cases=Path(__file__).with_name("cases.jsonl"),
    move_pattern=r"^P[0-9]+( [-a-zA-Z0-9:/]+)+$",
    sorted_fields=frozenset(
        {
            "Setup.continents",
            "State.continents",
            "Player.hand",
            "View.continents",
            "View.hand",
            "Outcome.winners",
            "Outcome.continents",
            "ContinentResult.tallies",
            "Series.won",
            "Series.winners",
        }
    ),
    refused_setup=refused_setup,
    simpler=simpler,
)
