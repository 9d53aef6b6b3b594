"""Each fort as places to tap, with its owner's hand beside it."""

from collections import Counter
from collections.abc import Mapping

from rulespec.book.narration import joined
from rulespec.book.tabletop import Area, Face
from rulespec.core.language import _
from rulespec.core.words import seat_name
from rulespec.forfort.book import picture_cards as cards
from rulespec.forfort.book.names import effect_name, heading_name
from rulespec.forfort.book.narration.phrases import all_named, named
from rulespec.forfort.cards import EFFECTS, Card
from rulespec.forfort.geometry import DUNGEON, NE, NW, SE, SW, E, Location, N, S, Target, W
from rulespec.forfort.model import Phase, State, active
from rulespec.forfort.rules.scoring import Outcome, is_complete, score_game
from rulespec.forfort.rules.secrets import View
from rulespec.forfort.rules.turns import win_at_once

_ROWS: tuple[tuple[Target, ...], ...] = ((NW, N, NE), (W, DUNGEON, E), (SW, S, SE))
_SIZE = (cards.WIDE, cards.TALL)


def place(seat: int, part: Target | str) -> str:
    """The key of a place on the board, and of the fact that says what lies there."""
    return f"p{seat + 1}-{part}".lower()


def card_face(card: Card | None) -> Face:
    return Face(_("a hidden card") if card is None else named(card), cards.in_hand(card), _SIZE)


def board(table: View, shown: Mapping[int, View]) -> list[Area]:
    return [_fort(table, seat, shown.get(seat)) for seat in range(len(table.players))]


def _fort(table: View, seat: int, own: View | None) -> Area:
    player, is_over = table.players[seat], table.phase == Phase.OVER
    hand = own.hand if own else (None,) * player.hand_size
    places: dict[str, Face] = {}
    for index, row in enumerate(_ROWS):
        places |= {place(seat, at): _target(table, seat, at) for at in row}
        if not is_over:
            held = card_face(hand[index]) if index < len(hand) else Face("", " ", _SIZE)
            places[place(seat, f"hand-{index}")] = held
    name = seat_name(seat)
    if is_over:
        return Area(_("{seat}'s fort", seat=name), 3, places, _notes(table, seat), seat)
    counted = Counter(player.discards).items()
    discards = ", ".join(named(card) + (f" ({n})" if n > 1 else "") for card, n in counted)
    places[place(seat, "discards")] = Face(_("Discards: {cards}", cards=discards or "0"))
    title = _("{seat}'s fort and hand", seat=name)
    return Area(title, 4, places, _notes(table, seat), seat, has_side=True)


def _target(table: View, seat: int, at: Target) -> Face:
    if not isinstance(at, Location):
        return _dungeon(table, seat)
    for owner, player in enumerate(table.players):
        for army in player.armies:
            if (army.fort, army.location) == (seat, at):
                words = _("{seat}'s Army, facing {heading}")
                words = words.format(seat=seat_name(owner), heading=heading_name(army.heading))
                return Face(f"{at}, {words}", cards.army(owner, army.heading, at), _SIZE)
    stack = table.players[seat].fort[at]
    shapes = cards.in_fort(stack[0] if stack else None, at, len(stack) - 1)
    return Face(f"{at}, {named(stack[0]) if stack else _('empty')}", shapes, _SIZE)


def _dungeon(table: View, seat: int) -> Face:
    player = table.players[seat]
    words = _("dungeon of {count}, arrows to {arrows}") if player.arrows else _("no dungeon")
    words = words.format(count=player.dungeon_size, arrows=joined(player.arrows))
    return Face(words, cards.dungeon(player.dungeon_size, player.arrows), _SIZE)


def _notes(table: View, seat: int) -> list[str]:
    player = table.players[seat]
    notes = [_("Helping camps in reserve: {count}.", count=player.reserve)]
    for at in Location:
        if under := player.fort[at][1:]:
            notes.append(_("Covered at {at}: {cards}.", at=at, cards=all_named(under)))
    if len(player.armies) > 1:
        armies = ", ".join(f"{seat_name(army.fort)} {army.location}" for army in player.armies)
        notes.append(_("Armies out, oldest first: {armies}.", armies=armies))
    if seat == table.turn and table.phase != Phase.OVER:
        if waiting := [effect_name(each) for each in EFFECTS for _n in range(table.waiting[each])]:
            notes.append(_("Powers waiting: {powers}.", powers=joined(waiting)))
        if table.last_turn:
            notes.append(_("This is the last turn."))
    return notes


def score(state: State) -> Outcome:
    """A complete fort is told when it ends the game, and the points when they are counted."""
    return score_game(win_at_once(state) if is_complete(active(state).fort) else state)


def score_sheet(outcome: Outcome) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = [
        ("", _("Walls"), _("Armies"), _("Dungeon"), _("Reserve"), _("Points"))
    ]
    for seat, (each, score) in enumerate(zip(outcome.points, outcome.scores)):
        who = seat_name(seat) + (" ✓" if seat in outcome.winners else "")
        rows.append((who, each.fortifications, each.armies, each.dungeon, each.reserve, score))
    return rows
