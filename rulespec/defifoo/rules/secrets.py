"""What a player may know."""

from typing import Annotated

from attrs import frozen

from rulespec.core.bounds import Count, PerSeat
from rulespec.core.rules import INFERRED, RULED, rule
from rulespec.defifoo.model import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    AgeOrder,
    Board,
    CardCounts,
    FaceDown,
    Hand,
    Options,
    Player,
    Seat,
    Space,
    State,
    Table,
)


@frozen
class PublicPlayer:
    """What everyone knows of a player. One who has acted on no space has forfeited."""

    hand_size: Count
    pile_size: Count
    has_acted: bool
    space: Space | None
    aside: CardCounts


@frozen
class View:
    """All that one seat may know. `hand` and `face_down` are its own."""

    seat: Seat
    options: Options
    continents: Table
    youngest_first: AgeOrder
    round: int
    players: Annotated[tuple[PublicPlayer, ...], PerSeat(FEWEST_PLAYERS, MOST_PLAYERS)]
    board: Board
    hand: Hand
    face_down: FaceDown | None


@rule(
    "defifoo.public",
    RULED,
    "What everyone can see",
    "Everyone knows who has played this round and on which space, how many cards each player "
    "holds, and every card that has been turned up, even if it is now covered or set aside.",
)
def seen_by_all(player: Player) -> PublicPlayer:
    return PublicPlayer(
        hand_size=len(player.hand),
        pile_size=len(player.pile),
        has_acted=player.face_down is not None,
        space=None if player.face_down is None else player.face_down.space,
        aside=player.aside,
    )


@rule(
    "defifoo.secret",
    INFERRED,
    "What stays secret",
    "Only you know your hand and your face-down card. Nobody knows the order of a pile, not even "
    "its owner.",
)
def seen_by(state: State, seat: int) -> View:
    return View(
        seat=seat,
        options=state.options,
        continents=state.continents,
        youngest_first=state.youngest_first,
        round=state.round,
        players=tuple(seen_by_all(player) for player in state.players),
        board=state.board,
        hand=state.players[seat].hand,
        face_down=state.players[seat].face_down,
    )
