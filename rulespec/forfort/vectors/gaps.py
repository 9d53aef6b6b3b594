"""Why cells of Forfort's coverage table cannot be filled. A test holds each to the vectors."""

from rulespec.contract.porting import Gap

_SETUP = "players:*|editions:*|deal:*"
_CAMPS = "builder-camp:*|camp-order:*|camp-once: passes|camp-once: lets*|camps-first: refuses"
_POINTS = "points:*|out-players:*|most-points:*"
_SCORING = f"{_POINTS}|complete-fort:*|out:*|fort:*|game-over: gives False"
_VIEWS = "open-discards:*|secret-hands:*|arrows-on-dungeon:*"
_MARCH = (
    "march:*|judged-at-the-step:*|army-leaves-at-end:*|*-stops-army:*|army-blocks-army:*|"
    "march-order: *march_army*|march-order: runs"
)
_TURN_ENDS = f"{_MARCH}|march-order:*|draw:*|last-turn*|turn-order:*|powers-lapse:*"
_ACTIONS = (
    "turn:*|build:*|invade:*|repel*|use:*|discard:*|card-from-hand:*|symbol-on-card:*|"
    "army-enters-empty:*|army-heading:*|trebuchet:*|trebuchet-range:*|ram-range:*|"
    "power-is-compulsory: passes|power-is-compulsory: lets*"
)
_TRIGGERS = (
    "combination:*|matching-ends: gives [!N]*|double-power: *trigger*|wall-ends: gives*…*|"
    "wall-ends: gives 2*"
)
_POWERS = (
    "other-powers:*|trebuchet-power*|power-range:*|powers-lapse:*|power-must-wait: [pl]*|"
    "power-must-wait: gives True*|power-is-compulsory: gives False|power-is-compulsory: refuses"
)
_LOOKING_AHEAD = (
    "*: would *|target: gives*|watchtower: gives*|power-range: gives*|anyone-may-attack: gives*|"
    "dungeon-needs-cards: gives*|drawbridge-*: gives*|mason-*: gives*|wall-shape: gives*|"
    "follow-the-arrows: gives*|no-building-on-army: gives*"
)
_WINS = "win-at-once:*"

_FACING = "faces-*"
_AFTER_A_TURN = f"last-turn-begins draws-last-card skips-* *-lapses {_FACING}"
_CARRIED_OUT = (
    f"{_AFTER_A_TURN} moves-again last-move knocks-out *overkill *-army-leaves numbers-differ "
    "same-at-both-ends"
)
_WAITING = "power-waits different-powers same-power-twice"
_WITH_ARMIES = "invaded armies-* *-army-there own-army-elsewhere army-of-out army-in-out"
_WITH_OUT = "someone-out enemy-out army-of-out army-in-out"
_ON_CARDS = "on-* covered-* tall-stack"
_NO_WALL = (
    "move-Camp move-Invade move-Repel move-Discard move-Use-[TRSD]* enters-before-watchtower "
    "discards-army two-lines-nearer"
)
_ATTACKING = "enemy-out far-enemy own-army-* other-army-there knocks-out *overkill"

_OPTION = "The option's value switches this outcome off."
_OTHER_POWER = "The outcome is about another power than the one that is played."
_BY_POWER = {
    "trebuchet": "move-Power-TrebuchetPower",
    "ram": "move-Power-Ram any-Ram",
    "siege": "move-Power-Siege any-Siege knocks-out *overkill",
    "mason": "move-Power-Mason any-Mason straight angle protected two-symbol-straight builder-camp "
    "helping-camp twin-in-discards",
    "drawbridge": "move-Power-Drawbridge any-Drawbridge",
}

