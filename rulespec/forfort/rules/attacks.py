"""The three effects that destroy: trebuchet, ram and siege tower."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule
from rulespec.forfort.geometry import Keep, Location, Target, line_of
from rulespec.forfort.model import Options, State, active, with_player
from rulespec.forfort.moves import Ram, Siege, Trebuchet
from rulespec.forfort.rules.fort import (
    add_discards,
    destroy_stack,
    destroy_top_card,
    has_watchtower,
    is_enemy,
)
from rulespec.forfort.rules.setup import faces


@rule(
    "forfort.target",
    INFERRED,
    "What can be hit",
    "A trebuchet or a ram needs an enemy location that holds walls or camps.",
    refusal="there is no wall or camp there to hit",
)
@rule(
    "forfort.army-is-no-target",
    RULED,
    "An Army cannot be hit",
    "No trebuchet, ram or power can be aimed at an Army. To be rid of one, repel it or "
    "block its way.",
)
def holds_cards(state: State, enemy: int, target: Target) -> bool:
    return isinstance(target, Location) and len(state.players[enemy].fort[target]) > 0


@rule(
    "forfort.watchtower",
    PRINTED,
    "A watchtower protects its wall",
    "While a protected wall is the top card, it cannot be hit by a trebuchet, a ram or any power "
    "but the trebuchet's.",
    refusal="a watchtower protects that location",
)
def is_unprotected(state: State, enemy: int, target: Target) -> bool:
    return not (isinstance(target, Location) and has_watchtower(state.players[enemy].fort[target]))


def against_target(state: State, enemy: int, target: Target) -> Objections:
    return need(holds_cards, state, enemy, target) + need(is_unprotected, state, enemy, target)


@rule(
    "forfort.dungeon-needs-cards",
    INFERRED,
    "An empty dungeon is no target",
    "A siege tower or a trebuchet can only be aimed at a dungeon that still has cards.",
    refusal="that dungeon has no cards left",
)
def dungeon_has_cards(state: State, enemy: int) -> bool:
    return len(state.players[enemy].dungeon) > 0


@rule(
    "forfort.hit",
    INFERRED,
    "What a hit destroys",
    "By default a trebuchet or a ram, as effect or as power, destroys every card on the location. "
    "Under hit: top-card it destroys only the top one. An Army always destroys them all. Cards "
    "under a wall that cannot be hit are safe too.",
    option="hit",
)
def hit(state: State, enemy: int, location: Location) -> State:
    if state.options.hit == "top-card":
        return destroy_top_card(state, enemy, location)
    return destroy_stack(state, enemy, location)


@rule(
    "forfort.siege-excess",
    INFERRED,
    "A dungeon loses only what it has",
    "If an attack would destroy more cards than a dungeon holds, it empties the dungeon and the "
    "rest is lost.",
)
def batter_dungeon(state: State, enemy: int, cards: int) -> State:
    owner = state.players[enemy]
    battered = evolve(owner, dungeon=owner.dungeon[cards:])
    return with_player(state, enemy, add_discards(battered, faces(owner.dungeon[:cards])))


@rule(
    "forfort.trebuchet-dungeon",
    INFERRED,
    "A trebuchet can strike the dungeon",
    "The dungeon is in the second line, so a trebuchet that reaches that line may destroy the "
    "top card of an enemy dungeon instead of hitting a location.",
)
def strike(state: State, enemy: int, target: Target) -> State:
    if isinstance(target, Keep):
        return batter_dungeon(state, enemy, 1)
    return hit(state, enemy, target)


@rule(
    "forfort.trebuchet-range",
    INFERRED,
    "A trebuchet's range",
    "By default a trebuchet reaches exactly the line of its number. Under trebuchet-range: up-to "
    "it reaches the nearer lines as well, so a 3 can strike the dungeon too.",
    refusal="this trebuchet does not reach that line",
    option="trebuchet-range",
)
def trebuchet_reaches(options: Options, number: int, target: Target) -> bool:
    if options.trebuchet_range == "up-to":
        return line_of(target) <= number
    return line_of(target) == number


def against_trebuchet(state: State, aim: Trebuchet) -> Objections:
    against_range = need(trebuchet_reaches, state.options, aim.number, aim.target)
    if isinstance(aim.target, Keep):
        return against_range + against_dungeon(state, aim.enemy)
    return against_range + (
        need(is_enemy, state, aim.enemy) or against_target(state, aim.enemy, aim.target)
    )


@rule(
    "forfort.trebuchet",
    PRINTED,
    "The trebuchet",
    "A trebuchet hits one location of an enemy fort, in the line whose number it shows.",
)
def fire_trebuchet(state: State, aim: Trebuchet) -> State:
    return strike(state, aim.enemy, aim.target)


@rule(
    "forfort.ram-range",
    PRINTED,
    "A ram reaches the first line",
    "A ram can only be aimed at the first line of an enemy fort.",
    refusal="a ram only reaches the first line",
)
def ram_reaches(target: Target) -> bool:
    return line_of(target) == 1


def against_ram(state: State, aim: Ram) -> Objections:
    return need(ram_reaches, aim.target) + (
        need(is_enemy, state, aim.enemy) or against_target(state, aim.enemy, aim.target)
    )


@rule(
    "forfort.ram",
    PRINTED,
    "The ram",
    "A battering ram hits one location at the front of an enemy fort.",
)
def swing_ram(state: State, aim: Ram) -> State:
    return strike(state, aim.enemy, aim.target)


def against_dungeon(state: State, enemy: int) -> Objections:
    return need(is_enemy, state, enemy) or need(dungeon_has_cards, state, enemy)


@rule(
    "forfort.siege",
    PRINTED,
    "The siege tower",
    "A siege tower destroys the top card of an enemy dungeon, plus one further card for each "
    "Army of yours standing in that enemy's fort.",
)
def besiege(state: State, aim: Siege) -> State:
    armies = sum(army.fort == aim.enemy for army in active(state).armies)
    return batter_dungeon(state, aim.enemy, 1 + armies)
