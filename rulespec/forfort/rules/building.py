"""Placing walls, and the combinations they make."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule
from rulespec.core.tuples import counted
from rulespec.forfort.cards import ANGLES, CAMPS, WALLS, Card, Effect, Symbol, effect_of
from rulespec.forfort.geometry import CORNERS, Arrows, Location, clockwise
from rulespec.forfort.model import Fort, Player, Stack, State, active
from rulespec.forfort.moves import Build
from rulespec.forfort.rules.fort import army_owner, lay, take_from_hand, top_card


@rule(
    "forfort.only-walls-are-built",
    PRINTED,
    "Only walls are built",
    "Building is for walls. Armies and camps come into play in their own ways.",
    refusal="only a wall can be built",
)
def is_wall(card: Card) -> bool:
    return card.kind in WALLS


@rule(
    "forfort.wall-shape",
    PRINTED,
    "Angles in corners, straights between",
    "An angle wall goes on one of the four corners, and a straight wall on one of the four "
    "locations between them.",
    refusal="angle walls go in corners, and straight walls between them",
)
def fits_location(wall: Card, location: Location) -> bool:
    return (wall.kind in ANGLES) == (location in CORNERS)


@rule(
    "forfort.arrows-on-dungeon",
    INFERRED,
    "The arrows are on your dungeon",
    "Your arrows are those on the back of your dungeon's top card, as a review at campustech.fr "
    "describes, and each points to a location where you may build. So they change whenever that "
    "card is drawn or destroyed.",
)
def arrows_of(player: Player) -> Arrows:
    return player.dungeon[0].arrows if player.dungeon else ()


def shows_camp(stack: Stack) -> bool:
    top = top_card(stack)
    return top is not None and top.kind in CAMPS


@rule(
    "forfort.camp-waives-arrows",
    PRINTED,
    "A camp waives the arrows",
    "A builder camp or a helping camp lets you build without following the arrows.",
)
@rule(
    "forfort.camp-waiver-reach",
    INFERRED,
    "How far a camp's waiver reaches",
    "By default a camp frees only its own location, and only while it is the top card. Under "
    "camp-waiver: whole-fort, any visible camp frees all eight locations.",
    option="camp-waiver",
)
def camp_waives(state: State, location: Location) -> bool:
    fort = active(state).fort
    if state.options.camp_waiver == "whole-fort":
        return any(shows_camp(stack) for stack in fort)
    return shows_camp(fort[location])


@rule(
    "forfort.follow-the-arrows",
    PRINTED,
    "Follow the arrows",
    "You may only build where your arrows allow, unless a camp frees you from them.",
    refusal="no arrow points to that location, and no camp waives the arrows there",
)
def follows_arrows(state: State, location: Location) -> bool:
    return location in arrows_of(active(state)) or camp_waives(state, location)


@rule(
    "forfort.no-building-on-army",
    PRINTED,
    "No building on an Army",
    "While an enemy Army stands on one of your locations, you cannot put a wall there.",
    refusal="a wall cannot be built on an Army",
)
def is_free_of_armies(state: State, location: Location) -> bool:
    return army_owner(state, state.turn, location) is None


def against_building(state: State, card: Card, location: Location) -> Objections:
    return need(is_wall, card) or (
        need(fits_location, card, location)
        + need(is_free_of_armies, state, location)
        + need(follows_arrows, state, location)
    )


@rule(
    "forfort.matching-ends",
    INFERRED,
    "Which symbols combine",
    "Each end of the wall you place combines if the end it touches shows the same effect, and "
    "gives that effect's power. A trebuchet's number makes no difference, and blank ends never "
    "combine.",
)
def combination(mine: Symbol, touching: Symbol) -> Effect | None:
    effect = effect_of(mine)
    return effect if effect == effect_of(touching) else None


@rule(
    "forfort.wall-ends",
    INFERRED,
    "Which ends touch",
    "Seen from the dungeon, a wall's left end touches the right end of the top card on the next "
    "location anticlockwise, and its right end touches the left end of the next one clockwise.",
)
def combinations(fort: Fort, wall: Card, location: Location) -> tuple[Effect | None, Effect | None]:
    to_left = top_card(fort[clockwise(location, -1)])
    to_right = top_card(fort[clockwise(location, 1)])
    return (
        None if to_left is None else combination(wall.left, to_left.right),
        None if to_right is None else combination(wall.right, to_right.left),
    )


@rule(
    "forfort.combination",
    PRINTED,
    "A combination triggers a power",
    "When a wall you place joins two symbols, as in dominoes, you get a power from the powers "
    "board straight away.",
)
@rule(
    "forfort.power-times",
    RULED,
    "A power that acts several times",
    "An edition's board may let a power act two or three times. Each time is then a waiting "
    "power of its own, aimed separately.",
)
def trigger(state: State, effect: Effect) -> State:
    times = state.edition.powers.times[effect]
    return evolve(state, waiting=counted(state.waiting, effect, times))


@rule(
    "forfort.double-power",
    PRINTED,
    "A double power",
    "An angle that combines at both ends triggers two powers, one for each end. You choose which "
    "to play first.",
)
@rule(
    "forfort.chained-powers",
    RULED,
    "Any wall can trigger powers, and they chain",
    "Every placement of a wall can trigger powers, a mason's too, and new ones join those already "
    "waiting. A straight wall that combines at both ends triggers both powers, as an angle does. "
    "If both ends combine on the same effect, its power is triggered twice. A wall that is only "
    "uncovered triggers nothing.",
)
def place_wall(state: State, wall: Card, location: Location) -> State:
    for effect in combinations(active(state).fort, wall, location):
        if effect is not None:
            state = trigger(state, effect)
    return lay(state, wall, location)


@rule(
    "forfort.build",
    PRINTED,
    "Building a wall",
    "As your action, put a wall from your hand on a location of your own fort. It covers "
    "whatever cards are there.",
)
def build(state: State, move: Build) -> State:
    return place_wall(take_from_hand(state, move.card), move.card, move.location)
