"""The games that answer "can this piece hit, pass or go on that one?".

P1 acts. The target is on N, which every attack can reach unless its number says otherwise.
"""

from collections.abc import Callable

from attrs import frozen

from rulespec.book.lookup import Pair, Trial
from rulespec.core.language import N_, _


@frozen
class Piece:
    name: str
    card: str = ""
    """As a move spells it, if it is a wall or a camp."""


WALL = Piece(N_("a straight wall with no watchtower"), "straight:mason/-")
ANGLE = Piece(N_("an angle wall with no watchtower"), "angle")
WATCHTOWER = Piece(N_("a straight wall with a watchtower"), "protected-straight")
BUILDER_CAMP = Piece(N_("a builder camp"), "builder-camp")
HELPING_CAMP = Piece(N_("a helping camp"), "helping-camp")
ARMY = Piece(N_("an Army"))
DUNGEON = Piece(N_("the dungeon"))
NOTHING = Piece(N_("an empty location"))
RAM = Piece(N_("a card's ram"))
SIEGE = Piece(N_("a card's siege tower"))
TREBUCHET = Piece("")
TREBUCHETS = {
    Piece(N_("a card's trebuchet 1 (not the power)")): 1,
    Piece(N_("a card's trebuchet 2 (not the power)")): 2,
    Piece(N_("a card's trebuchet 3 (not the power)")): 3,
}
RAM_POWER = Piece(N_("the ram's power"))
TREBUCHET_POWER = Piece(N_("the trebuchet's power"))
CAMP = Piece("camp")

_WORDS = {
    WALL: ("wall", "wall straight", "straight", "wall normal", "wall blank"),
    ANGLE: ("wall angle",),
    WATCHTOWER: ("watchtower", "watchtower wall", "watchtower wall protect"),
    CAMP: ("camp",),
    BUILDER_CAMP: ("camp builder",),
    HELPING_CAMP: ("camp helping",),
    ARMY: ("army",),
    DUNGEON: ("dungeon",),
    NOTHING: ("empty space",),
    RAM: ("ram", "ram symbol"),
    SIEGE: ("siege", "siege symbol"),
    TREBUCHET: ("trebuchet", "trebuchet symbol", "trebuchet normal"),
    **{each: (f"trebuchet {n}",) for each, n in zip(TREBUCHETS, ("one", "two", "three"))},
    RAM_POWER: ("ram power",),
    TREBUCHET_POWER: ("trebuchet power",),
}
_PIECES = {frozenset(each.split()): piece for piece, names in _WORDS.items() for each in names}

_WALLS = (WALL, ANGLE, WATCHTOWER)
_CARDS = (*_WALLS, BUILDER_CAMP, HELPING_CAMP)
_ATTACKS = (RAM, SIEGE, TREBUCHET, *TREBUCHETS, RAM_POWER, TREBUCHET_POWER)
_TREBUCHET_CARDS = ("straight:trebuchet1/-", "angle:trebuchet2/siege", "straight:-/trebuchet3")
_COMBINATIONS = {
    RAM_POWER: ("ram", "straight:-/ram", "angle:ram/mason"),
    TREBUCHET_POWER: ("trebuchet", "straight:-/trebuchet3", "angle:trebuchet2/siege"),
}


def trial(pair: Pair) -> Trial | None:
    piece, target = _PIECES.get(pair.piece), _PIECES.get(pair.target)
    if piece is None or target is None:
        return None
    target = BUILDER_CAMP if target == CAMP else target
    if piece in _ATTACKS:
        return _attack(piece, pair, target)
    if piece == ARMY and not pair.same_owner:
        return _entry(target) if pair.relation == "put" else _march(pair, target)
    if piece in (*_WALLS, CAMP, HELPING_CAMP) and pair.relation in ("put", "go"):
        # A wall meets only the enemy's Armies, and only its owner's cards.
        is_possible = pair.same_owner in (None, target != ARMY)
        return _building(piece, target) if is_possible else None
    return None


def _placing(seat: str, target: Piece, at: str) -> str:
    """The turn in which a seat puts one of its cards in its fort."""
    if target == HELPING_CAMP:
        return f"{seat} use straight:drawbridge/- drawbridge {at}"
    return f"{seat} build {target.card} {at}" if target in _WALLS else f"{seat} pass"


def _camps(target: Piece, seat: str, at: str, players: int = 2) -> str:
    seats = ("P1", "P2", "P3")[:players]
    return "".join(
        f"{each} camp {at if target == BUILDER_CAMP and each == seat else 'SW'}; " for each in seats
    )


def _told(sentence: str, piece: Piece, target: Piece, **more: str) -> Callable[[], str]:
    return lambda: _(sentence, piece=_(piece.name), target=_(target.name), **more)


