"""The circumstances that a port of Forfort may handle apart. None of them decides anything."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rulespec.contract.porting import Context, Situation
from rulespec.core.frozen import evolve
from rulespec.forfort.cards import (
    ANGLES,
    ARMY,
    BUILDER_CAMP,
    CAMPS,
    EFFECTS,
    HELPING_CAMP,
    PROTECTED,
    TREBUCHETS,
    WALLS,
    Card,
    Effect,
    Symbol,
)
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.geometry import (
    CORNERS,
    LINES,
    LOCATIONS,
    NW,
    Location,
    N,
    ahead,
    clockwise,
    line_of,
)
from rulespec.forfort.model import (
    LARGEST_DECK,
    MOST_ARMIES,
    MOST_TIMES,
    SMALLEST_DECK,
    Army,
    Phase,
    Stack,
    active,
)
from rulespec.forfort.moves import (
    Build,
    Camp,
    Discard,
    Drawbridge,
    Invade,
    Mason,
    Power,
    Ram,
    Repel,
    Siege,
    Trebuchet,
    TrebuchetPower,
    Use,
)
from rulespec.forfort.rules.armies import discard_army, faces_army, faces_watchtower
from rulespec.forfort.rules.attacks import batter_dungeon
from rulespec.forfort.rules.building import arrows_of, combination, trigger
from rulespec.forfort.rules.legality import card_played
from rulespec.forfort.rules.powers import lapse
from rulespec.forfort.rules.scoring import final_score, is_out
from rulespec.forfort.rules.symbols import symbol_for

_ACTIONS = (Build, Invade, Repel, Use, Discard)
_PLAYS = (*_ACTIONS, Power)
_HITS = (Trebuchet, TrebuchetPower, Ram)
_ATTACKS = (*_HITS, Siege, Invade)
_PLACINGS = (Build, Mason)
_AT_A_LOCATION = (*_HITS, *_PLACINGS, Drawbridge, Invade, Repel, Camp)

# Reading a move, which may be illegal


def _aim(at: Situation) -> Any:
    return getattr(at.move, "aim", at.move)


def _enemy(at: Situation) -> int | None:
    enemy: int = _aim(at).enemy
    return enemy if 0 <= enemy < len(at.state.players) and enemy != at.state.turn else None


def _target(at: Situation) -> Any:
    aim = _aim(at)
    return aim.target if isinstance(aim, _HITS) else aim.location


def _stack(at: Situation) -> Stack:
    """The cards on the location that the move names."""
    seat = _enemy(at) if isinstance(_aim(at), _ATTACKS) else at.state.turn
    if seat is None or not isinstance(target := _target(at), Location):
        return ()
    stack: Stack = at.state.players[seat].fort[target]
    return stack


def _is_full(wall: Card) -> bool:
    return Symbol.BLANK not in (wall.left, wall.right)


# When


def _is_first_turn(at: Situation) -> bool:
    if at.earlier is None or at.state.phase != Phase.TURNS:
        return False
    return all(isinstance(move, Camp) or move.seat != at.state.turn for move in at.earlier)


def _begins_last_turn(at: Situation) -> bool:
    return at.after is not None and at.after.last_turn and not at.state.last_turn


def _wins_from_behind(at: Situation) -> bool:
    result = final_score(at.after or at.state)
    if result is None or not result.fort_completed:
        return False
    return sorted(result.scores)[-2] >= result.scores[result.winners[0]]


def _when() -> Iterator[Context]:
    when = partial(Context, group="When")
    yield when("first-turn", "in a player's first turn", _is_first_turn)
    yield when("camps", "while builder camps are placed", lambda at: at.state.phase == Phase.CAMPS)
    yield when("fort-behind", "when a complete fort is not ahead on points", _wins_from_behind)
    yield when("last-turn-begins", "as the last turn begins", _begins_last_turn, moves=_PLAYS)
    yield when(
        "last-turn",
        "in the last turn",
        lambda at: at.state.last_turn and at.state.phase == Phase.TURNS,
    )
    yield when(
        "after-last-turn",
        "in a game that had a last turn",
        lambda at: at.state.last_turn and at.state.phase == Phase.OVER,
    )


# Players who are out


def _goes_out(at: Situation) -> list[int]:
    pairs = enumerate(zip(at.state.players, at.after.players if at.after else ()))
    return [seat for seat, (before, after) in pairs if is_out(after) and not is_out(before)]


def _overkills(at: Situation) -> int:
    """The size of a dungeon that holds fewer cards than it is to lose, or 0."""
    sizes = [
        (len(x["state"].players[x["enemy"]].dungeon), x["cards"]) for x in at.runs(batter_dungeon)
    ]
    return sum(size for size, cards in sizes if size < cards)


def _skipped(at: Situation) -> int:
    """How many seats the turn passes over."""
    if at.after is None or at.after.phase != Phase.TURNS or at.after.turn == at.state.turn:
        return 0
    return int((at.after.turn - at.state.turn - 1) % len(at.state.players))


def _out() -> Iterator[Context]:
    out = partial(Context, group="Players who are out")
    yield out("someone-out", "when a player is out", lambda at: any(map(is_out, at.state.players)))
    yield out(
        "enemy-out",
        "against a player who is out",
        lambda at: (enemy := _enemy(at)) is not None and is_out(at.state.players[enemy]),
        moves=_ATTACKS,
    )
    yield out(
        "army-of-out",
        "while a player who is out has an Army in a fort",
        lambda at: any(is_out(each) and each.armies for each in at.state.players),
    )
    yield out(
        "army-in-out",
        "while an Army is in the fort of a player who is out",
        lambda at: any(is_out(at.state.players[army.fort]) for _, army in _armies(at)),
    )
    yield out(
        "knocks-out",
        "when an attack empties a dungeon",
        lambda at: set(_goes_out(at)) - {at.state.turn},
        moves=(Siege, Trebuchet),
    )
    yield out("overkill", "when an attack is more than a dungeon holds", _overkills, moves=(Siege,))
    yield out(
        "big-overkill",
        "when an attack is more than a dungeon of several cards holds",
        lambda at: _overkills(at) > 1,
        moves=(Siege,),
    )
    yield out(
        "draws-last-card",
        "when a player draws their last card",
        lambda at: at.state.turn in _goes_out(at),
        moves=_PLAYS,
    )
    yield out("skips-a-seat", "when the turn passes over a player", _skipped, moves=_PLAYS)
    yield out(
        "skips-two", "when the turn passes over two", lambda at: _skipped(at) > 1, moves=_PLAYS
    )


# Armies


def _armies(at: Situation) -> list[tuple[int, Army]]:
    return [(seat, army) for seat, each in enumerate(at.state.players) for army in each.armies]


def _repeats(things: list[Any]) -> bool:
    return len(set(things)) < len(things)


def _beside_target(is_mine: bool, is_there: bool, at: Situation) -> bool:
    enemy, turn = _enemy(at), at.state.turn
    found = ((owner == turn, army.fort == enemy) for owner, army in _armies(at))
    return enemy is not None and (is_mine, is_there) in found


def _followers(at: Situation) -> list[int]:
    """For each Army that is discarded, how many of its owner's entered after it."""
    leaving = [(x["state"].players[x["owner"]].armies, x["army"]) for x in at.runs(discard_army)]
    return [len(armies) - 1 - armies.index(army) for armies, army in leaving if army in armies]


