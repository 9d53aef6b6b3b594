"""What is true of every position. `proofs/` shows that the rules keep it so."""

from rulespec.core.bounds import expect, fits
from rulespec.core.errors import InvalidInput
from rulespec.core.invariants import insist
from rulespec.forfort.cards import (
    ARMY,
    BUILDER_CAMP,
    CAMPS,
    HELPING_CAMP,
    Card,
    Kind,
    in_order,
)
from rulespec.forfort.editions.checking import check_arrows, check_edition
from rulespec.forfort.geometry import LOCATIONS, Location
from rulespec.forfort.model import (
    HAND_SIZE,
    HELPING_CAMPS,
    MOST_ARMIES,
    MOST_CARDS,
    Deck,
    Phase,
    Player,
    Stack,
    State,
    active,
)
from rulespec.forfort.rules.legality import is_running, no_power_waits
from rulespec.forfort.rules.powers import can_play_a_power
from rulespec.forfort.rules.scoring import is_complete, is_out
from rulespec.forfort.rules.setup import faces


def has_camp_to_place(state: State, seat: int) -> bool:
    return state.phase == Phase.CAMPS and seat >= state.turn


def cards_on_table(player: Player) -> int:
    return (
        len(player.hand)
        + len(player.dungeon)
        + sum(len(stack) for stack in player.fort)
        + len(player.discards)
        + player.reserve
        + len(player.armies)
    )


def has_few_enough_cards(state: State, seat: int) -> bool:
    """A player has at most 36 cards, and at most 4 Armies that are not yet discarded."""
    player = state.players[seat]
    armies = player.hand.count(ARMY) + faces(player.dungeon).count(ARMY) + len(player.armies)
    cards = cards_on_table(player) + has_camp_to_place(state, seat)
    return cards <= MOST_CARDS and armies <= MOST_ARMIES


def armies_are_abroad(state: State) -> bool:
    """A player's Armies stand in other players' forts, each on a location of its own."""
    return all(
        army.fort != seat
        and army.fort < len(state.players)
        and all((army.fort, army.location) != (o.fort, o.location) for o in player.armies[:index])
        for seat, player in enumerate(state.players)
        for index, army in enumerate(player.armies)
    )


def turn_is_possible(state: State) -> bool:
    """The turn is a player's who is not out, and powers wait only during a turn."""
    return (
        state.turn < len(state.players)
        and not (is_running(state) and is_out(active(state)))
        and (state.phase == Phase.TURNS or no_power_waits(state))
    )


def camps_come_first(state: State) -> bool:
    """Until the camps are placed nobody is out or invading, and a fort awaiting one is empty."""
    return state.phase != Phase.CAMPS or (
        not state.last_turn
        and all(not is_out(each) and not each.armies for each in state.players)
        and not any(any(each.fort) for seat, each in enumerate(state.players) if seat >= state.turn)
    )


def has_room_to_draw(state: State) -> bool:
    """A player with powers waiting has played a card and not yet drawn."""
    return no_power_waits(state) or len(active(state).hand) < HAND_SIZE


def is_sound(state: State) -> bool:
    """The part of the invariant that holds between one Army's step and the next as well."""
    return (
        fits(state, State)
        and turn_is_possible(state)
        and camps_come_first(state)
        and armies_are_abroad(state)
        and all(has_few_enough_cards(state, seat) for seat in range(len(state.players)))
    )


def well_formed(state: State) -> bool:
    """The invariant that every other theorem assumes, with all of the model's size bounds."""
    return is_sound(state) and has_room_to_draw(state)


def cards_of(state: State, seat: int, card: Card) -> int:
    """How many of a card a player has, wherever they are."""
    player = state.players[seat]
    return (
        player.hand.count(card)
        + faces(player.dungeon).count(card)
        + sum(stack.count(card) for stack in player.fort)
        + player.discards.count(card)
        + (player.reserve if card == HELPING_CAMP else 0)
        + (len(player.armies) if card == ARMY else 0)
        + (card == BUILDER_CAMP and has_camp_to_place(state, seat))
    )


def has_their_cards(state: State, seat: int, card: Card) -> bool:
    """A player's cards, wherever they are, add up to the edition's deck and the four camps."""
    camps = (card == BUILDER_CAMP) + (HELPING_CAMPS if card == HELPING_CAMP else 0)
    return cards_of(state, seat, card) == faces(state.edition.deck).count(card) + camps


