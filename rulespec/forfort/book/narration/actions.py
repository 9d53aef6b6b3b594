"""What a player chose to do: an action or a power."""

from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, joined, number_of, said
from rulespec.core.words import seat_name
from rulespec.forfort.book.narration.findings import past_a_watchtower
from rulespec.forfort.book.narration.phrases import (
    all_named,
    effect_name,
    going_out,
    lost,
    mover,
    named,
)
from rulespec.forfort.cards import ANGLES
from rulespec.forfort.geometry import Location, clockwise
from rulespec.forfort.model import Player, active
from rulespec.forfort.rules import armies, attacks, building, legality, powers, repairs, symbols

Told = Iterator[Sentence | Call]


def _judged(call: Call) -> Told:
    for check in call.runs_of(building.follows_arrows):
        if check.result and check["location"] not in building.arrows_of(active(check["state"])):
            text = f"No arrow points to {check['location']}, but a camp waives the arrows there."
            yield said(text, "forfort.camp-waives-arrows", "forfort.camp-waiver-reach")
    yield from filter(None, map(past_a_watchtower, call.runs_of(powers.against_trebuchet_power)))


def _covering(call: Call, location: Location) -> str:
    stack = active(call["state"]).fort[location]
    return f", covering {named(stack[0])}" if stack else ""


def _build(call: Call) -> Told:
    move = call["move"]
    where = f"{move.location}{_covering(call, move.location)}"
    yield said(f"{mover(call)} builds {named(move.card)} on {where}.", "forfort.build")
    yield from _combinations(call, chained=False)


def _combinations(call: Call, chained: bool) -> Told:
    triggers = iter(call.runs_of(building.trigger))
    for ends in call.runs_of(building.combinations):
        double = None not in ends.result
        for effect, end, side in zip(ends.result, ("left", "right"), (-1, 1)):
            if effect is not None:
                trigger = next(triggers)
                times = trigger.result.waiting[effect] - trigger["state"].waiting[effect]
                yield said(
                    f"The {effect_name(effect)} on its {end} end meets the one on "
                    f"{clockwise(ends['location'], side)}, which triggers that power"
                    + (f" {times} times." if times > 1 else "."),
                    "forfort.combination",
                    "forfort.wall-ends",
                    double and ends["wall"].kind in ANGLES and "forfort.double-power",
                    (chained or (double and ends["wall"].kind not in ANGLES))
                    and "forfort.chained-powers",
                    times > 1 and "forfort.power-times",
                )


def _invade(call: Call) -> Told:
    move = call["move"]
    where = f"{move.location} of {seat_name(move.enemy)}'s fort"
    text = f"{mover(call)}'s Army enters on {where}, facing {move.heading}. It does not step yet."
    yield said(text, "forfort.invade", "forfort.army-waits-a-turn")


def _repel(call: Call) -> Told:
    before, after = call["state"].players, call.result.players
    owner = next(seat for seat, each in enumerate(before) if each.armies != after[seat].armies)
    invader = f"{seat_name(owner)}'s Army on {call['move'].location}"
    yield said(
        f"{mover(call)} spends an Army to repel {invader}. Both are discarded.", "forfort.repel"
    )


def _discard(call: Call) -> Told:
    yield said(f"{mover(call)} discards {named(call['move'].card)}.", "forfort.discard")


def _use(call: Call) -> Told:
    move = call["move"]
    symbol = str(symbols.symbol_for(move.aim))
    symbol = symbol.replace("siege", "siege tower").replace("trebuchet", "trebuchet ")
    yield said(f"{mover(call)} spends {named(move.card)} for its {symbol}.", "forfort.use")
    yield from call.calls


def _play_power(call: Call) -> Told:
    effect = effect_name(powers.effect_for(call["move"].aim))
    own = call.runs_of(powers.fire_trebuchet_power)
    rule = "forfort.trebuchet-power" if own else "forfort.other-powers"
    yield said(f"{mover(call)} plays the {effect}'s power.", rule)
    yield from call.calls


def _attack(call: Call) -> Told:
    enemy, rule = call["aim"].enemy, call.rules[0].id
    name, cards = seat_name(enemy), all_named(lost(call, enemy))
    for hit in call.runs_of(attacks.hit):
        left = hit.result.players[enemy].fort[hit["location"]]
        uncovering = f", uncovering {named(left[0])}" if left else ""
        text = f"It hits {hit['location']} of {name}'s fort and destroys {cards}{uncovering}."
        yield said(text, rule, "forfort.hit")
    for _ in call.runs_of(attacks.batter_dungeon):
        text = f"It destroys the top card of {name}'s dungeon: {cards}."
        yield said(text, rule, "forfort.trebuchet-dungeon")
        yield from _dungeon_left(enemy, call.result.players[enemy])


def _besiege(call: Call) -> Told:
    enemy, force = call["aim"].enemy, call.runs_of(attacks.batter_dungeon)[0]["cards"]
    name, cards = seat_name(enemy), lost(call, enemy)
    helped = f"with {number_of(force - 1, 'Army', 'Armies')} of {mover(call)}'s in that fort, "
    short = len(cards) < force
    amount = number_of(force, "card") + (f", but it has only {len(cards)}" if short else "")
    text = f"{name}'s dungeon {'would lose' if short else 'loses'} {amount}: {all_named(cards)}."
    yield said(helped * (force > 1) + text, "forfort.siege", short and "forfort.siege-excess")
    yield from _dungeon_left(enemy, call.result.players[enemy])


def _dungeon_left(seat: int, after: Player) -> Told:
    if arrows := building.arrows_of(after):
        text = f"{seat_name(seat)}'s arrows now point to {joined(arrows)}."
        yield said(text, "forfort.arrows-on-dungeon")
    yield from going_out(seat, after)


def _mason(call: Call) -> Told:
    aim = call["aim"]
    where = f"{aim.location}{_covering(call, aim.location)}"
    yield said(
        f"The mason brings {named(aim.card)} back from the discards to {where}.", "forfort.mason"
    )
    yield from _combinations(call, chained=True)


def _drawbridge(call: Call) -> Told:
    left = active(call.result).reserve
    text = f"A helping camp goes on {call['aim'].location}, which leaves {left} in reserve."
    yield said(text, "forfort.drawbridge")


EVENTS: dict[Function, Teller] = {
    legality.objections: _judged,
    building.build: _build,
    armies.invade: _invade,
    armies.repel: _repel,
    symbols.discard: _discard,
    symbols.use: _use,
    powers.play_power: _play_power,
    powers.fire_trebuchet_power: _attack,
    attacks.fire_trebuchet: _attack,
    attacks.swing_ram: _attack,
    attacks.besiege: _besiege,
    repairs.call_mason: _mason,
    repairs.lower_drawbridge: _drawbridge,
}
