"""Dealing again whatever a player cannot see changes nothing that the player is shown."""

import gc
from enum import Enum
from random import Random

import pytest
from attrs import evolve

from rulespec import IllegalMove, InvalidInput, Rule
from rulespec.forfort import DeckCard, Edition
from rulespec.forfort.cards import in_order
from rulespec.games import find_game
from tests.games.corpus import CASES, every_move, positions, small_position


def redeal_defifoo(player, is_mine, random):
    if is_mine:
        return evolve(player, pile=tuple(random.sample(player.pile, len(player.pile))))
    cards = [*player.hand, *player.pile, *([player.face_down.card] if player.face_down else [])]
    random.shuffle(cards)
    face_down = player.face_down and evolve(player.face_down, card=cards.pop())
    hand, pile = cards[: len(player.hand)], cards[len(player.hand) :]
    return evolve(player, hand=tuple(sorted(hand)), pile=tuple(pile), face_down=face_down)


def redeal_forfort(player, is_mine, random):
    cards = [each.card for each in player.dungeon] + ([] if is_mine else list(player.hand))
    random.shuffle(cards)
    backs = [each.arrows for each in player.dungeon]
    backs[1:] = random.sample(backs[1:], len(backs[1:]))
    hand = player.hand if is_mine else in_order(tuple(cards[len(backs) :]))
    return evolve(player, hand=hand, dungeon=tuple(map(DeckCard, cards, backs)))


def redealt(game, state, seat, random):
    """A sound position that differs only in what this seat may not know."""
    redeal = {"defifoo": redeal_defifoo, "forfort": redeal_forfort}[game.name]
    players = list(state.players)
    for other, player in enumerate(state.players):
        players[other] = redeal(player, other == seat, random)
        try:
            game.check_state(evolve(state, players=tuple(players)))
        except InvalidInput:  # The new face-down card could not have gone there.
            players[other] = player
    return evolve(state, players=tuple(players))


def answer(game, state, move):
    try:
        game.apply(state, move)
    except IllegalMove as refusal:
        return str(refusal), refusal.args, vars(refusal)
    return "accepted"


def reachable_types(value):
    """The classes of everything that following references from a value would find."""
    if isinstance(value, type | Enum | Rule | Edition):
        return set()
    return {type(value)}.union(*map(reachable_types, gc.get_referents(value)))


@pytest.mark.parametrize(("name", "situation"), CASES)
def test_a_view_its_moves_and_its_refusals_tell_no_secret(name, situation):
    game, random, changed = find_game(name), Random(0), 0
    for state in positions(name, situation, 4):
        for seat in range(len(state.players)):
            twin = redealt(game, state, seat, random)
            changed += twin != state
            assert game.view(twin, seat) == game.view(state, seat)
            assert repr(game.view(twin, seat)) == repr(game.view(state, seat))
            assert list(game.legal_moves(twin, seat)) == list(game.legal_moves(state, seat))
    # At the end of Défifoo Orange every card has been turned up.
    assert changed or (name, situation) == ("defifoo", "over")

    state = small_position(name, situation)
    seat = (*game.to_move(state), 0)[0]
    twin = redealt(game, state, seat, random)
    for move in every_move(state):
        if move.seat == seat:
            assert answer(game, twin, move) == answer(game, state, move)


@pytest.mark.parametrize(("name", "situation"), CASES)
def test_a_view_or_a_refusal_holds_no_reference_to_hidden_cards(name, situation):
    game = find_game(name)
    (state,) = positions(name, situation, 1)
    private = {type(state), type(state.players[0]), DeckCard}
    assert private & reachable_types((state,))
    for seat in range(len(state.players)):
        assert not private & reachable_types(game.view(state, seat))
    move = next(
        move for move in game.notation.expressible_moves(state) if game.broken_rules(state, move)
    )
    with pytest.raises(IllegalMove) as refusal:
        game.apply(state, move)
    assert not private & reachable_types((refusal.value.args, vars(refusal.value)))
