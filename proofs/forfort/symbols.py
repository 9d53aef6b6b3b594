"""Exactly when a wall may be spent for each of the five symbols, and what that does."""

from attrs import evolve

from rulespec.forfort import (
    Card,
    Drawbridge,
    Mason,
    Ram,
    Siege,
    State,
    Symbol,
    Trebuchet,
    Use,
)
from rulespec.forfort.geometry import Keep, Target, line_of
from rulespec.verify import assume, theorem

from .changes import Change, is_exactly
from .effects import (
    a_helping_camp,
    a_hit,
    a_repair,
    a_siege,
    has_cards,
    is_exposed,
    may_fetch,
    may_pitch_a_camp,
)
from .vocabulary import is_in_line, may_play


def is_used_exactly(
    state: State, use: Use, card: Card, symbol: Symbol, has_a_target: bool, effect: Change
) -> bool:
    """A use needs a held card that shows the symbol, and discards that card."""
    shows_it = symbol in (use.card.left, use.card.right)
    allowed = may_play(state, use.seat, use.card) and shows_it and has_a_target
    change = evolve(effect, from_hand=(use.card,), to_discards=(use.card,))
    return is_exactly(state, use, card, allowed, change)


def the_lines_are_the_rows(target: Target) -> bool:
    """The first line is NW, N and NE; the second is W, the dungeon and E; the third is the rest."""
    return all((line_of(target) == line) == is_in_line(target, line) for line in (1, 2, 3))


@theorem("forfort.trebuchet-exactly", also=(the_lines_are_the_rows,), split=("use.aim",))
def trebuchet_exactly(state: State, use: Use, card: Card) -> bool:
    """As their action, a player may spend a card that shows a trebuchet on exactly a rival's
    location or dungeon that has cards and no watchtower on top, in the line of its number or,
    under trebuchet-range: up-to, a nearer one. The rival discards that stack, or only its top card
    if it is the dungeon or under hit: top-card. The spent card is discarded, and nothing else
    changes.
    """
    aim = use.aim
    assume(isinstance(aim, Trebuchet))
    assert isinstance(aim, Trebuchet)
    symbol = (Symbol.TREBUCHET1, Symbol.TREBUCHET2, Symbol.TREBUCHET3)[aim.number - 1]
    nearest = 1 if state.options.trebuchet_range == "up-to" else aim.number
    reaches = any(is_in_line(aim.target, n) for n in (1, 2, 3) if nearest <= n <= aim.number)
    has_a_target = reaches and is_exposed(state, aim.enemy, aim.target)
    return is_used_exactly(state, use, card, symbol, has_a_target, a_hit(state, aim))


@theorem("forfort.ram-exactly", split=("use.aim",))
def ram_exactly(state: State, use: Use, card: Card) -> bool:
    """As their action, a player may spend a card that shows a ram on exactly a location in a
    rival's first line that has cards and no watchtower on top. The rival discards that stack, or
    only its top card under hit: top-card. The spent card is discarded, and nothing else changes.
    """
    aim = use.aim
    assume(isinstance(aim, Ram))
    assert isinstance(aim, Ram)
    has_a_target = is_in_line(aim.target, 1) and is_exposed(state, aim.enemy, aim.target)
    return is_used_exactly(state, use, card, Symbol.RAM, has_a_target, a_hit(state, aim))


@theorem("forfort.siege-exactly", split=("use.aim",))
def siege_exactly(state: State, use: Use, card: Card) -> bool:
    """As their action, a player may spend a card that shows a siege tower on exactly a rival whose
    dungeon has cards. The rival discards its top card and, as far as it has them, one more for
    each of the player's Armies in that fort. The spent card is discarded, and nothing else changes.
    """
    aim = use.aim
    assume(isinstance(aim, Siege))
    assert isinstance(aim, Siege)
    has_a_target = has_cards(state, aim.enemy, Keep.DUNGEON)
    return is_used_exactly(state, use, card, Symbol.SIEGE, has_a_target, a_siege(state, aim))


@theorem("forfort.mason-exactly", split=("use.aim", "state.turn"))
def mason_exactly(state: State, use: Use, card: Card) -> bool:
    """As their action, a player may spend a card that shows a mason on exactly a card already in
    their discard pile: a camp, for a location with no card and no Army, or a wall, for a location
    where it could be built. That card goes on top there, and a wall triggers powers as if built.
    The spent card is discarded, and nothing else changes.
    """
    aim = use.aim
    assume(isinstance(aim, Mason))
    assert isinstance(aim, Mason)
    has_a_target = may_fetch(state, aim)
    return is_used_exactly(state, use, card, Symbol.MASON, has_a_target, a_repair(state, aim))


@theorem("forfort.drawbridge-exactly", split=("use.aim",))
def drawbridge_exactly(state: State, use: Use, card: Card) -> bool:
    """As their action, a player with a helping camp in reserve may spend a card that shows a
    drawbridge on exactly a location of their fort with no card and no Army. One helping camp goes
    there from the reserve. The spent card is discarded, and nothing else changes.
    """
    aim = use.aim
    assume(isinstance(aim, Drawbridge))
    assert isinstance(aim, Drawbridge)
    has_a_target = may_pitch_a_camp(state, aim)
    return is_used_exactly(state, use, card, Symbol.DRAWBRIDGE, has_a_target, a_helping_camp(aim))
