"""Pictures of Défifoo Orange: a row of eight spaces for each continent, then the hands."""

from collections.abc import Sequence, Set

from attrs import frozen

from rulespec.book import svg
from rulespec.book.narration import seats
from rulespec.book.svg import Picture, Sheet, covered_at, seen_by, stacked
from rulespec.core.language import _, ngettext, pgettext
from rulespec.core.options import changed_options
from rulespec.core.words import seat_name
from rulespec.defifoo import game
from rulespec.defifoo.book import picture_cards as cards
from rulespec.defifoo.book.names import named
from rulespec.defifoo.model import (
    CARDS,
    DECK_SIZE,
    SPACES,
    Card,
    Continent,
    Space,
    Stack,
    State,
    continent_of,
)
from rulespec.defifoo.moves import Move, Place
from rulespec.defifoo.rules.scoring import ContinentResult, Outcome
from rulespec.defifoo.rules.secrets import View

_LEFT, _STEP = 33, 40.5


@frozen
class _Scene:
    """The views that a picture may draw on, and what only a whole state can add to them."""

    views: tuple[View, ...]
    next_cards: tuple[tuple[Card, ...], ...] = ()
    outcome: Outcome | None = None

    @property
    def table(self) -> View:
        return self.views[0]

    def own(self, seat: int) -> View | None:
        return next((view for view in self.views if view.seat == seat), None)

    def claimant(self, space: Space) -> int | None:
        return next((n for n, each in enumerate(self.table.players) if each.space == space), None)


def draw_state(state: State, *, before: State | None = None, move: Move | None = None) -> Picture:
    """A position with every hand shown. Marks what differs from `before`, and `move`'s aim."""
    return _draw(_whole(state), _whole(before or state), move, None)


def draw_view(view: View, *, before: View | None = None) -> Picture:
    """What one seat may know. It is drawn from the view alone, so it can show no secret."""
    return _draw(_Scene((view,)), _Scene((before or view,)), None, view.seat)


def draw_parts(
    state: State, before: State, move: Move | None, parts: Sequence[Set[str]]
) -> Picture:
    """As `draw_state`, with only these of each seat's `hand` and cards set `aside`."""
    return _draw(_whole(state), _whole(before), move, None, parts)


def _whole(state: State) -> _Scene:
    views = tuple(game.view(state, seat) for seat in range(len(state.players)))
    return _Scene(views, tuple(player.pile[:1] for player in state.players), game.outcome(state))


def _draw(
    now: _Scene,
    old: _Scene,
    move: Move | None,
    viewer: int | None,
    parts: Sequence[Set[str]] | None = None,
) -> Picture:
    """`parts` says what to draw of each seat. Without it, everything is."""
    table, sheet = now.table, Sheet()
    stage = _("Round {round} of {last}", round=table.round, last=DECK_SIZE)
    stage = seen_by(_("Game over") if table.round > DECK_SIZE else stage, viewer)
    sheet.note(stage, "bold", changed=table.round != old.table.round)
    options = "".join(f" · {name}: {v}" for name, v in changed_options(table.options).items())
    by_age = " ".join(map(seat_name, table.youngest_first))
    if parts is None or now.outcome or options:
        sheet.note(_("Youngest first: {seats}", seats=by_age) + options)
    sheet.row(3)
    for index, continent in enumerate(table.continents):
        _continent(sheet, now, old, continent, move.space if isinstance(move, Place) else None)
        if now.outcome:
            sheet.note(_result(now.outcome.continents[index]), "ink")
            sheet.row(6)
    covered = [(s, _named(table.board[s][1:])) for s in SPACES if table.board[s][1:]]
    if covered:
        sheet.note(covered_at(covered))
    if parts is None or any(parts) or now.outcome:
        sheet.rule()
    for seat, shown in enumerate(parts or [{"hand", "aside"}] * len(table.players)):
        if "hand" in shown and not now.outcome:
            _player(sheet, now, old, seat, move.card if move and move.seat == seat else None)
        if "aside" in shown:
            _aside(sheet, table, old.table, seat)
    if now.outcome:
        scores = ", ".join(f"{seat_name(seat)} {n}" for seat, n in enumerate(now.outcome.scores))
        sheet.note(_("Continents won: {scores}", scores=scores), "ink")
        sheet.note(_("Won by {seats}", seats=seats(now.outcome.winners)), "bold")
    return sheet.picture(f"Défifoo Orange. {stage}")


