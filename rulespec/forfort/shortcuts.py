"""Asking the rules, once for each action, which checks its legality hangs on.

The action is tried in two positions that between them fail every check. If the checks it meets
are a familiar set, listing calls just those from then on. If not, it calls `against_action`.
"""

from collections.abc import Callable

from rulespec.core.rules import Check
from rulespec.core.validation import vouch_for
from rulespec.forfort.cards import Card, Kind
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.geometry import HEADINGS, LOCATIONS, Location
from rulespec.forfort.model import NO_POWERS, Army, Options, Phase, Player, State, active
from rulespec.forfort.moves import (
    Action,
    Build,
    Discard,
    Drawbridge,
    Invade,
    Mason,
    Move,
    Ram,
    Repel,
    Siege,
    SymbolAim,
    Trebuchet,
    Use,
)
from rulespec.forfort.rules.armies import can_enter, is_invaded, points_along_an_edge
from rulespec.forfort.rules.attacks import (
    dungeon_has_cards,
    holds_cards,
    is_unprotected,
    ram_reaches,
    trebuchet_reaches,
)
from rulespec.forfort.rules.building import (
    fits_location,
    follows_arrows,
    is_free_of_armies,
    is_wall,
)
from rulespec.forfort.rules.legality import against_action
from rulespec.forfort.rules.repairs import (
    has_reserve,
    has_room_for_camp,
    has_room_for_helping_camp,
    is_in_discards,
    is_no_army,
)
from rulespec.forfort.rules.symbols import against_effect

Test = Callable[[State], bool]

Deed = Action | SymbolAim
"""An action or, for the use of a symbol, just its aim, which is the same from every card."""

Candidate = tuple[Action, Location | None, Test]
"""An action; its location, if the checks of that site alone decide it; and its test otherwise."""

# These checks are given no position, so what they refuse once they refuse always.
_LASTING: set[Check] = {
    fits_location,
    is_no_army,
    is_wall,
    points_along_an_edge,
    ram_reaches,
    trebuchet_reaches,
}
_OF_A_SITE: set[Check] = {follows_arrows, is_free_of_armies}


def passing(state: State, candidates: list[Candidate]) -> list[Move]:
    """The candidates that pass their checks. Those of a site are asked once for all walls."""
    is_open: dict[Location, bool] = {}
    moves: list[Move] = []
    for action, site, test in candidates:
        if site is not None and site not in is_open:
            is_open[site] = follows_arrows(state, site) and is_free_of_armies(state, site)
        if test(state) if site is None else is_open[site]:
            moves.append(action)
    return moves


def trials(options: Options, players: int, seat: int) -> tuple[State, ...]:
    """A table with no card on it, and one with a watchtower and an Army on every location."""
    bare = Player((), (), ((),) * len(LOCATIONS), (), 0, ())
    towers = ((Card(Kind.PROTECTED_ANGLE),),) * len(LOCATIONS)
    crowded = tuple(
        Player((), (), towers, (), 0, tuple(Army(fort, at, HEADINGS[0]) for at in LOCATIONS))
        for fort in (*range(1, players), 0)
    )
    return tuple(
        State(options, STAND_IN_EDITION, table, Phase.TURNS, seat, False, NO_POWERS)
        for table in ((bare,) * players, crowded)
    )


def checks_met(positions: tuple[State, ...], deed: Deed) -> set[Check] | None:
    """The checks that a deed hangs on, if its cards are at hand. None if it is never legal."""
    met: set[Check] = set()
    for position in positions:
        if isinstance(deed, SymbolAim):
            met.update(against_effect(position, deed))
        else:
            met.update(against_action(position, deed))
        if met & _LASTING:
            return None
    return met - {is_in_discards}


def candidate(action: Action, ask: Callable[[Deed], set[Check] | None]) -> Candidate | None:
    """The quickest way to judge an action, given a way to ask `checks_met`."""
    deed = action.aim if isinstance(action, Use) else action
    met = ask(deed)
    if met is None:
        return None
    vouch_for(action, Move)
    if isinstance(deed, Build | Mason) and met == _OF_A_SITE:
        return action, deed.location, _ask_in_full(action)
    return action, None, _test(deed, met) or _ask_in_full(action)


def _ask_in_full(action: Action) -> Test:
    return lambda state: not against_action(state, action)


def _test(deed: Deed, met: set[Check]) -> Test | None:
    match deed:
        case Invade(_, enemy, at) if met == {can_enter}:
            return lambda state: can_enter(state, enemy, at)
        case Repel(_, at) if met == {is_invaded}:
            return lambda state: is_invaded(state, at)
        case Trebuchet(_, enemy, to) | Ram(enemy, to) if met == {holds_cards, is_unprotected}:
            return lambda state: holds_cards(state, enemy, to) and is_unprotected(state, enemy, to)
        case Trebuchet(_, enemy) | Siege(enemy) if met == {dungeon_has_cards}:
            return lambda state: dungeon_has_cards(state, enemy)
        case Mason(_, at) if met == {has_room_for_camp}:
            return lambda state: has_room_for_camp(state, at)
        case Drawbridge(at) if met == {has_room_for_helping_camp, has_reserve}:
            return lambda state: has_room_for_helping_camp(state, at) and has_reserve(active(state))
        case Discard() if not met:
            return lambda state: True
    return None
