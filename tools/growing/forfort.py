"""Forfort's editions at their bounds, and the rare positions that the search is sent for."""

from collections import Counter
from functools import partial
from itertools import product
from random import Random

from rulespec.forfort.cards import ANGLES, ARMY, EFFECTS, WALLS, Card, Effect, Symbol, effect_of
from rulespec.forfort.editions.checking import in_box_order
from rulespec.forfort.game import GAME
from rulespec.forfort.geometry import LINES, LOCATIONS
from rulespec.forfort.model import (
    LARGEST_DECK,
    MOST_ARMIES,
    MOST_TIMES,
    SMALLEST_DECK,
    DeckCard,
    Edition,
    Phase,
    PowersBoard,
)
from rulespec.forfort.moves import Build, Power, Use
from rulespec.forfort.rules.building import combinations
from rulespec.forfort.rules.fort import is_fortified
from rulespec.forfort.rules.scoring import count_points, is_complete, total


def invented(size, armies):
    """An edition that is mostly symbols, so that powers are common."""
    random = Random(f"{size} {armies}")
    symbols = [*Symbol, Symbol.MASON, *random.choices(list(Symbol), k=2) * 4]

    def some(things, count):
        return tuple(sorted(random.sample(things, count)))

    def wall(index):
        kinds = [each for each in WALLS if (each in ANGLES) == bool(index % 2)]
        return Card(random.choices(kinds, [4, 1])[0], *random.choices(symbols, k=2))

    cards = [*map(wall, range(size - armies)), *[ARMY] * armies]
    deck = [DeckCard(each, some(LOCATIONS, random.choice([1, 2, 4, 7, 8, 8]))) for each in cards]
    times = tuple(random.randint(1, MOST_TIMES) for _ in EFFECTS)
    powers = PowersBoard(times, *(some(LINES, random.randint(1, 3)) for _ in range(2)))
    return Edition(f"stand-in-{size}-{armies}", in_box_order(tuple(deck)), powers)


EDITIONS = [
    invented(size, armies)
    for size in (SMALLEST_DECK, 11, 13, 16, LARGEST_DECK)
    for armies in (0, 3, MOST_ARMIES)
]


# Each function below says how far a position is from something, for the seat that is to move in it.


def others(state, seat):
    return [player for other, player in enumerate(state.players) if other != seat]


def holds(effect, state, seat):
    ends = (end for card in state.players[seat].hand for end in (card.left, card.right))
    return 0.5 * (effect not in map(effect_of, ends))


def has_army(state, seat):
    return 0.5 * (ARMY not in state.players[seat].hand)


def can_combine(effects, ends, state, seat):
    """A wall in hand would trigger one of these powers at this many ends."""
    player = state.players[seat]
    tops = [stack[0] for stack in player.fort if stack]
    shown = sum(effect_of(end) in effects for card in tops for end in (card.left, card.right))
    if shown < ends:
        return 2 + ends - shown
    made = (
        sum(each in effects for each in combinations(player.fort, card, location))
        for card in player.hand
        if card.left or card.right
        for location in LOCATIONS
        if (card.kind in ANGLES) == (location % 2 == 1)
    )
    return min(1.5, ends - max(made, default=0))


def waits(effect, state, seat):
    if state.turn == seat and state.waiting[effect]:
        return 0
    return 0.5 + can_combine((effect,), 1, state, seat)


def two_wait(state, seat):
    if state.turn == seat and sum(map(bool, state.waiting)) > 1:
        return 0
    return 0.5 + can_combine(EFFECTS, 2, state, seat)


def can_win(kind, state, seat):
    gaps = sum(not is_fortified(stack) for stack in state.players[seat].fort)
    means = {Build: 0, Use: holds(Effect.MASON, state, seat)}.get(kind)
    if means is None:
        means = waits(Effect.MASON, state, seat) / 5
    if gaps != 1 or means or state.turn != seat:
        return abs(gaps - 1) + means + 0.25
    ends = (GAME.rules.resolve(state, x) for x in GAME.legal_moves(state) if type(x) is kind)
    return 0.25 * (not any(is_complete(end.players[seat].fort) for end in ends))