def _continent(
    sheet: Sheet, now: _Scene, old: _Scene, continent: Continent, aim: Space | None
) -> None:
    shapes = [svg.box(svg.MARGIN, 0, 25, cards.TALL, "ink", 12)]
    shapes.append(svg.label(16.5, 30, continent, "paper mid bold", 15))
    spoken = []
    for column, space in enumerate(each for each in SPACES if continent_of(each) == continent):
        stack, claimant = now.table.board[space], now.claimant(space)
        shown = cards.on_board(stack[0], len(stack) - 1) if stack else cards.free_space(space)
        changed = (stack, claimant) != (old.table.board[space], old.claimant(space))
        shown += svg.frame(cards.WIDE, cards.TALL, changed=changed, aimed=space == aim)
        if stack:
            spoken.append(f"{space} {_named(stack[:1])}")
        if claimant is not None:
            shown += cards.face_down(claimant)
            spoken.append(
                _("{space} a face-down card of {seat}", space=space, seat=seat_name(claimant))
            )
        shapes.append(svg.at(_LEFT + column * _STEP, 0, shown))
    says = _("Continent {name}: {cards}", name=continent, cards=", ".join(spoken) or _("all free"))
    sheet.row(cards.TALL + 5, *shapes, says=says)


def _player(sheet: Sheet, now: _Scene, old: _Scene, seat: int, aim: Card | None) -> None:
    public, own, own_before = now.table.players[seat], now.own(seat), old.own(seat)
    hand = own.hand if own else (None,) * public.hand_size
    held_before = own_before.hand if own_before else hand
    shapes = [svg.seat_badge(3, 9, seat)]
    for column, card in enumerate(hand):
        copies = hand[: column + 1].count(card)
        is_new, aimed = copies > held_before.count(card), bool(own) and card == aim and copies == 1
        mark = svg.frame(cards.WIDE, cards.SHORT, changed=is_new, aimed=aimed)
        shapes.append(svg.at(_LEFT + column * _STEP, 0, cards.in_hand(card), mark))
    played, pile = _played(now, seat), _("pile of {size}", size=public.pile_size)
    if now.next_cards and now.next_cards[seat]:
        next_card = named(now.next_cards[seat][0])
        pile = _("pile of {size}, {card} next", size=public.pile_size, card=next_card)
    style = "ink" if played == _played(old, seat) else "accent bold"
    shapes += [svg.label(238, 16, played, style, 11), svg.label(238, 31, pile, "soft", 11)]
    hidden = ngettext("{count} hidden card", "{count} hidden cards", public.hand_size)
    held = (", ".join(map(named, own.hand)) if own else hidden) or _("nothing")
    says = "; ".join((_("{seat} holds {cards}", seat=seat_name(seat), cards=held), played, pile))
    sheet.row(cards.SHORT + 5, *shapes, says=says)


def _played(scene: _Scene, seat: int) -> str:
    public, own = scene.table.players[seat], scene.own(seat)
    if not public.has_acted:
        return _("yet to play") if public.hand_size else _("no cards left")
    card = named(own.face_down.card) if own and own.face_down else _("a card")
    if public.space is None:
        return _("forfeited {card}", card=card)
    return _("put {card} on {space}", card=card, space=public.space)


def _aside(sheet: Sheet, table: View, before: View, seat: int) -> None:
    aside = table.players[seat].aside
    if listed := ", ".join(f"{aside[card]} {named(card)}" for card in CARDS if aside[card]):
        changed = aside != before.players[seat].aside
        sheet.note(
            _("Set aside ({seat}): {cards}", seat=seat_name(seat), cards=listed), changed=changed
        )
        sheet.row(4)


def _named(stack: Stack) -> str:
    return stacked(f"{seat_name(each.owner)} {named(each.card)}" for each in stack)


def _result(result: ContinentResult) -> str:
    winner = _("nobody") if result.winner is None else seat_name(result.winner)
    houses = ", ".join(f"{seat_name(t.seat)} {t.houses}" for t in result.tallies if t.houses)
    return _(
        "{continent} goes to {seat} (houses: {houses})",
        continent=result.continent,
        seat=winner,
        houses=houses or pgettext("houses", "none"),
    )
