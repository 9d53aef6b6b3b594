"""Forfort as the porting kit sees it. `cases.jsonl` holds its vectors' questions."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import evolve

from rulespec.contract.porting import Porting, Spelling
from rulespec.core.tuples import counted
from rulespec.forfort.cards import EFFECTS, WALLS, Card, Kind, Symbol
from rulespec.forfort.editions.stand_in import (
    STAND_IN_EDITION,
    stand_in_arrows,
    stand_in_cards,
    stand_in_powers,
)
from rulespec.forfort.geometry import LOCATIONS
from rulespec.forfort.model import Options, Setup, State
from rulespec.forfort.notation.moves import read_card
from rulespec.forfort.rules.armies import discard_army
from rulespec.forfort.rules.attacks import batter_dungeon
from rulespec.forfort.rules.fort import destroy_stack, destroy_top_card
from rulespec.forfort.vectors.contexts import CONTEXTS
from rulespec.forfort.vectors.gaps import GAPS


def refused_setup(checked: dict[str, Any]) -> Setup:
    edition = STAND_IN_EDITION
    if "deck" in checked:
        edition = evolve(edition, name="stand-in-odd-box", deck=checked["deck"])
    return Setup(Options(), edition, (edition.deck,) * checked.get("players", 2))


def simpler(state: State) -> Iterator[State]:
    for seat in reversed(range(len(state.players))):
        yield _without_player(state, seat)
    for seat, player in enumerate(state.players):
        for army in player.armies:
            yield discard_army(state, seat, army)
        for location, stack in zip(LOCATIONS, player.fort):
            if stack:
                yield destroy_stack(state, seat, location)
            if stack[1:]:
                yield destroy_top_card(state, seat, location)
        # A dungeon keeps two cards, so that shrinking does not bring on the end of the game.
        if len(player.dungeon) > 2:
            yield batter_dungeon(state, seat, len(player.dungeon) - 2)
    for effect in EFFECTS:
        if state.waiting[effect]:
            yield evolve(state, waiting=counted(state.waiting, effect, -1))


def _without_player(state: State, seat: int) -> State:
    def moved(other: int) -> int:
        return other - (other > seat)

    for owner, player in enumerate(state.players):
        for army in player.armies:
            if army.fort == seat:
                state = discard_army(state, owner, army)
    players = tuple(
        evolve(player, armies=tuple(evolve(army, fort=moved(army.fort)) for army in player.armies))
        for other, player in enumerate(state.players)
        if other != seat
    )
    return evolve(state, players=players, turn=moved(state.turn))


_WALLS = (f"{kind}:{left}/{right}" for kind in WALLS for left in Symbol for right in Symbol)

PORTING = Porting(
    contexts=CONTEXTS,
    gaps=GAPS,
    cases=Path(__file__).with_name("cases.jsonl"),
    move_pattern=r"^P[0-9]+( [-a-zA-Z0-9:/]+)+$",
    sorted_fields=frozenset(
        {
            "DeckCard.arrows",
            "Player.hand",
            "Player.discards",
            "PublicPlayer.arrows",
            "PublicPlayer.discards",
            "View.hand",
            "Outcome.winners",
        }
    ),
    loose_fields=frozenset(
        {"Edition.deck", "PowersBoard.trebuchet_lines", "PowersBoard.ram_lines"}
    ),
    spellings={Card: Spelling(read_card, (*map(str, Kind), *_WALLS))},
    edition=STAND_IN_EDITION,
    edition_rules=(stand_in_cards, stand_in_arrows, stand_in_powers),
    refused_setup=refused_setup,
    simpler=simpler,
)
