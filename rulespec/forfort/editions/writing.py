"""An edition as a commented file to fill in, and as a summary to check against the box."""

import json
from collections import Counter
from textwrap import wrap

from rulespec.forfort.cards import EFFECTS, Card, Effect, Kind, Symbol, effect_of
from rulespec.forfort.editions.checking import in_box_order
from rulespec.forfort.editions.reading import FORMAT, REACHING
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION, notice
from rulespec.forfort.geometry import Arrows
from rulespec.forfort.model import LARGEST_DECK, MOST_ARMIES, MOST_TIMES, SMALLEST_DECK, Edition
from rulespec.forfort.notation.moves import shared_back
from rulespec.forfort.rules.setup import faces

_FILE = """\
# A Forfort edition: the cards and the powers board in your box.
{notice}#
# Take one player's cards, put the camps aside, and work through the four steps.
# Then check this file with   rulespec edition FILE
# and play with it:           rulespec simulate forfort --edition FILE

format = {format}
game = "forfort"

# 1. Give your edition a name. Records of its games will say "edition: NAME".
name = {name}

# 2. Lay a card face down, any way round, and name the locations that its arrows point to.
#
#        NW   N   NE
#        W   card  E
#        SW   S   SE
#
#    If the backs are not all alike, see the end of step 3.
{arrows}

# 3. Count the cards: {fewest} to {most} in all, at most {armies} of them Armies.
#
#    Write a plain wall as "SHAPE", and one with symbols as "SHAPE:LEFT/RIGHT". Left and right
#    are as seen from the dungeon, and - is an end with no symbol.
#      shapes   straight, angle, and with a watchtower protected-straight, protected-angle
#      symbols  {symbols}
#
#    Where cards have backs of their own, write one back for each copy instead of a count:
#      "army" = ["N E", "N E", "S SW W"]
[cards]
{cards}

# 4. Copy the powers board. Each power is its symbol's effect, 1 to {times} times.
#    The trebuchet's and the ram's also name the lines they reach: 1 is NW N NE, 2 is W E,
#    3 is SW S SE. The trebuchet's power overcomes a watchtower, and no other does.
#    A power that does anything else cannot be written here.
[powers]
{powers}
"""


def write_edition(edition: Edition | None = None) -> str:
    """An edition's file or, without one, a template that starts from the stand-in's data."""
    name = "my box" if edition is None else edition.name
    edition = edition or STAND_IN_EDITION
    back = shared_back(edition)
    cards = [
        f'"{card}" = {len(backs) if back else json.dumps([_spelled(each) for each in backs])}'
        for card, backs in _backs(edition).items()
    ]
    return _FILE.format(
        notice="".join(f"# {line}\n" for line in wrap(notice(edition) or "", 90)),
        format=FORMAT,
        name=json.dumps(name, ensure_ascii=False),
        arrows=f'arrows = "{_spelled(back)}"' if back else '# arrows = "N E"',
        fewest=SMALLEST_DECK,
        most=LARGEST_DECK,
        armies=MOST_ARMIES,
        symbols=", ".join(str(symbol) for symbol in Symbol if symbol != Symbol.BLANK),
        cards="\n".join(cards),
        times=MOST_TIMES,
        powers="\n".join(f"{effect} = {{ {_power(edition, effect)} }}" for effect in EFFECTS),
    )


def describe_edition(edition: Edition) -> str:
    """The totals that an owner can check against the box."""
    cards = faces(edition.deck)
    kinds = Counter(card.kind for card in cards)
    effects = Counter(effect_of(symbol) for card in cards for symbol in (card.left, card.right))
    back = shared_back(edition)
    lines = [
        f"Forfort, edition {edition.name!r}",
        f"{len(cards)} cards: {', '.join(f'{kinds[k]} {k}' for k in Kind if kinds[k])}",
        f"Symbols: {', '.join(f'{effects[effect]} {effect}' for effect in EFFECTS)}",
        f"Arrows: {f'{_spelled(back)} on every back' if back else 'they differ between cards'}",
        *(f"Power of the {effect}: {_power(edition, effect)}" for effect in EFFECTS),
    ]
    return "\n".join(filter(None, [*lines, notice(edition)]))


def _backs(edition: Edition) -> dict[Card, list[Arrows]]:
    backs: dict[Card, list[Arrows]] = {}
    for each in in_box_order(edition.deck):
        backs.setdefault(each.card, []).append(each.arrows)
    return backs


def _spelled(arrows: Arrows) -> str:
    return " ".join(map(str, arrows))


def _power(edition: Edition, effect: Effect) -> str:
    board = edition.powers
    lines = dict(zip(REACHING, (board.trebuchet_lines, board.ram_lines))).get(effect)
    return f"times = {board.times[effect]}" + (f", lines = {list(lines)}" if lines else "")
