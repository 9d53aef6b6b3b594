"""What a seat can work out from its view alone."""

from collections import Counter
from random import Random

import pytest
from attrs import evolve

from rulespec import InvalidInput, defifoo, find_game, forfort
from rulespec.authoring import sampling
from rulespec.contract.play import varied_game
from rulespec.forfort import Card, DeckCard, Kind, Location
from tests.bots.positions import every_table, towers
from tests.games.playing import play

both_games = pytest.mark.parametrize("name", ["defifoo", "forfort"])


def check(game, state, seat, seed=0):
    view = game.view(state, seat)
    assert game.legal_moves(view, seat) == game.legal_moves(state, seat)
    sample = game.sample_state(view, seat, seed=seed)
    assert game.view(sample, seat) == view
    assert game.outcome(sample) == game.outcome(state)
    if not game.house_rules:
        game.check_state(sample)


@pytest.mark.slow
@both_games
def test_moves_and_samples_fit_at_every_table_size_and_under_every_option(name):
    game, random = find_game(name), Random(0)
    for states in every_table(game):
        for state in (*random.sample(states, 3), states[-1]):
            for seat in {*game.to_move(state)[:1], random.randrange(len(state.players))}:
                check(game, state, seat, random.getrandbits(32))


@both_games
def test_a_sample_is_seeded_and_varies_in_every_secret(name):
    game = find_game(name)
    state = varied_game(game, 4, players=3)[2][7]
    view = game.view(state, 1)
    assert game.legal_moves(view) == game.legal_moves(state, 1)
    samples = [game.sample_state(view, seed=seed) for seed in range(6)]
    assert samples[2] == game.sample_state(view, seed=2)
    for seat in range(3):
        players = [each.players[seat] for each in samples]
        assert (len({each.hand for each in players}) > 1) == (seat != 1)
        assert len({each.pile if name == "defifoo" else each.dungeon for each in players}) > 3
    for sample in samples:
        assert game.describe(game.view(sample, 1)) == game.describe(view)


def test_a_description_shows_the_own_hand_and_no_other():
    state = forfort.new_game(3, seed=1)
    text = forfort.describe(forfort.view(state, 1))
    hands = [line.split(": ", 1)[1] for line in text.splitlines() if "hand:" in line]
    assert hands == ["? ? ?", " ".join(map(str, state.players[1].hand)), "? ? ?"]
    assert "as P2 sees it" in text
    assert "Stand-in" in text


@pytest.mark.slow
def test_a_face_down_card_is_drawn_by_its_share_of_those_that_may_lie_there():
    view = defifoo.view(play(defifoo.new_game(2, seed=1), "P1 straw A1"), 1)
    rivals = [defifoo.sample_state(view, seed=seed).players[0] for seed in range(800)]
    drawn = Counter(each.face_down.card for each in rivals)
    assert [drawn[card] for card in defifoo.Card] == pytest.approx([350, 250, 150, 0, 50], abs=35)
    # The fire is as likely to be in one of the 16 other places as in another.
    assert sum(defifoo.Card.FIRE in each.hand for each in rivals) == pytest.approx(200, abs=35)


@pytest.mark.slow
def test_a_rival_who_had_to_forfeit_holds_no_card_that_could_be_placed():
    game, found = find_game("defifoo"), 0
    options = defifoo.Options(forfeit="only-when-stuck")
    for seed in range(30):
        _, moves, states = varied_game(game, seed, players=4, options=options)
        for move, state in zip(moves, states[1:]):
            if isinstance(move, defifoo.Forfeit) and state.players[move.seat].face_down:
                sample = game.sample_state(game.view(state, (move.seat + 1) % 4), seed=seed)
                rival, players = sample.players[move.seat], list(sample.players)
                card = rival.face_down.card
                players[move.seat] = evolve(rival, hand=(*rival.hand, card), face_down=None)
                before = evolve(sample, players=tuple(players))
                assert game.is_legal(before, defifoo.Forfeit(move.seat, card))
                found += 1
    assert found > 10