GAPS = (
    Gap(
        "*: refuses*|*: objects*",
        _CARRIED_OUT,
        "A refused move is not carried out, so nothing follows from it.",
    ),
    Gap(
        "*",
        "game-over after-last-turn",
        "Once the game is over it is only looked at and scored, and moves are refused for that.",
        but=f"{_SCORING}|{_VIEWS}|game-over: refuses",
    ),
    Gap(
        "*",
        "camps",
        "While camps are placed, any other move is refused for that.",
        but=f"{_SETUP}|{_CAMPS}|{_VIEWS}|game-over: [pl]*|game-over: gives True|your-turn:*",
    ),
    Gap(
        "*",
        "move-Camp",
        "Placing a camp starts no turn.",
        but=f"{_CAMPS}|camp-once:*|game-over:*|your-turn:*",
    ),
    Gap(
        f"{_SETUP}|{_CAMPS}",
        "first-turn last-turn last-turn-begins last-move last-gap fort-behind no-reserve "
        f"{_WAITING} {_WITH_ARMIES} {_WITH_OUT} on-w* on-stack covered-* tall-stack "
        "beside-stack twin-in-discards",
        "Before the first turn, no card has been played.",
    ),
    Gap(_SETUP, "seat-*", "The deal is asked for no seat."),
    Gap(
        f"{_POINTS}|game-over: refuses|game-over: gives False",
        f"first-turn last-turn {_WAITING}",
        "It only happens once the game is over.",
    ),
    Gap(_POINTS, "seat-*", "The score is asked for no seat."),
    Gap(_ACTIONS, _WAITING, "While a power waits, an action is refused for that."),
    Gap(
        f"{_TRIGGERS}|{_POWERS}|{_LOOKING_AHEAD}|{_WINS}",
        "first-turn",
        "In a player's first turn their fort has no wall to combine with.",
    ),
    Gap(
        f"{_POWERS}|{_LOOKING_AHEAD}|{_WINS}",
        _NO_WALL,
        "An action that places no wall starts no power and completes no fort.",
        but="power-is-compulsory: refuses",
    ),
    Gap(
        _WINS,
        f"move-Power-[TRSD]* any-[RSD]* {_ATTACKING} builder-camp helping-camp on-wall "
        "on-watchtower on-stack covered-* tall-stack",
        "A fort is completed by a wall on its last location without one.",
    ),
    Gap(
        _WINS,
        f"{_AFTER_A_TURN} moves-again *-army-leaves invaded",
        "A complete fort holds no Army, and ends the game before anything else happens.",
    ),
    Gap(
        f"*: refuses*|*: objects*|{_LOOKING_AHEAD}|*: lets*|power-must-wait: gives*|"
        "power-is-compulsory: gives*",
        "fort-behind",
        "No fort is completed by a move that is refused, or after which the turn goes on.",
        but="game-over: refuses",
    ),
    Gap(
        "invade:*|repel*|discard:*|army-enters-empty:*|army-heading:*|trebuchet*|ram*|siege*|"
        "hit:*|target:*|watchtower:*|lines:*|anyone-may-attack:*|dungeon-needs-cards:*|"
        "drawbridge*|mason-camp:*|power-range:*",
        "fort-behind",
        "A fort is completed by a wall on its last location without one.",
    ),
    Gap(_TURN_ENDS, "fort-behind", "A complete fort ends the game before the turn does."),
    Gap(
        f"{_MARCH}|march-order:*|last-turn:*|last-turn-timing: *turn=seat*",
        "last-turn last-move",
        "No turn follows the end of the game.",
    ),
    Gap(
        "last-turn-timing: *OVER*|turn-order: gives None",
        f"moves-again last-turn-begins skips-* {_FACING}",
        "No turn follows the end of the game.",
    ),
    Gap("last-turn: gives False", "last-turn-begins", "The last turn begins when this is true."),
    Gap("march-order: changes nothing", _FACING, "No Army marches."),
    Gap(
        f"{_MARCH}|invade:*|repel:*|repel-needs-invader: [pl]*|army-enters-empty:*|"
        "army-heading:*|no-building-on-army: refuses|no-building-on-army: gives False|"
        "mason-never-army: refuses|mason-never-army: gives False|"
        "repel-needs-invader: refuses|siege: *armies is [123]*|points: *armies is 1*",
        "no-armies",
        "It takes an Army.",
    ),
    Gap(
        "invade:*|army-enters-empty: passes|repel:*|repel-needs-invader: passes|drawbridge:*|"
        "drawbridge-location: passes|mason-camp: passes|mason: *lay*",
        _ON_CARDS,
        "The location holds no card.",
    ),
    Gap(
        "drawbridge:*|drawbridge-reserve: [pl]*|drawbridge-reserve: gives True|"
        "drawbridge-location: [pl]*",
        "no-reserve",
        "A drawbridge needs a helping camp in reserve.",
    ),
    Gap(
        "siege:*|siege-excess:*|dungeon-needs-cards: passes|*target is dungeon*",
        "enemy-out",
        "A player who is out has no dungeon to attack.",
        but="lines:*|trebuchet-range:*",
    ),
    Gap(
        "siege:*|siege-excess:*|dungeon-needs-cards: passes|dungeon-needs-cards: lets*",
        "last-turn",
        "In the last turn no enemy has a dungeon to attack.",
    ),
    Gap(
        "*target is dungeon*|dungeon-needs-cards: passes|dungeon-needs-cards: refuses|"
        "siege-excess:*",
        f"line-[13] corner ring-* two-lines-nearer {_ON_CARDS}",
        "The move is aimed at a dungeon, which is no location.",
    ),
    *(
        Gap(
            f"power-must-wait: passes, effect is {effect}|"
            f"power-must-wait: refuses, effect is {effect}",
            " ".join(kinds for other, kinds in _BY_POWER.items() if other != effect),
            _OTHER_POWER,
        )
        for effect in _BY_POWER
    ),
    Gap("turn-order: gives [23]*|*seat is [23]*", "players-2", "The table has no such seat."),
    Gap("turn-order: gives 3*|*seat is 3*", "players-3", "The table has no such seat."),
    Gap("*times is [23]*", "built-in-edition", "In the stand-in each power acts once."),
    Gap("camp-waives-arrows: *`return any*", "camp-waiver=own-location default-options", _OPTION),
    Gap("camp-waives-arrows: *shows_camp*", "camp-waiver=whole-fort", _OPTION),
    Gap("hit: *destroy_top_card*", "hit=whole-stack default-options", _OPTION),
    Gap("hit: *destroy_stack*", "hit=top-card", _OPTION),
    Gap("trebuchet-range: *<=*", "trebuchet-range=exact default-options", _OPTION),
    Gap("trebuchet-range: *==*", "trebuchet-range=up-to", _OPTION),
    Gap("out-players: *seat == state.turn*", "out-players=can-win default-options", _OPTION),
    Gap("last-turn-draw: gives True*", "last-turn-draw=drawn default-options", _OPTION),
    Gap("last-turn-draw: gives False; the option matters", "last-turn-draw=skipped", _OPTION),
)
