"""Nothing secret shows."""

from typing import Annotated

from attrs import evolve, frozen

from rulespec.core.bounds import Between
from rulespec.forfort import Move, Player, PublicPlayer, State, View, to_move, view
from rulespec.forfort.model import MOST_PLAYERS, Dungeon, Hand, Seat
from rulespec.forfort.rules.legality import objections
from rulespec.verify import assume, theorem


@frozen
class Secrets:
    hand: Hand
    dungeon: Dungeon


def with_secrets(player: Player, secrets: Secrets, is_me: bool) -> Player:
    """The player with another dungeon under the same arrows and, for a rival, another hand."""
    assume(len(secrets.hand) == len(player.hand) and len(secrets.dungeon) == len(player.dungeon))
    assume(not player.dungeon or secrets.dungeon[0].arrows == player.dungeon[0].arrows)
    return evolve(player, hand=player.hand if is_me else secrets.hand, dungeon=secrets.dungeon)


@theorem("forfort.secrecy")
def secrecy(
    state: State,
    move: Move,
    others: Annotated[tuple[Secrets, ...], Between(MOST_PLAYERS, MOST_PLAYERS)],
) -> bool:
    """Change the rivals' hands and every dungeon to any others of the same sizes, with the same
    arrows on top: a player has the same view, the same legal moves and the same refusals.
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


def in_the_open(player: Player) -> PublicPlayer:
    return PublicPlayer(
        hand_size=len(player.hand),
        dungeon_size=len(player.dungeon),
        arrows=player.dungeon[0].arrows if player.dungeon else (),
        fort=player.fort,
        discards=player.discards,
        reserve=player.reserve,
        armies=player.armies,
    )


@theorem("forfort.view-exactly")
def view_exactly(state: State, seat: Seat) -> bool:
    """A player sees exactly this: their own hand; everyone's fort, discard pile, reserve and
    Armies; the size of each hand and dungeon, and the arrows on top of each dungeon; the options,
    the edition, and where the turn stands.
    """
    assume(seat < len(state.players))
    return view(state, seat) == View(
        seat=seat,
        hand=state.players[seat].hand,
        players=tuple(in_the_open(player) for player in state.players),
        options=state.options,
        edition=state.edition,
        phase=state.phase,
        turn=state.turn,
        last_turn=state.last_turn,
        waiting=state.waiting,
    )