def _attack(piece: Piece, pair: Pair, target: Piece) -> Trial | None:
    if pair.relation in ("put", "go") or target not in (*_CARDS, ARMY, DUNGEON, NOTHING):
        return None
    if target == DUNGEON and pair.relation in ("destroy", "pass"):
        return None  # It loses a card or two, which is neither yes nor no.
    if pair.relation == "pass" and target != WATCHTOWER:
        return None
    if piece == SIEGE and target != DUNGEON:
        return None if pair.same_owner else _siege_of(target, pair)
    if piece == TREBUCHET:
        piece = [*TREBUCHETS][target == DUNGEON]
    # A trebuchet is tried on the line that it shows.
    line = TREBUCHETS.get(piece, 1) - 1
    at = ("NE", "", "SE")[line] if target == ANGLE else ("N", "E", "S")[line]
    is_power = piece in _COMBINATIONS
    if not at or (pair.same_owner and (is_power or target == ARMY)):
        return None
    owner = "P1" if pair.same_owner else "P2"
    aim = f"{owner} {'dungeon' if target == DUNGEON else at}"
    if target == ARMY:
        if is_power or line:
            return None
        script = f"{_camps(target, owner, at, 3)}P1 pass; P2 pass; P3 invade P2 N east; "
    elif is_power:
        return _power(piece, target, aim, at)
    else:
        turn = _placing(owner, target, at)
        script = _camps(target, owner, at)
        script += f"{turn}; P2 pass; " if pair.same_owner else f"P1 pass; {turn}; "
    if piece == SIEGE:
        move, rules = f"straight:siege/- siege {owner}", "siege"
    elif piece == RAM:
        move, rules = f"straight:ram/- ram {aim}", "ram"
    else:
        move = f"{_TREBUCHET_CARDS[line]} trebuchet{line + 1} {aim}"
        rules = "trebuchet-dungeon" if target == DUNGEON else "trebuchet"
    return Trial(
        _aiming(piece, target, owner, at),
        f"{script}P1 use {move}",
        "army-is-no-target" if target == ARMY else rules,
        {f"{owner} {at}": "no card"} if target in _CARDS else {},
        players=2 + (target == ARMY),
    )


def _aiming(piece: Piece, target: Piece, owner: str, at: str) -> Callable[[], str]:
    if target == DUNGEON:
        sentence = N_("P1 aims {piece} at {owner}'s dungeon, which still has cards.")
    else:
        sentence = N_("P1 aims {piece} at {target}, on {at} of {owner}'s fort.")
    return _told(sentence, piece, target, owner=owner, at=at)


def _power(piece: Piece, target: Piece, aim: str, at: str) -> Trial:
    """P2's builder camp is within reach, or else the power would lapse for want of a use."""
    effect, first, second = _COMBINATIONS[piece]
    camps = f"P1 camp S; P2 camp {at if target == BUILDER_CAMP else 'NW'}; "
    turns = f"P1 build {first} N; {_placing('P2', target, at)}; P1 build {second} NE; "
    rule = "trebuchet-power-beats-watchtower" if target == WATCHTOWER else "trebuchet-power"
    return Trial(
        _aiming(piece, target, "P2", at),
        f"{camps}{turns}P1 power {effect} {aim}",
        "other-powers" if piece == RAM_POWER else rule,
        {f"P2 {at}": "no card"} if target in _CARDS else {},
    )


def _siege_of(target: Piece, pair: Pair) -> Trial | None:
    """No move aims a siege tower at a location, so this looks at what becomes of the card."""
    if target not in _CARDS or pair.relation == "use":
        return None
    at = "NE" if target == ANGLE else "N"
    sentence = N_("P2 has {target} on {at}, and P1 uses {piece} against P2.")
    return Trial(
        _told(sentence, SIEGE, target, at=at),
        f"{_camps(target, 'P2', at)}P1 pass; {_placing('P2', target, at)}; "
        "P1 use straight:siege/- siege P2",
        "siege",
        {} if pair.relation == "pass" else {f"P2 {at}": "no card"},
    )


def _entry(target: Piece) -> Trial | None:
    if target not in (*_CARDS, NOTHING):
        return None  # An Army that is played on another may be meant to repel it.
    at = "NW" if target == ANGLE else "N"
    sentence = N_("P1 invades, putting an Army on {target}, on {at} of P2's fort.")
    return Trial(
        _told(sentence, ARMY, target, at=at),
        f"{_camps(target, 'P2', at)}P1 pass; {_placing('P2', target, at)}; P1 invade P2 {at} east",
        "army-enters-empty",
    )


def _march(pair: Pair, target: Piece) -> Trial | None:
    # An Army cannot enter on a wall but marches onto one, so "go on" has no one answer.
    if pair.relation in ("go", "use") and target != WATCHTOWER:
        return None
    start, at = ("N", "NE") if target == ANGLE else ("NW", "N")
    if target in _CARDS:
        turns, players = _placing("P2", target, at), 2
    elif target == ARMY and pair.relation == "pass":
        turns, players = "P2 pass; P3 invade P2 N east", 3
    else:
        return None
    sentence = N_("P1's Army stands in P2's fort, facing {target} on {at}, and P1's turn begins.")
    return Trial(
        _told(sentence, ARMY, target, at=at),
        f"{_camps(target, 'P2', at, players)}P1 invade P2 {start} east; {turns}",
        "watchtower-stops-army army-blocks-army march",
        {"P1 armies": f"P2 {at} east"},
        players,
    )


def _building(piece: Piece, target: Piece) -> Trial | None:
    if target not in (*_CARDS, ARMY, NOTHING):
        return None
    if piece in _WALLS and target in _WALLS and (piece == ANGLE) != (target == ANGLE):
        return None  # "A wall" may be of either shape.
    at = "NE" if ANGLE in (piece, target) else "N"
    way = "south" if at == "NE" else "east"
    second = f"P2 invade P1 {at} {way}" if target == ARMY else "P2 pass"
    script = f"{_camps(target, 'P1', at)}{_placing('P1', target, at)}; {second}; "
    if piece in _WALLS:
        # A deck has only one of each wall with a symbol.
        card = "straight:-/mason" if piece == WALL else piece.card
        sentence = N_("P1 builds {piece} on {target}, on {at} of P1's fort. The arrows allow it.")
        move, rule = f"P1 build {card} {at}", "build"
    else:
        sentence = N_("P1 uses a drawbridge to put a camp on {target}, on {at} of P1's fort.")
        move, rule = f"P1 use straight:-/drawbridge drawbridge {at}", "drawbridge-location"
    return Trial(_told(sentence, piece, target, at=at), script + move, rule)
