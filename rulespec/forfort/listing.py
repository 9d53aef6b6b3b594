"""Listing legal moves quickly: ready-made candidates, put to the rule functions.

No rule is written here. This module knows only how `objections` divides up, so that a question
shared by many moves is asked once. tests/speed checks that the two agree.
"""

from rulespec.forfort.candidates import camps, plays_for, power_aims
from rulespec.forfort.cards import EFFECTS
from rulespec.forfort.model import State, active
from rulespec.forfort.moves import Move, Power
from rulespec.forfort.rules.fort import is_enemy
from rulespec.forfort.rules.legality import (
    camps_are_placed,
    holds,
    is_placing_camps,
    is_running,
    is_their_turn,
    no_power_waits,
    objections,
)
from rulespec.forfort.rules.repairs import is_in_discards
from rulespec.forfort.shortcuts import Candidate, passing


def moves_of(state: State, seat: int) -> list[Move]:
    """Camps by location, actions by card in hand, powers by effect."""
    if not (is_running(state) and is_their_turn(state, seat)):
        return []
    seat = int(seat)  # A hand-built state's True equals 1, and must not get into the tables.
    enemies: tuple[int, ...] = ()
    for each in range(len(state.players)):
        if is_enemy(state, each):
            enemies += (each,)
    moves: list[Move] = []
    if is_placing_camps(state):
        moves += [move for move in camps(seat) if not objections(state, move)]
    if camps_are_placed(state) and no_power_waits(state):
        moves += _actions(state, seat, enemies)
    if any(state.waiting):
        moves += _powers(state, seat, enemies)
    return moves


def _actions(state: State, seat: int, enemies: tuple[int, ...]) -> list[Move]:
    player = active(state)
    plays_of = plays_for(state.options, len(state.players), seat, enemies)
    candidates: list[Candidate] = []
    for card in dict.fromkeys(player.hand):
        if holds(player, card):
            plays = plays_of(card)
            candidates += plays.before_mason
            if plays.mason is not None:
                for fetched in dict.fromkeys(player.discards):
                    if is_in_discards(player, fetched):
                        candidates += plays.mason(fetched)
            candidates += plays.after_mason
    return passing(state, candidates)


def _powers(state: State, seat: int, enemies: tuple[int, ...]) -> list[Move]:
    powers = (
        Power(seat, aim)
        for effect in EFFECTS
        if state.waiting[effect]
        for aim in power_aims(state, effect, enemies)
    )
    return [move for move in powers if not objections(state, move)]
