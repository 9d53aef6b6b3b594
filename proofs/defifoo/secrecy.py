"""A player sees all that is public or their own, and nothing secret shows."""

from typing import Annotated

from attrs import evolve, frozen

from rulespec.core.bounds import Between
from rulespec.defifoo import Card, Move, Player, PublicPlayer, State, View, to_move, view
from rulespec.defifoo.model import MOST_PLAYERS, Hand, Pile, Seat
from rulespec.defifoo.rules.legality import objections
from rulespec.verify import assume, theorem


@frozen
class Secrets:
    hand: Hand
    pile: Pile
    face_down: Card


def with_secrets(player: Player, secrets: Secrets, is_me: bool) -> Player:
    """The player with another pile and, for a rival, another hand and face-down card."""
    assume(len(secrets.hand) == len(player.hand) and len(secrets.pile) == len(player.pile))
    hand, played = player.hand if is_me else secrets.hand, player.face_down
    face_down = played and evolve(played, card=played.card if is_me else secrets.face_down)
    return evolve(player, hand=hand, pile=secrets.pile, face_down=face_down)


@theorem("defifoo.secrecy", split=("move",))
def secrecy(
    state: State,
    move: Move,
    others: Annotated[tuple[Secrets, ...], Between(MOST_PLAYERS, MOST_PLAYERS)],
) -> bool:
    """Change every pile, and the rivals' hands and face-down cards, to any others of the same
    sizes: a player has the same view, the same legal moves and the same refusals.
    """
    assume(0 <= move.seat < len(state.players))
    players: tuple[Player, ...] = ()
    for seat, player in enumerate(state.players):
        players += (with_secrets(player, others[seat], seat == move.seat),)
    twin = evolve(state, players=players)
    return (
        view(state, move.seat) == view(twin, move.seat)
        and to_move(state) == to_move(twin)
        and objections(state, move) == objections(twin, move)
    )


def in_public(player: Player) -> PublicPlayer:
    played = player.face_down
    space = played.space if played else None
    return PublicPlayer(len(player.hand), len(player.pile), bool(played), space, player.aside)


@theorem("defifoo.view-exactly")
def view_exactly(state: State, seat: Seat) -> bool:
    """A player sees exactly this: the options, continents, ages, round and board; their own hand
    and face-down card; and of every player, the sizes of the hand and pile, the cards set aside,
    and whether and where they have played this round.
    """
    assume(seat < len(state.players))
    me, everyone = state.players[seat], tuple(in_public(player) for player in state.players)
    table = state.options, state.continents, state.youngest_first, state.round
    return view(state, seat) == View(seat, *table, everyone, state.board, me.hand, me.face_down)
