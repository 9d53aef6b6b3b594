"""The two effects that add to your own fort: mason and drawbridge."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule
from rulespec.core.tuples import without
from rulespec.forfort.cards import CAMPS, HELPING_CAMP, Card, Kind
from rulespec.forfort.geometry import Location
from rulespec.forfort.model import Player, State, active, with_player
from rulespec.forfort.moves import Drawbridge, Mason
from rulespec.forfort.rules.building import against_building, is_wall, place_wall
from rulespec.forfort.rules.fort import is_empty, lay


@rule(
    "forfort.mason-from-discards",
    INFERRED,
    "A mason takes from your discards",
    "The card that a mason plays must be lying in your own discard pile.",
    refusal="that card is not in the player's discard pile",
)
def is_in_discards(player: Player, card: Card) -> bool:
    return card in player.discards


@rule(
    "forfort.mason-never-army",
    PRINTED,
    "A mason cannot fetch an Army",
    "An Army in a discard pile is gone for good.",
    refusal="a mason cannot bring back an Army",
)
def is_no_army(card: Card) -> bool:
    return card.kind != Kind.ARMY


@rule(
    "forfort.mason-camp",
    RULED,
    "A mason's camp needs an empty location",
    "A builder or helping camp brought back by a mason goes on an empty location of your fort.",
    refusal="a mason's camp needs an empty location",
)
def has_room_for_camp(state: State, location: Location) -> bool:
    return is_empty(state, state.turn, location)


@rule(
    "forfort.mason-wall",
    INFERRED,
    "A mason's wall is built like any other",
    "A wall brought back by a mason obeys every rule of building: its shape, no Army in the way, "
    "and the arrows unless a camp waives them.",
)
def against_masonry(state: State, card: Card, location: Location) -> Objections:
    if card.kind in CAMPS:
        return need(has_room_for_camp, state, location)
    return need(is_no_army, card) or against_building(state, card, location)


def against_mason(state: State, aim: Mason) -> Objections:
    against_card = need(is_in_discards, active(state), aim.card)
    return against_card + against_masonry(state, aim.card, aim.location)


@rule(
    "forfort.mason",
    PRINTED,
    "The mason",
    "A mason returns one discarded card to play: a wall, following the arrows, or a camp, "
    "ignoring them.",
)
def call_mason(state: State, aim: Mason) -> State:
    player = active(state)
    player = evolve(player, discards=without(player.discards, aim.card))
    state = with_player(state, state.turn, player)
    if is_wall(aim.card):
        return place_wall(state, aim.card, aim.location)
    return lay(state, aim.card, aim.location)


@rule(
    "forfort.drawbridge-reserve",
    PRINTED,
    "A drawbridge takes from your reserve",
    "A drawbridge needs one of your three helping camps to be still unused.",
    refusal="the player has no helping camp left in reserve",
)
def has_reserve(player: Player) -> bool:
    return player.reserve > 0


@rule(
    "forfort.drawbridge-location",
    PRINTED,
    "A helping camp needs an empty location",
    "A drawbridge's camp goes on a location of your own fort with no card and no Army on it.",
    refusal="a helping camp needs an empty location",
)
@rule(
    "forfort.drawbridge-ignores-arrows",
    INFERRED,
    "A drawbridge ignores the arrows",
    "Arrows are for walls. A helping camp may go on any empty location of your fort.",
)
def has_room_for_helping_camp(state: State, location: Location) -> bool:
    return is_empty(state, state.turn, location)


def against_drawbridge(state: State, aim: Drawbridge) -> Objections:
    return need(has_reserve, active(state)) + need(has_room_for_helping_camp, state, aim.location)


@rule(
    "forfort.drawbridge",
    PRINTED,
    "The drawbridge",
    "A drawbridge moves one helping camp from your reserve into your fort.",
)
def lower_drawbridge(state: State, aim: Drawbridge) -> State:
    player = active(state)
    state = with_player(state, state.turn, evolve(player, reserve=player.reserve - 1))
    return lay(state, HELPING_CAMP, aim.location)