def besieges(armies, state, seat):
    forts = Counter(army.fort for army in state.players[seat].armies)
    return max(0, armies - max(forts.values(), default=0))


def faces_armies(count, state, seat):
    """An enemy has this many Armies out, and the oldest is in this seat's fort."""
    return min(
        max(0, count - len(each.armies)) + 0.5 * (not each.armies or each.armies[0].fort != seat)
        for each in others(state, seat)
    )


def shares_a_fort(state, seat):
    mine = {army.fort for army in state.players[seat].armies}
    theirs = {army.fort for each in others(state, seat) for army in each.armies} - {seat}
    return 0 if mine & theirs else 1 + (not mine) + (not theirs)


def dungeons(count, cards, state, seat):
    """This many enemies have at most this many cards."""
    sizes = sorted(len(each.dungeon) for each in others(state, seat))
    return sum(max(0, size - cards) for size in sizes[:count]) / 3


def last_turn(state, seat):
    return 0 if state.last_turn else 0.3 + dungeons(3, 0, state, seat)


def small_dungeons(state, seat):
    return min(abs(len(each.dungeon) - 2) for each in others(state, seat)) / 3


def rival_ahead(state, seat):
    best = max(total(count_points(each)) for each in others(state, seat))
    return max(0, total(count_points(state.players[seat])) + 2 - best) / 4


def last_card(state, seat):
    return (len(state.players[seat].dungeon) - 1) / 3


def no_reserve(state, seat):
    return state.players[seat].reserve / 2


def tall_stack(is_own, state, seat):
    forts = [state.players[seat]] if is_own else others(state, seat)
    return max(0, 4 - max(len(stack) for each in forts for stack in each.fort))


def both(*parts):
    return lambda state, seat: sum(part(state, seat) for part in parts)


WINS = [partial(can_win, kind) for kind in (Build, Use, Power)]
SIEGES = [
    *(both(partial(waits, Effect.SIEGE), partial(besieges, n)) for n in (1, 1, 2)),
    *(both(partial(holds, Effect.SIEGE), partial(besieges, n)) for n in (2, 2, 3)),
]
POWERS = [*(partial(waits, x) for x in EFFECTS), partial(can_combine, EFFECTS, 2), two_wait]
ARMIES = [both(has_army, partial(faces_armies, 3)), partial(faces_armies, 3)]
ANYWHERE, ONE_OUT, TWO_OUT = both(), partial(dungeons, 1, 0), partial(dungeons, 2, 0)

SOUGHT = [
    (WINS, [ANYWHERE, last_turn, last_turn, last_turn, last_card, rival_ahead, ONE_OUT]),
    (SIEGES, [ANYWHERE, ANYWHERE, small_dungeons, shares_a_fort, last_card]),
    (POWERS, [last_turn, last_card, ONE_OUT, partial(faces_armies, 1), partial(tall_stack, False)]),
    (ARMIES, [ANYWHERE, ANYWHERE, last_turn, ONE_OUT, shares_a_fort]),
    ([ANYWHERE], [TWO_OUT, no_reserve, partial(tall_stack, True)]),
]
"""Rare things that the mover can do, and the circumstances to seek each of them in."""


def distance(parts, seat):
    def measured(setup, moves, states):
        state = states[-1]
        if state.phase == Phase.OVER or not state.players[seat].dungeon:
            return 100
        is_due = state.phase == Phase.TURNS and state.turn == seat
        return sum(part(state, seat) for part in parts) + 0.1 * (not is_due)

    return measured


def goals(random):
    """Without end: a distance, and the size of the table."""
    pairs = [pair for chances, circumstances in SOUGHT for pair in product(chances, circumstances)]
    while True:
        for parts in random.sample(pairs, len(pairs)):
            needs_three = {shares_a_fort, ONE_OUT, TWO_OUT} & set(parts)
            players = random.choice([3, 4] if needs_three else [2, 2, 2, 3, 4])
            yield distance(parts, random.randrange(players)), players
