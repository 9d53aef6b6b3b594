"""Hand-built nonsense gets an error that names the cause."""

import re

import pytest
from attrs import evolve

from rulespec import IllegalMove, InvalidInput, defifoo, forfort
from rulespec.defifoo import Card, Forfeit, Place, Space
from rulespec.forfort import ARMY, Build, Camp, Heading, Invade, Location, Power, Trebuchet, Use

both_games = pytest.mark.parametrize("game", [defifoo, forfort], ids=["defifoo", "forfort"])
STRAW_A1, CAMP_N = Place(0, Card.STRAW, Space.A1), Camp(0, Location.N)


def says(text):
    return pytest.raises(InvalidInput, match=re.escape(text))


@pytest.mark.parametrize(
    ("game", "move", "cause"),
    [
        (defifoo, CAMP_N, "not a forfort.Camp"),
        (defifoo, "P1 straw A1", "not 'P1 straw A1'"),
        (defifoo, None, "not None"),
        (defifoo, Place, "move must be a defifoo.Place or a defifoo.Forfeit"),
        (defifoo, Place("P1", Card.STRAW, Space.A1), "move.seat must be a whole number"),
        (defifoo, Place(False, Card.STRAW, Space.A1), "move.seat must be a whole number"),
        (defifoo, Place(0.0, Card.STRAW, Space.A1), "move.seat must be a whole number"),
        (defifoo, Place(0, 0, Space.A1), "move.card must be a defifoo.Card"),
        (defifoo, Place(0, Card.STRAW, -1), "move.space must be a defifoo.Space"),
        (defifoo, Place(0, Card.STRAW, Location.N), "move.space must be a defifoo.Space"),
        (defifoo, Forfeit(0, ["straw"]), "move.card must be a defifoo.Card"),
        (forfort, STRAW_A1, "not a defifoo.Place"),
        (forfort, forfort.Siege(1), "not a forfort.Siege"),
        (forfort, Camp(0, 0), "move.location must be a forfort.Location"),
        (forfort, Camp(0, forfort.DUNGEON), "move.location must be a forfort.Location"),
        (forfort, Camp(0, Heading.NORTH), "move.location must be a forfort.Location"),
        (forfort, Build(0, "angle", Location.NE), "move.card must be a forfort.Card"),
        (forfort, Build(0, forfort.Card(1), Location.NE), "move.card.kind must be a forfort.Kind"),
        (forfort, Invade(0, None, Location.N, Heading.EAST), "move.enemy must be a whole number"),
        (forfort, Use(0, ARMY, Trebuchet(0, 1, Location.N)), "move.aim.number must be 1 to 3"),
        (forfort, Use(0, ARMY, Trebuchet(4, 1, Location.N)), "move.aim.number must be 1 to 3"),
        (forfort, Power(0, Trebuchet(1, 1, Location.N)), "not a forfort.Trebuchet"),
    ],
)
def test_what_is_not_a_move(game, move, cause):
    state = game.new_game(seed=1)
    # Some of these equal a real move, so no memory of that one may let them through.
    game.is_legal(state, STRAW_A1 if game is defifoo else CAMP_N)
    game.legal_moves(state)
    for call in (game.apply, game.is_legal, game.broken_rules):
        with says(cause):
            call(state, move)


@pytest.mark.parametrize("seat", [-1, -2, 2, 9, 10**30])
def test_a_move_by_nobody_breaks_a_rule(seat):
    for game, rule in ((defifoo, "defifoo.seats"), (forfort, "forfort.your-turn")):
        state = game.new_game(2, seed=1)
        with pytest.raises(IllegalMove) as refusal:
            game.apply(state, evolve(game.legal_moves(state)[0], seat=seat))
        assert refusal.value.rule == rule


@both_games
@pytest.mark.parametrize("seat", [-1, 2, 9, "P1", 1.0, [0]])
def test_what_is_not_a_seat(game, seat):
    for call in (game.view, game.legal_moves):
        with says("the seats are 0 to 1"):
            call(game.new_game(2, seed=1), seat)


@both_games
def test_what_is_not_a_state(game):
    other = forfort if game is defifoo else defifoo
    state = game.new_game(seed=1)
    move = game.legal_moves(state)[0]
    for wrong in (None, other.new_game(seed=1), game.new_setup(seed=1), game.view(state, 0)):
        for call, *arguments in (
            (game.to_move,),
            (game.legal_moves,),
            (game.legal_moves, 0),
            (game.outcome,),
            (game.check_state,),
            (game.describe,),
            (game.view, 0),
            (game.apply, move),
            (game.is_legal, move),
        ):
            if type(wrong) is game.View and call in (game.legal_moves, game.describe):
                continue
            with says(f"state must be a {game.__name__.removeprefix('rulespec.')}.State"):
                call(wrong, *arguments)


@both_games
def test_what_is_not_a_new_game(game):
    other = forfort if game is defifoo else defifoo
    deck = game.new_setup(seed=1).shuffles[0]
    for arguments, cause in (
        ({"players": 9}, "the game is for 2 to"),
        ({"players": "2"}, "players must be a whole number"),
        ({"seed": "one"}, "seed must be a whole number"),
        ({"seed": -1}, "seed must be a whole number from 0 up"),
        ({"seed": 1, "shuffles": [deck] * 2}, "a seed or shuffles, not both"),
        ({"players": 3, "shuffles": [deck] * 2}, "3 players need 3 shuffles"),
        ({"shuffles": [deck]}, "the game is for 2 to"),
        ({"shuffles": [deck, deck[1:]]}, "deck"),
        ({"shuffles": [deck, deck[:1] * len(deck)]}, "deck"),
        ({"shuffles": [deck, 5]}, "a shuffle must be a list or a tuple"),
        ({"seed": 1, "options": other.Options()}, "options must be"),
        ({"seed": 1, "options": game.Options("often")}, "not 'often'"),
    ):
        with says(cause):
            game.new_game(**arguments)
    with pytest.raises(InvalidInput, match=r"(?i)card"):
        game.new_game(shuffles=other.new_setup(seed=1).shuffles)


@both_games
def test_a_tampered_state_is_refused_with_the_place_and_the_reason(game):
    state = game.new_game(seed=1)
    first, second = state.players
    for player in (evolve(second, hand=second.hand[1:]), evolve(second, hand=list(second.hand))):
        with pytest.raises(
            InvalidInput, match=r"^state\S* (breaks the invariant: \w|must be a tuple)"
        ):
            game.check_state(evolve(state, players=(first, player)))
