"""A whole position from a few facts, such as `p1-nw: angle, builder-camp` and `p2-dungeon: 1`."""

from collections.abc import Iterable

from attrs import evolve

from rulespec.book.tabletop import Sketch, number_in, possible_if
from rulespec.core.language import _
from rulespec.core.rules import need, refuse_input
from rulespec.core.tuples import counted
from rulespec.core.words import read_word, seat_name, spellings
from rulespec.forfort import invariant
from rulespec.forfort.book.narration.phrases import named
from rulespec.forfort.book.tabletop.board import place
from rulespec.forfort.cards import (
    ARMY,
    BUILDER_CAMP,
    CAMPS,
    EFFECTS,
    HELPING_CAMP,
    PROTECTED,
    Card,
    in_order,
)
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.geometry import HEADINGS, LOCATIONS, Arrows
from rulespec.forfort.model import (
    HAND_SIZE,
    HELPING_CAMPS,
    LARGEST_DECK,
    NO_POWERS,
    Army,
    DeckCard,
    Edition,
    Phase,
    Player,
    State,
)
from rulespec.forfort.notation.moves import read_arrows, read_card, read_location
from rulespec.forfort.rules.armies import points_along_an_edge
from rulespec.forfort.rules.building import fits_location, is_wall
from rulespec.forfort.rules.scoring import is_complete, is_out
from rulespec.forfort.rules.setup import faces, turned
from rulespec.forfort.rules.turns import one_dungeon_is_left

_PARTS = (*map(str, LOCATIONS), "hand", "discards", "armies", "dungeon", "arrows", "reserve")


def filled_in() -> str:
    return _(
        "Hands, dungeons and discards are made up to fit your cards: change any that matter. "
        "Armies march as their owner's turn begins, so to see a march, move for the player before."
    )


def edition_of(sketch: Sketch) -> Edition:
    edition: Edition = sketch.edition or STAND_IN_EDITION
    return edition


def fill_in(sketch: Sketch) -> State:
    seats = range(sketch.players)
    parts = (place(seat, part) for seat in seats for part in _PARTS)
    sketch.expect_only(["turn", *([] if sketch.is_finished else ["waiting"]), *parts])
    edition, waiting = edition_of(sketch), NO_POWERS
    turn = sketch.seat(sketch.facts.get("turn", seat_name(0)))
    for word in sketch.items("waiting"):
        effect = read_word(word, spellings(EFFECTS), "a power")
        waiting = counted(waiting, effect, edition.powers.times[effect])
    # A player with a power waiting has played a card, and not yet drawn.
    players = tuple(_player(sketch, n, HAND_SIZE - (n == turn and any(waiting))) for n in seats)
    state = State(sketch.options, edition, players, Phase.TURNS, turn, False, waiting)
    if sketch.is_finished:
        state = _finished(state, is_turn_stated="turn" in sketch.facts)
    else:
        state = evolve(state, last_turn=one_dungeon_is_left(state))
    _check(state)
    return state


def _finished(state: State, is_turn_stated: bool) -> State:
    state = evolve(state, phase=Phase.OVER, last_turn=is_turn_stated)
    for seat, player in enumerate(state.players):
        if is_complete(player.fort):
            return evolve(state, turn=seat, last_turn=False)
    for seat, player in enumerate(state.players):
        if not is_out(player) and not is_turn_stated:
            return evolve(state, turn=seat, last_turn=True)
    return state


def _check(state: State) -> None:
    """The clauses of the invariant that a player can break by tapping, in a player's words."""
    for seat, player in enumerate(state.players):
        reason = _("A complete fort ends the game at once.")
        possible_if(invariant.complete_fort_ends_the_game(state, seat), reason)
        for at, stack in zip(LOCATIONS, player.fort):
            for wall in filter(is_wall, stack):
                refuse_input(need(fits_location, wall, at))
            reason = _("Only a wall can lie on another card.")
            possible_if(invariant.stands_on_its_shape(stack, at), reason)
            reason = _("An Army shares its location with no card and no other Army.")
            possible_if(invariant.is_unshared(state, seat, at), reason)
    possible_if(invariant.turn_is_possible(state), _("A player with no dungeon takes no turn."))
    reason = _("That power has no valid use here, so it would have lapsed.")
    possible_if(invariant.waiting_powers_have_a_use(state), reason)
    reason = _("Points are counted only after a last turn, which the last dungeon's owner takes.")
    possible_if(invariant.last_turn_is_taken_alone(state), reason)