def _faced(at: Situation) -> list[Stack]:
    """The cards in front of each Army that marches."""
    runs = at.runs(faces_watchtower)
    return [x["state"].players[x["army"].fort].fort[x["location"]] for x in runs]


def _faces(is_own: bool, at: Situation) -> bool:
    return any(
        (army.fort, army.location) == (x["army"].fort, x["location"])
        and (seat == x["state"].turn) is is_own
        for x in at.runs(faces_army)
        for seat, player in enumerate(x["state"].players)
        for army in player.armies
    )


def _enters_before_watchtower(at: Situation) -> bool:
    enemy, location = _enemy(at), ahead(at.move.location, at.move.heading)
    if enemy is None or location is None:
        return False
    return _on_top(PROTECTED, at.state.players[enemy].fort[location])


def _of_armies() -> Iterator[Context]:
    army = partial(Context, group="Armies")
    yield army(
        "invaded",
        "with an Army in the mover's fort",
        lambda at: any(x.fort == at.state.turn for _, x in _armies(at)),
    )
    yield army(
        "armies-one-fort",
        "when a player has several Armies in one fort",
        lambda at: _repeats([(owner, x.fort) for owner, x in _armies(at)]),
    )
    yield army(
        "armies-several-forts",
        "when a player has Armies in several forts",
        lambda at: any(len({x.fort for x in each.armies}) > 1 for each in at.state.players),
    )
    yield army(
        "armies-two-owners",
        "with Armies of several players in one fort",
        lambda at: _repeats([fort for _, fort in {(owner, x.fort) for owner, x in _armies(at)}]),
    )
    aimed = partial(army, moves=_ATTACKS)
    yield aimed(
        "own-army-there",
        "with the mover's Army in the fort aimed at",
        partial(_beside_target, True, True),
    )
    yield aimed(
        "own-army-elsewhere",
        "with the mover's Army in another fort than the one aimed at",
        partial(_beside_target, True, False),
    )
    yield aimed(
        "other-army-there",
        "with a third player's Army in the fort aimed at",
        partial(_beside_target, False, True),
    )
    yield army(
        "enters-before-watchtower",
        "when an Army enters facing a watchtower",
        _enters_before_watchtower,
        moves=(Invade,),
    )
    played = partial(army, moves=_PLAYS)
    yield played(
        "older-army-leaves",
        "when an Army leaves before a younger one",
        lambda at: any(_followers(at)),
    )
    yield played(
        "oldest-army-leaves",
        "when an Army leaves before two younger ones",
        lambda at: max(_followers(at), default=0) > 1,
    )
    yield played("faces-own-army", "when an Army faces one of its own side", partial(_faces, True))
    yield played("faces-other-army", "when an Army faces another player's", partial(_faces, False))
    yield played(
        "faces-stack", "when an Army faces several cards", lambda at: any(x[1:] for x in _faced(at))
    )
    yield played(
        "faces-camp",
        "when an Army faces a camp",
        lambda at: any(_on_top(CAMPS, x) for x in _faced(at)),
    )
    yield played(
        "faces-covered-watchtower",
        "when an Army faces a covered watchtower",
        lambda at: any(_covered(PROTECTED, x) for x in _faced(at)),
    )


