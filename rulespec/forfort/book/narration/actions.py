"""What a player chose to do: an action or a power."""

from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, joined, said
from rulespec.core.language import N_, _, ngettext
from rulespec.core.words import seat_name
from rulespec.forfort.book.names import (
    effect_name,
    symbol_name,
)
from rulespec.forfort.book.narration.findings import past_a_watchtower
from rulespec.forfort.book.narration.phrases import (
    all_named,
    going_out,
    lost,
    mover,
    named,
)
from rulespec.forfort.cards import ANGLES
from rulespec.forfort.geometry import Heading, clockwise
from rulespec.forfort.model import Player, active
from rulespec.forfort.rules import armies, attacks, building, legality, powers, repairs, symbols

Told = Iterator[Sentence | Call]

_FACING = {
    Heading.NORTH: N_("facing north"),
    Heading.EAST: N_("facing east"),
    Heading.SOUTH: N_("facing south"),
    Heading.WEST: N_("facing west"),
}
_MEETINGS = {
    -1: (
        N_("The {effect} on its left end meets the one on {location}, which triggers that power."),
        N_(
            "The {effect} on its left end meets the one on {location}, which triggers that power "
            "{count} times."
        ),
    ),
    1: (
        N_("The {effect} on its right end meets the one on {location}, which triggers that power."),
        N_(
            "The {effect} on its right end meets the one on {location}, which triggers that power "
            "{count} times."
        ),
    ),
}
"""By the side of the wall: a power that is triggered once, and one that is triggered more often."""


def _judged(call: Call) -> Told:
    for check in call.runs_of(building.follows_arrows):
        if check.result and check["location"] not in building.arrows_of(active(check["state"])):
            text = _(
                "No arrow points to {location}, but a camp waives the arrows there.",
                location=check["location"],
            )
            yield said(text, "forfort.camp-waives-arrows", "forfort.camp-waiver-reach")
    yield from filter(None, map(past_a_watchtower, call.runs_of(powers.against_trebuchet_power)))


def _build(call: Call) -> Told:
    move = call["move"]
    fields = {"seat": mover(call), "wall": named(move.card), "location": move.location}
    if stack := active(call["state"]).fort[move.location]:
        text = _(
            "{seat} builds {wall} on {location}, covering {old}.", old=named(stack[0]), **fields
        )
    else:
        text = _("{seat} builds {wall} on {location}.", **fields)
    yield said(text, "forfort.build")
    yield from _combinations(call, chained=False)


def _combinations(call: Call, chained: bool) -> Told:
    triggers = iter(call.runs_of(building.trigger))
    for ends in call.runs_of(building.combinations):
        double = None not in ends.result
        for effect, side in zip(ends.result, (-1, 1)):
            if effect is not None:
                trigger = next(triggers)
                times = trigger.result.waiting[effect] - trigger["state"].waiting[effect]
                yield said(
                    _(
                        _MEETINGS[side][times > 1],
                        effect=effect_name(effect),
                        location=clockwise(ends["location"], side),
                        count=times,
                    ),
                    "forfort.combination",
                    "forfort.wall-ends",
                    double and ends["wall"].kind in ANGLES and "forfort.double-power",
                    (chained or (double and ends["wall"].kind not in ANGLES))
                    and "forfort.chained-powers",
                    times > 1 and "forfort.power-times",
                )


def _invade(call: Call) -> Told:
    move = call["move"]
    text = _(
        "{seat}'s Army enters on {location} of {enemy}'s fort, {facing}. It does not step yet.",
        seat=mover(call),
        location=move.location,
        enemy=seat_name(move.enemy),
        facing=_(_FACING[move.heading]),
    )
    yield said(text, "forfort.invade", "forfort.army-waits-a-turn")


def _repel(call: Call) -> Told:
    before, after = call["state"].players, call.result.players
    owner = next(seat for seat, each in enumerate(before) if each.armies != after[seat].armies)
    text = _(
        "{seat} spends an Army to repel {enemy}'s Army on {location}. Both are discarded.",
        seat=mover(call),
        enemy=seat_name(owner),
        location=call["move"].location,
    )
    yield said(text, "forfort.repel")


