"""Exactly what follows a player's choice: powers wait or lapse, a card is drawn, the turn passes.

These theorems start from `act(before, move)`, which is where those about each kind of move stop.
`marches.py` has the last step. Together they say where `apply` leaves the turn, the Armies and the
hands, and how many cards it leaves in each dungeon and stack. `forfort.cards-are-conserved` puts
the rest in the discard piles.
"""

from attrs import evolve

from rulespec.forfort import Card, Effect, Move, Phase, Player, Power, State, is_legal, to_move
from rulespec.forfort.model import active
from rulespec.forfort.rules.powers import can_play_a_power
from rulespec.forfort.rules.turns import act, draw
from rulespec.verify import assume, lemma, theorem

from .powers import STAND_IN, has_a_use
from .steps import looking_for_a_power
from .vocabulary import EFFECTS, has_eight_walls


def ends_a_turn(acted: State, after: State) -> bool:
    """The move placed no builder camp, completed no fort and left no power waiting."""
    is_won = has_eight_walls(active(acted))
    return acted.phase == Phase.TURNS and not is_won and not any(after.waiting)


@theorem("forfort.a-power-has-a-use-exactly", split=("effect",), limits=STAND_IN)
def a_power_has_a_use_exactly(position: State, effect: Effect) -> bool:
    """The rules find a use for a waiting power exactly when the table holds something at which our
    stand-in rules let it be aimed.
    """
    assume(position.turn < len(position.players))
    alone = evolve(position, waiting=tuple(int(each == effect) for each in EFFECTS))
    return can_play_a_power(alone) == has_a_use(position, effect)


@lemma("forfort.a-playable-power-is-found", looking_for_a_power)
def a_playable_power_is_found(position: State, found: bool, power: Power) -> bool:
    """If a power may be played, looking for one finds one."""
    return found or not is_legal(position, power)


@theorem("forfort.powers-lapse-exactly", using=(a_playable_power_is_found,), split=("move",))
def powers_lapse_exactly(before: State, move: Move, after: State, power: Power) -> bool:
    """After a move the waiting powers are either all kept or all lost. They are lost if the move
    completes the fort, and otherwise kept if any of them can be played. That they are kept only
    then is forfort.waiting-powers-have-a-use.
    """
    acted = act(before, move)
    if has_eight_walls(active(acted)) and before.phase == Phase.TURNS:
        return not any(after.waiting)
    are_kept = after.waiting == acted.waiting
    return are_kept or not (any(after.waiting) or is_legal(acted, power))


def has_drawn(was: Player, now: Player, draws: bool, card: Card) -> bool:
    hand = was.hand + (was.dungeon[0].card,) if draws else was.hand
    return (
        now.hand.count(card) == hand.count(card)
        and len(now.dungeon) == len(was.dungeon) - draws
        and now.reserve == was.reserve
    )


def the_dungeon_keeps_its_order(player: Player) -> bool:
    """A draw leaves the rest of the dungeon in order, and touches nothing but it and the hand."""
    assume(len(player.dungeon) > 0)
    drawn = draw(player)
    return drawn == evolve(player, hand=drawn.hand, dungeon=player.dungeon[1:])


@theorem("forfort.draw-exactly", also=(the_dungeon_keeps_its_order,), split=("move",))
def draw_exactly(before: State, move: Move, after: State, card: Card) -> bool:
    """An action or a power that completes no fort and leaves no power waiting ends the turn. Just
    then the top card of the player's dungeon goes to their hand, except in a last turn under
    last-turn-draw: skipped. Nothing else that follows a move changes a hand, a reserve or the size
    of a dungeon.
    """
    acted = act(before, move)
    is_skipped = before.last_turn and before.options.last_turn_draw == "skipped"
    draws = ends_a_turn(acted, after) and not is_skipped
    return all(
        has_drawn(was, now, draws and seat == before.turn, card)
        for seat, (was, now) in enumerate(zip(acted.players, after.players))
    )


def standing(state: State) -> tuple[Phase, int, bool]:
    return state.phase, state.turn, state.last_turn


def where_play_goes(acted: State, after: State) -> tuple[Phase, int, bool]:
    """The phase, whose turn it is, and whether it is the last."""
    players, turn = len(acted.players), acted.turn
    if acted.phase == Phase.CAMPS:
        return (Phase.TURNS, 0, False) if turn == players - 1 else (Phase.CAMPS, turn + 1, False)
    if has_eight_walls(active(acted)):
        return Phase.OVER, turn, acted.last_turn
    if any(after.waiting):
        return Phase.TURNS, turn, acted.last_turn
    clockwise = tuple((turn + steps) % players for steps in range(1, players + 1))
    still_in = tuple(seat for seat in clockwise if after.players[seat].dungeon)
    if acted.last_turn or not still_in:
        return Phase.OVER, turn, acted.last_turn
    return Phase.TURNS, still_in[0], len(still_in) == 1


def only_one_seat_is_to_move(state: State) -> bool:
    """Until the game is over, the player whose turn it is is the only one to move."""
    return to_move(state) == (() if state.phase == Phase.OVER else (state.turn,))


@theorem("forfort.turn-passes-exactly", also=(only_one_seat_is_to_move,), split=("move",))
def turn_passes_exactly(before: State, move: Move, after: State) -> bool:
    """Builder camps go down in seat order, and then P1 takes the first turn. An action or a power
    that completes the fort ends the game, and one that leaves a power waiting keeps the turn.
    Otherwise the game ends if that was the last turn or no dungeon has cards. If not, the turn goes
    to the next player clockwise whose dungeon has cards, and is the last exactly if no other has.
    The options, the edition and the number of players never change.
    """
    return (
        standing(after) == where_play_goes(act(before, move), after)
        and (after.options, after.edition) == (before.options, before.edition)
        and len(after.players) == len(before.players)
    )