def test_the_arrows_on_a_dungeon_tell_which_cards_may_be_on_top():
    straight, angle = Card(Kind.STRAIGHT), Card(Kind.ANGLE)
    deck = (DeckCard(straight, (Location.N,)), DeckCard(angle, (Location.NE,))) * 5
    edition = evolve(forfort.STAND_IN_EDITION, name="telling", deck=deck)
    for seed in range(6):
        state = forfort.new_game(2, seed=seed, edition=edition)
        sample = forfort.sample_state(forfort.view(state, 0), seed=seed)
        assert [x.dungeon[0] for x in sample.players] == [x.dungeon[0] for x in state.players]


@pytest.mark.slow
def test_house_rules_decide_the_moves_of_a_view():
    game = towers()
    states = varied_game(game, 2, players=6, options=defifoo.Options())[2]
    for state in states[::5]:
        check(game, state, (*game.to_move(state), 0)[0])
    view = game.view(states[24], 0)
    assert set(game.legal_moves(view)) > set(game.standard.legal_moves(states[24], 0))


@pytest.mark.slow
def test_outside_games_need_declare_nothing(kuhn, tictactoe, outside):
    for game in (kuhn, tictactoe, outside("authoring/nim.py"), outside("bots/bids.py")):
        for seed in range(5):
            for state in varied_game(game, seed)[2]:
                for seat in (0, 1):
                    view = game.view(state, seat)
                    assert game.legal_moves(view, seat) == game.legal_moves(state, seat)
                    assert game.view(game.sample_state(view, seat, seed=seed), seat) == view
                    assert game.describe(view)


@pytest.mark.slow
def test_derived_samples_vary_over_just_what_is_hidden(kuhn, outside, monkeypatch):
    state = kuhn.apply(kuhn.start(kuhn.new_setup(seed=1)), kuhn.read_move("P1 bet"))
    bids = outside("bots/bids.py")
    bid = bids.apply(bids.start(bids.new_setup(cards=(1, 1))), bids.read_move("P2 bid 2"))
    for patience in (500, 0):  # With none, the view is laid over the first position that suits.
        samples = {kuhn.sample_state(kuhn.view(state, 1), seed=seed) for seed in range(20)}
        assert {each.actions for each in samples} == {state.actions}
        assert len({each.cards for each in samples}) == 2
        samples = {bids.sample_state(bids.view(bid, 0), 0, seed=seed) for seed in range(60)}
        assert {(x.cards[1], x.bids[1]) for x in samples} == {(1, 1), (1, 2), (2, 1), (2, 2)}
        monkeypatch.setattr(sampling, "_PATIENCE", patience)
    monkeypatch.setattr(sampling, "MOST_POSITIONS", 100)
    with pytest.raises(InvalidInput, match=r"define_game\(sample="):
        bids.sample_state(bids.view_type((0, 0), (0, 0)), 0)
    with pytest.raises(InvalidInput, match="does not say whose it is"):
        bids.legal_moves(bids.view(bid, 0))


@pytest.mark.slow
def test_a_derived_sample_of_a_larger_game_deals_no_card_twice(outside):
    game, hands = outside("bots/tricks.py"), set()
    for state in varied_game(game, 1)[2][::2]:
        view = game.view(state, 1)
        assert game.legal_moves(view) == game.legal_moves(state, 1)
        sample = game.sample_state(view, seed=len(state.played))
        assert game.view(sample, 1) == view
        assert [*map(len, sample.hands)] == [*map(len, state.hands)]
        assert len(set(sum(sample.hands, sample.played))) == 18
        hands.update(sample.hands[0])
    assert len(hands) > 10


@both_games
def test_what_is_not_a_possible_view(name):
    game = find_game(name)
    state = game.start(game.new_setup(2, seed=1))
    view = game.view(state, 0)
    rival = evolve(view.players[1], hand_size=10**12)
    for call, cause in (
        (lambda: game.legal_moves(view, 1), "the view of seat 0, not of seat 1"),
        (lambda: game.sample_state(state), r"view must be a \w+.View"),
        (lambda: game.sample_state(view, seed=-1), "seed must be a whole number"),
        (lambda: game.describe(evolve(view, seat=3)), "there is no seat 3"),
        (lambda: game.legal_moves(evolve(view, hand=None)), "view.hand must be a tuple"),
        (lambda: game.sample_state(evolve(view, hand=view.hand[::-1])), "no position gives"),
        (lambda: game.sample_state(evolve(view, players=(view.players[0], rival))), "no position"),
    ):
        with pytest.raises(InvalidInput, match=cause):
            call()
