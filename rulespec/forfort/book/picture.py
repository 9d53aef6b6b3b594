"""Pictures of Forfort: each fort with its first line at the top, and its owner's hand beside it."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from textwrap import shorten

from attrs import frozen

from rulespec.book import svg
from rulespec.book.narration import seats
from rulespec.book.svg import Picture, Sheet, covered_at, seen_by, stacked
from rulespec.core.language import _, ngettext
from rulespec.core.options import changed_options
from rulespec.core.words import seat_name
from rulespec.forfort import game
from rulespec.forfort.book import picture_cards as cards
from rulespec.forfort.book.names import (
    card_name,
    effect_name,
    heading_name,
)
from rulespec.forfort.cards import EFFECTS, Card
from rulespec.forfort.editions.stand_in import NOTICE, notice
from rulespec.forfort.geometry import DUNGEON, Heading, Location, Target
from rulespec.forfort.model import Phase, State
from rulespec.forfort.moves import Move, Siege
from rulespec.forfort.rules.scoring import Outcome
from rulespec.forfort.rules.secrets import View

_ACROSS, _DOWN = cards.WIDE + 2, cards.TALL + 2
_HAND_LEFT = svg.WIDTH - svg.MARGIN - cards.WIDE
_EVERYTHING = frozenset({"fort", "dungeon", "hand", "discards"})


@frozen
class _Scene:
    """The views that a picture may draw on, and the result if a whole state has one."""

    views: tuple[View, ...]
    outcome: Outcome | None = None

    @property
    def table(self) -> View:
        return self.views[0]

    def hand(self, seat: int) -> tuple[Card | None, ...]:
        hidden = (None,) * self.table.players[seat].hand_size
        return next((view.hand for view in self.views if view.seat == seat), hidden)

    def army(self, fort: int, location: Location) -> tuple[int, Heading] | None:
        for owner, player in enumerate(self.table.players):
            for army in player.armies:
                if (army.fort, army.location) == (fort, location):
                    return owner, army.heading
        return None


def draw_state(state: State, *, before: State | None = None, move: Move | None = None) -> Picture:
    """A position with every hand shown. Marks what differs from `before`, and `move`'s aim."""
    return _draw(_whole(state), _whole(before or state), aim_of(move) if move else None, None)


def draw_view(view: View, *, before: View | None = None) -> Picture:
    """What one seat may know. It is drawn from the view alone, so it can show no secret."""
    return _draw(_Scene((view,)), _Scene((before or view,)), None, view.seat)


def draw_parts(
    state: State, before: State, move: Move | None, parts: Sequence[Set[str]]
) -> Picture:
    """As `draw_state`, with only these of each seat's `fort`, `dungeon`, `hand` and `discards`."""
    return _draw(_whole(state), _whole(before), aim_of(move) if move else None, None, parts)


def _whole(state: State) -> _Scene:
    views = tuple(game.view(state, seat) for seat in range(len(state.players)))
    return _Scene(views, game.outcome(state))


def aim_of(move: Move) -> tuple[int, Target | None]:
    """The fort and the place in it that a move names."""
    aim = getattr(move, "aim", move)
    place = DUNGEON if isinstance(aim, Siege) else getattr(aim, "target", None)
    return getattr(aim, "enemy", move.seat), getattr(aim, "location", place)


def _draw(
    now: _Scene,
    old: _Scene,
    aim: tuple[int, Target | None] | None,
    viewer: int | None,
    parts: Sequence[Set[str]] | None = None,
) -> Picture:
    """`parts` says what to draw of each seat. Without it, everything is."""
    table, sheet = now.table, Sheet()
    sheet.note(seen_by(_stage(table), viewer), "bold", changed=_stage(table) != _stage(old.table))
    if waiting := _listed(effect_name(x) for x in EFFECTS for _n in range(table.waiting[x])):
        sheet.note(
            _("Powers waiting: {powers}", powers=waiting),
            "bold",
            changed=table.waiting != old.table.waiting,
        )
    name = shorten(table.edition.name, 120, placeholder="…")
    edition = _("Edition: {name}", name=name)
    if (warning := notice(table.edition)) == NOTICE:
        edition = _("Stand-in cards: symbols, arrows and powers are invented")
    elif warning:
        edition = _("Edition: {name} (keeps invented stand-in data)", name=name)
    options = "".join(f" · {name}: {v}" for name, v in changed_options(table.options).items())
    sheet.note(edition + options)
    for seat, shown in enumerate(parts or [_EVERYTHING] * len(table.players)):
        if not shown:
            continue
        sheet.rule()
        _heading(sheet, table, old.table, seat, "hand" in shown)
        _board(sheet, now, old, seat, aim[1] if aim and aim[0] == seat else None, shown)
        _notes(sheet, now, old, seat, shown)
    if now.outcome:
        sheet.rule()
        if now.outcome.fort_completed:
            won = _("Won by {seats} with a complete fort", seats=seats(now.outcome.winners))
        else:
            won = _("Won by {seats} on points", seats=seats(now.outcome.winners))
        sheet.note(won, "bold")
    return sheet.picture(f"Forfort. {seen_by(_stage(table), viewer)}")