def _discard(call: Call) -> Told:
    text = _("{seat} discards {card}.", seat=mover(call), card=named(call["move"].card))
    yield said(text, "forfort.discard")


def _use(call: Call) -> Told:
    card, symbol = named(call["move"].card), symbol_name(symbols.symbol_for(call["move"].aim))
    text = _("{seat} spends {card} for its {symbol}.", seat=mover(call), card=card, symbol=symbol)
    yield said(text, "forfort.use")
    yield from call.calls


def _play_power(call: Call) -> Told:
    effect = effect_name(powers.effect_for(call["move"].aim))
    own = call.runs_of(powers.fire_trebuchet_power)
    rule = "forfort.trebuchet-power" if own else "forfort.other-powers"
    yield said(_("{seat} plays the {effect}'s power.", seat=mover(call), effect=effect), rule)
    yield from call.calls


def _attack(call: Call) -> Told:
    enemy, rule = call["aim"].enemy, call.rules[0].id
    fields = {"enemy": seat_name(enemy), "cards": all_named(lost(call, enemy))}
    for hit in call.runs_of(attacks.hit):
        fields["location"] = hit["location"]
        if left := hit.result.players[enemy].fort[hit["location"]]:
            text = _(
                "It hits {location} of {enemy}'s fort and destroys {cards}, uncovering {card}.",
                card=named(left[0]),
                **fields,
            )
        else:
            text = _("It hits {location} of {enemy}'s fort and destroys {cards}.", **fields)
        yield said(text, rule, "forfort.hit")
    for _battering in call.runs_of(attacks.batter_dungeon):
        text = _("It destroys the top card of {enemy}'s dungeon: {cards}.", **fields)
        yield said(text, rule, "forfort.trebuchet-dungeon")
        yield from _dungeon_left(enemy, call.result.players[enemy])


def _besiege(call: Call) -> Told:
    enemy, force = call["aim"].enemy, call.runs_of(attacks.batter_dungeon)[0]["cards"]
    cards = lost(call, enemy)
    short = len(cards) < force
    fields = {
        "seat": mover(call),
        "armies": ngettext("{count} Army", "{count} Armies", force - 1),
        "enemy": seat_name(enemy),
        "amount": ngettext("{count} card", "{count} cards", force),
        "held": len(cards),
        "cards": all_named(cards),
    }
    if short:  # An enemy has a card, so a siege can only be too strong with an Army's help.
        text = _(
            "With {armies} of {seat}'s in that fort, {enemy}'s dungeon would lose {amount}, but "
            "it has only {held}: {cards}.",
            **fields,
        )
    elif force > 1:
        text = _(
            "With {armies} of {seat}'s in that fort, {enemy}'s dungeon loses {amount}: {cards}.",
            **fields,
        )
    else:
        text = _("{enemy}'s dungeon loses {amount}: {cards}.", **fields)
    yield said(text, "forfort.siege", short and "forfort.siege-excess")
    yield from _dungeon_left(enemy, call.result.players[enemy])


def _dungeon_left(seat: int, after: Player) -> Told:
    if arrows := building.arrows_of(after):
        text = _(
            "{seat}'s arrows now point to {locations}.",
            seat=seat_name(seat),
            locations=joined(arrows),
        )
        yield said(text, "forfort.arrows-on-dungeon")
    yield from going_out(seat, after)


def _mason(call: Call) -> Told:
    aim = call["aim"]
    fields = {"wall": named(aim.card), "location": aim.location}
    if stack := active(call["state"]).fort[aim.location]:
        text = _(
            "The mason brings {wall} back from the discards to {location}, covering {old}.",
            old=named(stack[0]),
            **fields,
        )
    else:
        text = _("The mason brings {wall} back from the discards to {location}.", **fields)
    yield said(text, "forfort.mason")
    yield from _combinations(call, chained=True)


def _drawbridge(call: Call) -> Told:
    text = _(
        "A helping camp goes on {location}, which leaves {count} in reserve.",
        location=call["aim"].location,
        count=active(call.result).reserve,
    )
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