def stands_on_its_shape(stack: Stack, location: Location) -> bool:
    """A location holds walls of its own shape, with at most a camp beneath them all."""
    if location in (Location.NW, Location.NE, Location.SE, Location.SW):
        return is_built_of(stack, (Kind.ANGLE, Kind.PROTECTED_ANGLE))
    return is_built_of(stack, (Kind.STRAIGHT, Kind.PROTECTED_STRAIGHT))


def is_built_of(stack: Stack, walls: tuple[Kind, ...]) -> bool:
    covers_others = all(is_of(above, walls) for above, _ in zip(stack, stack[1:]))
    return covers_others and all(is_of(card, walls + CAMPS) for card in stack)


def is_of(card: Card, kinds: tuple[Kind, ...]) -> bool:
    return card.kind in kinds


def is_unshared(state: State, seat: int, location: Location) -> bool:
    """An Army shares its location with no card and no other Army."""
    here = sum(
        army.fort == seat and army.location == location
        for player in state.players
        for army in player.armies
    )
    return here + (len(state.players[seat].fort[location]) > 0) <= 1


def hands_are_full(state: State) -> bool:
    """Everyone holds 3 cards, less the one played in a turn that has not reached its draw."""
    drawn = no_power_waits(state)
    return all(
        len(player.hand) == (HAND_SIZE if drawn or seat != state.turn else HAND_SIZE - 1)
        for seat, player in enumerate(state.players)
        if is_running(state) or seat != state.turn
    )


def waiting_powers_have_a_use(state: State) -> bool:
    """If powers are waiting, one of them can be played."""
    return no_power_waits(state) or can_play_a_power(state)


def complete_fort_ends_the_game(state: State, seat: int) -> bool:
    """A fort is complete only when its owner has just ended the game with it."""
    has_just_won = not is_running(state) and seat == state.turn
    return has_just_won or not is_complete(state.players[seat].fort)


def last_turn_is_taken_alone(state: State) -> bool:
    """The last turn comes when one dungeon is left, and no game ends on points with more."""
    rivals = any(not is_out(each) for seat, each in enumerate(state.players) if seat != state.turn)
    if state.last_turn:
        return not rivals
    if is_running(state):
        return rivals or not no_power_waits(state)
    return is_complete(active(state).fort) or (is_out(active(state)) and not rivals)


def check_state(state: State) -> None:
    """Raise `InvalidInput`, with the path and the reason, if the state breaks the invariant."""
    expect(state, State, "state")
    check_edition(state.edition)
    for clause in (
        turn_is_possible,
        camps_come_first,
        armies_are_abroad,
        hands_are_full,
        has_room_to_draw,
        waiting_powers_have_a_use,
        last_turn_is_taken_alone,
    ):
        insist(clause, "state", state)
    for seat in range(len(state.players)):
        _check_player(state, seat, f"state.players[{seat}]")


def _cards_to_count(deck: Deck, player: Player) -> tuple[Card, ...]:
    cards = (*faces(deck), *player.hand, *faces(player.dungeon), *player.discards)
    return tuple(dict.fromkeys((*cards, *sum(player.fort, ()), ARMY, BUILDER_CAMP, HELPING_CAMP)))


def _check_player(state: State, seat: int, path: str) -> None:
    player = state.players[seat]
    cards = _cards_to_count(state.edition.deck, player)
    if not all(has_their_cards(state, seat, card) for card in cards):
        for card in cards:  # Naming each card takes longer than counting it.
            insist(has_their_cards, f"{path} ({card})", state, seat, card)
    insist(has_few_enough_cards, path, state, seat)
    insist(complete_fort_ends_the_game, path, state, seat)
    if not (
        all(stands_on_its_shape(stack, at) for at, stack in zip(LOCATIONS, player.fort))
        and all(is_unshared(state, seat, at) for at in LOCATIONS)
    ):
        for location, stack in zip(LOCATIONS, player.fort):
            insist(stands_on_its_shape, f"{path}.fort[{location}]", stack, location)
            insist(is_unshared, f"{path}.fort[{location}]", state, seat, location)
    check_arrows(player.dungeon, f"{path}.dungeon")
    for name, zone in (("hand", player.hand), ("discards", player.discards)):
        if zone != in_order(zone):
            raise InvalidInput(f"{path}.{name} must be sorted")