# Cards and locations


def _on_top(kinds: tuple[Any, ...], stack: Stack) -> bool:
    return bool(stack) and stack[0].kind in kinds


def _covered(kinds: tuple[Any, ...], stack: Stack) -> bool:
    return not _on_top(kinds, stack) and any(card.kind in kinds for card in stack)


def _cards() -> Iterator[Context]:
    def placed(
        name: str, words: str, test: Callable[[Card], bool], moves: Any = _PLACINGS
    ) -> Context:
        return Context(name, words, lambda at: test(_aim(at).card), moves=moves, group="Cards")

    yield placed(
        "straight", "for a straight wall", lambda x: x.kind in WALLS and x.kind not in ANGLES
    )
    yield placed("angle", "for an angle wall", lambda x: x.kind in ANGLES)
    yield placed("protected", "for a wall with a watchtower", lambda x: x.kind in PROTECTED)
    yield placed(
        "two-symbol-straight",
        "for a straight wall with two symbols",
        lambda x: x.kind not in ANGLES and _is_full(x),
    )
    yield placed(
        "builder-camp", "for a mason's builder camp", lambda x: x == BUILDER_CAMP, (Mason,)
    )
    yield placed(
        "helping-camp", "for a mason's helping camp", lambda x: x == HELPING_CAMP, (Mason,)
    )
    card = partial(Context, group="Cards")
    yield card(
        "left-symbol",
        "for the symbol on a wall's left end",
        lambda at: _spends("left", at),
        moves=(Use,),
    )
    yield card(
        "right-symbol",
        "for the symbol on a wall's right end",
        lambda at: _spends("right", at),
        moves=(Use,),
    )
    yield card(
        "spends-protected",
        "for the symbol on a wall with a watchtower",
        lambda at: at.move.card.kind in PROTECTED,
        moves=(Use,),
    )
    yield card(
        "discards-army",
        "when an Army is discarded from the hand",
        lambda at: at.move.card == ARMY,
        moves=(Discard,),
    )
    yield card(
        "twin-in-hand",
        "when the hand holds the card twice",
        lambda at: active(at.state).hand.count(card_played(at.move)) > 1,
        moves=_ACTIONS,
    )
    yield card(
        "twin-in-discards",
        "when the discard pile holds the mason's card twice",
        lambda at: active(at.state).discards.count(_aim(at).card) > 1,
        moves=(Mason,),
    )
    yield card(
        "no-reserve",
        "when the mover has no helping camp left",
        lambda at: not active(at.state).reserve,
    )

    yield card(
        "fetches-its-like",
        "when a mason names the card that is spent",
        lambda at: getattr(at.move, "card", None) == at.move.aim.card,
        moves=(Mason,),
    )


