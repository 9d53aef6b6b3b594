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
    Card,
    FaceDown,
    Options,
    Setup,
    State,
    top_card,
)
from rulespec.defifoo.moves import Move
from rulespec.defifoo.rules.cards import set_aside
from rulespec.defifoo.rules.rounds import act
from rulespec.defifoo.rules.setup import DECK
from rulespec.defifoo.vectors.contexts import CONTEXTS


def refused_setup(checked: dict[str, Any]) -> Setup:
    players = checked.get("players", 2)
    return Setup(
        options=Options(),
        continents=checked.get("continents", CONTINENTS),
        youngest_first=checked.get("youngest_first", tuple(range(players))),
        shuffles=(checked.get("shuffle", DECK),) + (DECK,) * (players - 1),
    )


def worded_by(rule: str, state: State, move: Move, right: State | None, wrong: State | None) -> str:
    if right is None:
        return rule
    if wrong is None:
        struck = rule == "defifoo.burnt-space" and move.card == Card.LIGHTNING
        return "defifoo.lightning" if struck else rule
    played = [player.face_down for player in act(state, move).players]
    spoilt = [space for space in SPACES if right.board[space] != wrong.board[space]]
    strikes = [FaceDown(Card.LIGHTNING, space) in played for space in spoilt]
    if rule == "defifoo.burnt-space" and strikes and all(strikes):
        return "defifoo.lightning"
    if rule == "defifoo.fire" and [*map(top_card, right.board)] == [*map(top_card, wrong.board)]:
        return "defifoo.cards-stay-under-fire"
    if rule == "defifoo.reveal" and not spoilt and right.players != wrong.players:
        differing = (card for card, a, b in zip(played, right.players, wrong.players) if a != b)
        if all(card is not None and card.space is None for card in differing):
            return "defifoo.forfeit"
    return rule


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
    worded_by=worded_by,
    simpler=simpler,
)