def armies_of(sketch: Sketch, seat: int) -> tuple[Army, ...]:
    armies = []
    for item in sketch.items(place(seat, "armies")):
        fort, at, way = [*item.split(maxsplit=2), "", ""][:3]
        location, heading = read_location(at), read_word(way, spellings(HEADINGS), "a heading")
        # At the end of its march an Army faces outwards, with its edge behind it.
        if not points_along_an_edge(location, HEADINGS[(heading + 2) % len(HEADINGS)]):
            refuse_input(need(points_along_an_edge, location, heading))
        armies.append(Army(sketch.seat(fort), location, heading))
    return tuple(armies)


def _cards(sketch: Sketch, seat: int, *parts: object) -> tuple[Card, ...]:
    return tuple(read_card(word) for part in parts for word in sketch.items(place(seat, str(part))))


def spare_cards(sketch: Sketch, seat: int) -> tuple[DeckCard, ...]:
    """Those of a player's deck that the sketch puts nowhere."""
    spare = list(edition_of(sketch).deck)
    stated = _cards(sketch, seat, *LOCATIONS, "hand", "discards")
    for card in (*stated, *(ARMY for _army in armies_of(sketch, seat))):
        if card.kind not in CAMPS:
            _expect_enough(card in faces(tuple(spare)), seat, card)
            del spare[faces(tuple(spare)).index(card)]
    return tuple(spare)


def _expect_enough(is_enough: bool, seat: int, card: Card) -> None:
    reason = _("{seat} does not have that many of this card: {card}.")
    possible_if(is_enough, reason.format(seat=seat_name(seat), card=named(card)))


def plainest_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (card.kind in PROTECTED, card != Card(card.kind)))


def turnings(arrows: Arrows) -> list[Arrows]:
    return [turned(arrows, quarter_turns) for quarter_turns in range(4)]


def _player(sketch: Sketch, seat: int, hand_size: int) -> Player:
    spare, hand = list(spare_cards(sketch, seat)), list(_cards(sketch, seat, "hand"))
    possible_if(len(hand) <= hand_size, _("That hand holds only {count}.", count=hand_size))
    while len(hand) < hand_size:
        possible_if(spare, _("{seat} has too few cards left.", seat=seat_name(seat)))
        # Cards of different kinds, so that there is more to try.
        kinds = {card.kind for card in hand}
        plain = plainest_first(faces(tuple(spare)))
        hand.append(min(plain, key=lambda card: card.kind in kinds))
        del spare[faces(tuple(spare)).index(hand[-1])]
    size = sketch.facts.get(place(seat, "dungeon"), "0" if sketch.is_finished else str(len(spare)))
    left = number_in(size, range(LARGEST_DECK))
    reason = _("{seat}'s dungeon can hold at most {count}, with so many cards elsewhere.")
    possible_if(left <= len(spare), reason.format(seat=seat_name(seat), count=len(spare)))
    if left and (arrows := sketch.facts.get(place(seat, "arrows"))):
        spare = _showing(spare, read_arrows(arrows))
    reserve, lost_camps = _camps(sketch, seat)
    discards = (*_cards(sketch, seat, "discards"), *faces(tuple(spare[left:])), *lost_camps)
    return Player(
        hand=in_order(tuple(hand)),
        dungeon=tuple(spare[:left]),
        fort=tuple(_cards(sketch, seat, at) for at in LOCATIONS),
        discards=in_order(discards),
        reserve=reserve,
        armies=armies_of(sketch, seat),
    )


def _showing(dungeon: list[DeckCard], arrows: Arrows) -> list[DeckCard]:
    """With a card on top whose back can be turned to show these arrows."""
    tops = [index for index, each in enumerate(dungeon) if arrows in turnings(each.arrows)]
    possible_if(tops, _("No card left in that dungeon shows those arrows."))
    return [DeckCard(dungeon[tops[0]].card, arrows), *dungeon[: tops[0]], *dungeon[tops[0] + 1 :]]


def _camps(sketch: Sketch, seat: int) -> tuple[int, tuple[Card, ...]]:
    """The reserve, and the camps that must be in the discards because they are nowhere else."""
    stated = _cards(sketch, seat, *LOCATIONS, "discards")
    builders, helpers = 1 - stated.count(BUILDER_CAMP), HELPING_CAMPS - stated.count(HELPING_CAMP)
    text = sketch.facts.get(place(seat, "reserve"), str(max(helpers, 0)))
    reserve = number_in(text, range(HELPING_CAMPS + 1))
    _expect_enough(builders >= 0, seat, BUILDER_CAMP)
    _expect_enough(helpers >= reserve, seat, HELPING_CAMP)
    return reserve, (BUILDER_CAMP,) * builders + (HELPING_CAMP,) * (helpers - reserve)