def _spends(end: str, at: Situation) -> bool:
    return bool(getattr(at.move.card, end) == symbol_for(at.move.aim))


def _neighbours(at: Situation) -> list[Stack]:
    return [active(at.state).fort[clockwise(_target(at), steps)] for steps in (-1, 1)]


def _is_last_gap(at: Situation) -> bool:
    fort = active(at.state).fort
    return [each for each in LOCATIONS if not _on_top(WALLS, fort[each])] == [_target(at)]


def _places() -> Iterator[Context]:
    def is_in(line: int, at: Situation) -> bool:
        return line_of(_target(at)) == line

    def is_far(at: Situation) -> bool:
        return _enemy(at) not in (None, (at.state.turn + 1) % len(at.state.players))

    place = partial(Context, moves=_AT_A_LOCATION, group="Where the move is aimed")
    for line in LINES:
        yield place(f"line-{line}", f"in line {line}", partial(is_in, line))
    yield place("corner", "at a corner", lambda at: _target(at) in CORNERS)
    yield place("ring-start", "at N, the first location of the ring", lambda at: _target(at) == N)
    yield place("ring-end", "at NW, the last location of the ring", lambda at: _target(at) == NW)
    yield place("on-camp", "where a camp is on top", lambda at: _on_top(CAMPS, _stack(at)))
    yield place("on-wall", "where a wall is on top", lambda at: _on_top(WALLS, _stack(at)))
    yield place(
        "on-watchtower", "where a watchtower is on top", lambda at: _on_top(PROTECTED, _stack(at))
    )
    yield place("on-stack", "where several cards lie", lambda at: len(_stack(at)) > 1)
    yield place("covered-camp", "where a camp is covered", lambda at: _covered(CAMPS, _stack(at)))
    yield place(
        "covered-watchtower",
        "where a watchtower is covered",
        lambda at: _covered(PROTECTED, _stack(at)),
    )
    yield place("tall-stack", "where four or more cards lie", lambda at: len(_stack(at)) > 3)
    yield place(
        "off-arrows",
        "where none of the mover's arrows points",
        lambda at: _target(at) not in arrows_of(active(at.state)),
        moves=(*_PLACINGS, Drawbridge),
    )
    yield place(
        "beside-stack",
        "next to several cards",
        lambda at: any(x[1:] for x in _neighbours(at)),
        moves=_PLACINGS,
    )
    yield place(
        "last-gap",
        "at the only location with no wall on top",
        _is_last_gap,
        moves=(*_PLACINGS, Drawbridge),
    )
    yield place(
        "two-lines-nearer",
        "for a trebuchet 3 at the first line",
        lambda at: at.move.aim.number - line_of(_target(at)) == 2,
        moves=(Trebuchet,),
    )
    yield place("far-enemy", "against another player than the next", is_far, moves=_ATTACKS)


