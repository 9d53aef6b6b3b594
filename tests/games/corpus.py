"""Seeded games that several tests share, and Forfort editions quite unlike the stand-in."""

from functools import cache
from random import Random

from rulespec import forfort
from rulespec.contract.play import varied_game
from rulespec.forfort import ARMY, Card, DeckCard, Kind, Location, Symbol
from rulespec.games import find_game, game_of


def random_edition(random):
    """Any edition within the bounds. Few symbols a deck make combinations common."""
    symbols = random.sample(list(Symbol), random.randint(1, 4))
    cards = [ARMY] * random.randint(0, 4)
    size = random.choice([8, 12, 20, 32])
    while len(cards) < size:
        cards.append(Card(Kind(random.randrange(4)), *random.choices(symbols, k=2)))

    def some(items):
        return tuple(sorted(random.sample(list(items), random.randint(1, len(items)))))

    times = tuple(random.randint(1, 3) for _ in range(5))
    powers = forfort.PowersBoard(times, some((1, 2, 3)), some((1, 2, 3)))
    return forfort.Edition("random", tuple(DeckCard(c, some(Location)) for c in cards), powers)


@cache
def game_states(name, seed):
    """Every position of one biased game. In Forfort, odd seeds play a random edition."""
    box = {"edition": random_edition(Random(seed))} if name == "forfort" and seed % 2 else {}
    return varied_game(find_game(name), seed, **box)[2]


def situations(state):
    """What a position is a case of, so that a sample can be made to hold each."""
    game = game_of(state)
    if not game.to_move(state):
        return {"over"}
    if game.name == "defifoo":
        played = [player.face_down for player in state.players if player.face_down]
        holds = {
            "round start": not played,
            "placed": any(each.space for each in played),
            "forfeited": any(not each.space for each in played),
            "stuck": any(is_stuck(state, seat) for seat in game.to_move(state)),
            "short hands": state.round > 13,
            state.options.misplaced_card: state.round > 5,
            state.options.forfeit: state.round > 5,
        }
    else:
        holds = {
            "camps": state.phase == forfort.Phase.CAMPS,
            "invaded": any(army.fort == state.turn for p in state.players for army in p.armies),
            "somebody out": any(not player.dungeon for player in state.players),
            "last turn": state.last_turn,
            **{f"{effect} power": state.waiting[effect] for effect in forfort.Effect},
        }
    return {name for name, held in holds.items() if held}


def is_stuck(state, seat):
    """Whether a player of Défifoo Orange has no placement."""
    return all("forfeit" in str(move) for move in game_of(state).legal_moves(state, seat))


SITUATIONS = {
    "defifoo": (
        *("round start", "placed", "forfeited", "stuck", "short hands", "over"),
        *("refused", "wasted", "any-time", "only-when-stuck"),
    ),
    "forfort": (
        *("camps", "invaded", "somebody out", "last turn", "over"),
        *(f"{effect} power" for effect in forfort.Effect),
    ),
}
CASES = [(name, situation) for name, each in SITUATIONS.items() for situation in each]


@cache
def _labelled(name, seed):
    return [(state, situations(state)) for state in game_states(name, seed)]


def positions(name, situation, count):
    """So many positions in this situation, each from a game of its own."""
    found = []
    for seed in range(300):
        matching = [state for state, labels in _labelled(name, seed) if situation in labels]
        if matching:
            found.append(Random(seed).choice(matching))
        if len(found) == count:
            return found
    raise AssertionError(f"the policies reach {situation!r} in only {len(found)} games of 300")


def small_position(name, situation):
    """A position with few players, where trying every move is cheap."""
    return min(positions(name, situation, 4), key=lambda state: len(state.players))


_moves = {}


def every_move(state):
    """The expressible moves, as the same objects each time so that they are validated once."""
    key = type(state), len(state.players), getattr(state, "edition", None)
    if key not in _moves:
        if len(_moves) > 8:
            _moves.clear()
        _moves[key] = tuple(game_of(state).notation.expressible_moves(state))
    return _moves[key]
