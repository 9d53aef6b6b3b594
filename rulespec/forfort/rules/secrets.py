"""What a player may know."""

from typing import Annotated

from attrs import field, frozen

from rulespec.core.bounds import Between, Count, PerSeat
from rulespec.core.reprs import by_name
from rulespec.core.rules import PRINTED, RULED, rule
from rulespec.forfort.geometry import Location
from rulespec.forfort.model import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Armies,
    Discards,
    Edition,
    Fort,
    Hand,
    Options,
    Phase,
    Player,
    Seat,
    State,
    Waiting,
)
from rulespec.forfort.rules.building import arrows_of


@frozen
class PublicPlayer:
    """What everyone knows of a player. An empty dungeon shows no arrows."""

    hand_size: Count
    dungeon_size: Count
    arrows: Annotated[tuple[Location, ...], Between(0, len(Location))]
    fort: Fort
    discards: Discards
    reserve: Count
    armies: Armies


@frozen
class View:
    """All that one seat may know. `hand` is its own."""

    seat: Seat
    options: Options
    edition: Edition = field(repr=by_name)
    players: Annotated[tuple[PublicPlayer, ...], PerSeat(FEWEST_PLAYERS, MOST_PLAYERS)]
    phase: Phase
    turn: Seat
    last_turn: bool
    waiting: Waiting
    hand: Hand


@rule(
    "forfort.open-discards",
    PRINTED,
    "Discard piles are open",
    "Anyone may look through anyone's discard pile at any time.",
)
@rule(
    "forfort.public",
    RULED,
    "What everyone can see",
    "Everyone knows every card in a fort, covered or not, the reserves, how many cards each hand "
    "and dungeon holds, and the arrows on top of each dungeon. Nobody knows a dungeon's order.",
)
def seen_by_all(player: Player) -> PublicPlayer:
    return PublicPlayer(
        hand_size=len(player.hand),
        dungeon_size=len(player.dungeon),
        arrows=arrows_of(player),
        fort=player.fort,
        discards=player.discards,
        reserve=player.reserve,
        armies=player.armies,
    )


@rule(
    "forfort.secret-hands",
    PRINTED,
    "Hands are secret",
    "You see your own hand and nobody else's.",
)
def seen_by(state: State, seat: int) -> View:
    return View(
        seat=seat,
        options=state.options,
        edition=state.edition,
        players=tuple(seen_by_all(player) for player in state.players),
        phase=state.phase,
        turn=state.turn,
        last_turn=state.last_turn,
        waiting=state.waiting,
        hand=state.players[seat].hand,
    )