# Powers and editions


def _lapses(effect: Effect, at: Situation) -> bool:
    return any(each["state"].waiting[effect] for each in at.runs(lapse))


def _powers() -> Iterator[Context]:
    power = partial(Context, group="Powers")
    yield power("power-waits", "while a power waits", lambda at: any(at.state.waiting))
    yield power(
        "different-powers",
        "while different powers wait",
        lambda at: sum(map(bool, at.state.waiting)) > 1,
    )
    yield power(
        "same-power-twice",
        "while a power waits more than once",
        lambda at: max(at.state.waiting) > 1,
    )
    yield power(
        "numbers-differ",
        "when trebuchets of different numbers touch",
        lambda at: any(
            x["mine"] != x["touching"] and {x["mine"], x["touching"]} <= {*TREBUCHETS}
            for x in at.runs(combination)
        ),
        moves=_PLACINGS,
    )
    yield power(
        "same-at-both-ends",
        "when both ends trigger the same power",
        lambda at: _repeats([x["effect"] for x in at.runs(trigger)]),
        moves=_PLACINGS,
    )
    for effect in EFFECTS:
        yield power(
            f"{effect}-lapses",
            f"when the {effect}'s power lapses",
            partial(_lapses, effect),
            moves=(*_PLACINGS, Power),
        )
    kind = partial(Context, group="Kind of move")
    yield kind("any-Use", "for a symbol", moves=(Use,))
    yield kind("any-Power", "for a power", moves=(Power,))
    yield kind("any-Mason", "by a mason", moves=(Mason,))
    for cls, name in ((Ram, "a ram"), (Siege, "a siege tower"), (Drawbridge, "a drawbridge")):
        yield kind(f"any-{cls.__name__}", f"for {name}", moves=(cls,))
    yield kind("move-Build", "for a wall built from the hand", moves=(Build,))


def _editions() -> Iterator[Context]:
    def edition(name: str, words: str, test: Callable[[Any], bool]) -> Context:
        return Context(name, words, lambda at: test(at.state.edition), group="Editions")

    def armies(box: Any) -> int:
        return sum(each.card.kind == ARMY.kind for each in box.deck)

    def has_other_lines(box: Any) -> bool:
        return bool(evolve(box.powers, times=built_in.times) != built_in)

    built_in = STAND_IN_EDITION.powers
    yield edition(
        "smallest-deck", f"with a deck of {SMALLEST_DECK}", lambda x: len(x.deck) == SMALLEST_DECK
    )
    yield edition(
        "largest-deck", f"with a deck of {LARGEST_DECK}", lambda x: len(x.deck) == LARGEST_DECK
    )
    yield edition("no-armies", "in an edition with no Army", lambda x: not armies(x))
    yield edition(
        "most-armies",
        f"in an edition with {MOST_ARMIES} Armies",
        lambda x: armies(x) == MOST_ARMIES,
    )
    yield edition(
        "most-times",
        f"where a power acts {MOST_TIMES} times",
        lambda x: MOST_TIMES in x.powers.times,
    )
    yield edition(
        "other-lines", "where powers reach other lines than the stand-in's", has_other_lines
    )
    for name, words, count in (
        ("one-arrow", "one arrow", 1),
        ("all-arrows", "eight arrows", len(LOCATIONS)),
    ):
        yield Context(
            name,
            f"when the mover's dungeon shows {words}",
            partial(_shows, count),
            group="Editions",
        )


def _shows(count: int, at: Situation) -> bool:
    return len(arrows_of(active(at.state))) == count


CONTEXTS = (*_when(), *_out(), *_of_armies(), *_cards(), *_places(), *_powers(), *_editions())