def _stage(table: View) -> str:
    if table.phase == Phase.OVER:
        return _("Game over")
    if table.phase == Phase.CAMPS:
        return _("{seat} to place the builder camp", seat=seat_name(table.turn))
    if table.last_turn:
        return _("{seat} to move, last turn", seat=seat_name(table.turn))
    return _("{seat} to move", seat=seat_name(table.turn))


def _heading(sheet: Sheet, table: View, before: View, seat: int, has_hand: bool) -> None:
    reserve = table.players[seat].reserve
    text = ngettext("{count} helping camp in reserve", "{count} helping camps in reserve", reserve)
    style = "soft" if reserve == before.players[seat].reserve else "accent bold"
    shapes = [svg.seat_badge(svg.MARGIN, 0, seat), svg.label(38, 14, text, style, 11.5)]
    if has_hand:
        shapes.append(svg.label(_HAND_LEFT + cards.WIDE / 2, 14, _("hand"), "soft mid", 11.5))
    sheet.row(24, *shapes, says=_("{seat} has {camps}", seat=seat_name(seat), camps=text))


def _board(
    sheet: Sheet, now: _Scene, old: _Scene, seat: int, aim: Target | None, shown: Set[str]
) -> None:
    """Without the fort, the dungeon and the hand lie in one row."""
    has_fort = "fort" in shown
    player, was = now.table.players[seat], old.table.players[seat]
    shapes, spoken = [], []

    def put(x: float, row: int, card: str, changed: bool, aimed: bool = False) -> None:
        mark = svg.frame(cards.WIDE, cards.TALL, changed=changed, aimed=aimed)
        shapes.append(svg.at(x, row * _DOWN, card, mark))

    for location, (column, row) in cards.CELLS.items() if has_fort else ():
        stack, army = player.fort[location], now.army(seat, location)
        face = cards.in_fort(stack[0] if stack else None, location, len(stack) - 1)
        if army:
            face = cards.army(*army, location)
            owner, heading = seat_name(army[0]), heading_name(army[1])
            said = _("{seat}'s Army heading {heading}", seat=owner, heading=heading)
            spoken.append(f"{location} {said}")
        elif stack:
            spoken.append(f"{location} {card_name(stack[0])}")
        changed = (stack, army) != (was.fort[location], old.army(seat, location))
        put(svg.MARGIN + column * _ACROSS, row, face, changed, location == aim)
    says = [_("Fort: {fort}", fort=", ".join(spoken) or _("empty"))] if has_fort else []
    if has_fort or "dungeon" in shown:
        dungeon = cards.dungeon(player.dungeon_size, player.arrows)
        changed = player.dungeon_size != was.dungeon_size
        put(svg.MARGIN + _ACROSS * has_fort, has_fort, dungeon, changed, aim == DUNGEON)
        arrows = _listed(player.arrows) or _("nowhere")
        text = _("Dungeon of {size}, arrows to {locations}")
        says.append(text.format(size=player.dungeon_size, locations=arrows))
    if "hand" in shown:
        hand = now.hand(seat)
        for n, card in enumerate(hand):
            is_new = hand[: n + 1].count(card) > old.hand(seat).count(card)
            x, row = (
                (_HAND_LEFT, n) if has_fort else (_HAND_LEFT - (len(hand) - 1 - n) * _ACROSS, 0)
            )
            put(x, row, cards.in_hand(card), is_new)
        held = _listed(card_name(card) if card else _("hidden card") for card in hand)
        says.append(_("Hand: {hand}", hand=held or _("empty")))
    if says:
        sheet.row((3 if has_fort else 1) * _DOWN + 1, *shapes, says=".\n".join(says))


def _notes(sheet: Sheet, now: _Scene, old: _Scene, seat: int, shown: Set[str]) -> None:
    player = now.table.players[seat]
    stacks = [(location, player.fort[location][1:]) for location in cards.CELLS]
    covered = [(at, stacked(map(card_name, under))) for at, under in stacks if under]
    if covered and "fort" in shown:
        sheet.note(covered_at(covered))
    if len(player.armies) > 1:
        armies = ", ".join(f"{seat_name(army.fort)} {army.location}" for army in player.armies)
        sheet.note(_("Armies out, oldest first: {armies}", armies=armies))
    earlier = Counter(old.table.players[seat].discards)
    discards = Counter(player.discards if "discards" in shown else ())
    fresh = discards - earlier
    if kept := discards - fresh:
        sheet.note(_("Discards: {cards}", cards=_cards(kept.elements())))
    if fresh:
        sheet.note(_("New in the discards: {cards}", cards=_cards(fresh.elements())), changed=True)
    if now.outcome:
        points = now.outcome.points[seat]
        text = _(
            "Points: {score} (walls {walls}, Armies {armies}, dungeon {dungeon}, "
            "reserve {reserve})",
            score=now.outcome.scores[seat],
            walls=points.fortifications,
            armies=points.armies,
            dungeon=points.dungeon,
            reserve=points.reserve,
        )
        sheet.note(text, "bold")


def _cards(pieces: Iterable[Card]) -> str:
    return _listed(map(card_name, pieces))


def _listed(items: Iterable[object]) -> str:
    counts = Counter(map(str, items))
    return ", ".join(name if n == 1 else f"{name} ({n})" for name, n in counts.items())
