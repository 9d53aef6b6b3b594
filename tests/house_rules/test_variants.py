"""A variant plays by its house rules, and the standard game by its own."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from inspect import signature
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulespec import (
    IllegalMove,
    InvalidInput,
    Record,
    Standing,
    all_rules,
    defifoo,
    find_rule,
    strategies,
)
from rulespec.contract.play import playout
from rulespec.core.tracing import trace
from rulespec.defifoo import Card, Place, Space
from rulespec.forfort import Invade
from rulespec.house_rules import (
    add_check,
    load_house_rules,
    replace_rule,
    standard_function,
    with_house_rules,
)
from rulespec.rulebook.explain import explain_move, explain_record


def played(game, seed, players=2, policy="random"):
    setup = game.new_setup(players, seed=seed)
    steps = list(playout(game, game.start(setup), game.policies[policy], Random(seed)))
    return Record(setup, [move for move, _ in steps], game=game)


def fire_on_stone():
    cards = [Card.STONE, Card.FIRE, *[Card.STRAW] * 7, *[Card.WOOD] * 5, *[Card.STONE] * 2]
    state = defifoo.new_game(shuffles=[(*cards, Card.LIGHTNING)] * 2)
    for move in ("P1 stone A1", "P2 straw A2"):
        state = defifoo.apply(state, defifoo.read_move(move))
    return state, Place(1, Card.FIRE, Space.A1)


def test_a_replacement_changes_only_the_variant_in_any_thread(variants):
    state, move = fire_on_stone()
    games = [variants["hot"], defifoo] * 20
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda game: move in game.legal_moves(state), games))
    assert found == [True, False] * 20
    after = variants["hot"].apply(variants["hot"].apply(state, move), defifoo.Forfeit(0, Card.FIRE))
    assert [each.card for each in after.board[Space.A1]] == [Card.FIRE, Card.STONE]
    assert find_rule("defifoo.stone-does-not-burn") in defifoo.broken_rules(state, move)


def test_an_added_check_refuses_in_its_own_words(variants):
    state, _ = fire_on_stone()
    move, own = Place(0, Card.WOOD, Space.A2), Place(1, Card.FIRE, Space.A2)
    assert defifoo.is_legal(state, own)
    with pytest.raises(IllegalMove, match="that house is the player's own") as refusal:
        variants["own"].apply(state, own)
    (rule,) = refusal.value.broken
    assert (rule.id, rule.standing) == ("defifoo.house.not-your-own", Standing.HOUSE)
    assert rule in all_rules(variants["own"])
    assert rule not in all_rules("defifoo")
    told = explain_move(state, own, game=variants["own"])
    assert [str(each) for each in told.reasons] == [
        "That house is the player's own. [defifoo.house.not-your-own (house rule)]"
    ]
    # It is asked only about what the game's own checks allow, so this seat is never looked up.
    assert (
        variants["own"].broken_rules(state, Place(5, move.card, move.space))[0].id.endswith("seats")
    )


def is_allowed(name, game, state, move):
    """Each house rule over again, on top of the standard game's answer."""
    broken = {rule.id for rule in game.standard.broken_rules(state, move)}
    if name == "hot":
        return broken <= {"defifoo.stone-does-not-burn"}
    if broken:
        return False
    if name == "own" and isinstance(move, Place):
        return [each.owner for each in state.board[move.space][:1]] != [move.seat]
    return not (isinstance(move, Invade) and len(state.players[move.seat].discards) >= 3)


@pytest.mark.parametrize("name", ["hot", "own", pytest.param("peace", marks=pytest.mark.slow)])
def test_listing_follows_rules_that_allow_more_or_less(name, variants):
    game, changed = variants[name], 0
    for state in list(played(game, 3).states())[::3]:
        listed = game.legal_moves(state)
        every = game.notation.expressible_moves(state)
        assert set(listed) == {move for move in every if is_allowed(name, game, state, move)}
        changed += list(listed) != list(game.standard.legal_moves(state))
    assert changed


def test_a_replacement_calls_the_standard_function_under_the_other_house_rules():
    draw = standard_function("defifoo.draw")

    @replace_rule("defifoo.draw", "Draw two", "Each player draws two cards.")
    def draw_two(player):
        return draw(draw(player))

    @replace_rule("defifoo.empty-pile", "Keep eleven", "The last eleven cards are never drawn.")
    def keep_eleven(player):
        return len(player.pile) > 11

    def first_round(*rules):
        game = with_house_rules("defifoo", *rules)
        state = game.start(game.new_setup(seed=1))
        for seat in (0, 1):
            state = game.apply(state, game.legal_moves(state, seat)[0])
        return len(state.players[0].hand)

    assert (first_round(draw_two), first_round(draw_two, keep_eleven)) == (6, 5)


def passed_on(rule, number):
    """A house rule that only calls the standard function."""
    parameters = ", ".join(signature(rule.function).parameters)
    names = {"standard": standard_function(rule.id)}
    exec(f"def same_{number}({parameters}): return standard({parameters})", names)
    return replace_rule(rule.id, "The same", "As before.")(names[f"same_{number}"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["defifoo", "forfort"])
def test_every_rule_can_be_replaced(name):
    rules = {rule.function: rule for rule in all_rules(name) if rule.function}
    # The stand-in edition was made when the game was imported.
    rules = [rule for rule in rules.values() if not rule.id.startswith("forfort.stand-in-")]
    game = with_house_rules(name, *(passed_on(rule, n) for n, rule in enumerate(rules)))
    record = played(game, 1)
    assert record.moves == played(game.standard, 1).moves
    assert all(each.legal for each in explain_record(record))
    run = trace(lambda: game.outcome(list(record.states())[-1]))
    for call in run.walk():
        is_house = call.rules[0].standing is Standing.HOUSE
        inner = [each.rules[0].standing is Standing.HOUSE for each in call.calls]
        # A standard function runs only where its replacement calls it.
        assert inner == [False] if is_house else all(inner)
    assert {call.rules[0].standing for call in run.calls} == {Standing.HOUSE}


def test_policies_and_their_caches_follow_the_variant(heap):
    @replace_rule("heap.limit", "Up to four", "Take up to four.")
    def up_to_four(count):
        return True

    assert len(played(heap.GAME, 0, policy="greedy").moves) == 5
    assert len(played(with_house_rules("heap", up_to_four), 0, policy="greedy").moves) == 3
    assert len(played(heap.GAME, 0, policy="greedy").moves) == 5


def test_narration_never_tells_a_replaced_rule_in_the_standard_words():
    @replace_rule("defifoo.fire-needs-a-house", "Wildfire", "Fire may go on a free space.")
    def wildfire(top):
        return True

    @replace_rule("defifoo.most-houses", "Fewest houses", "The fewest houses take a continent.")
    def fewest(mine, theirs):
        return mine.houses < theirs.houses

    game = with_house_rules("defifoo", wildfire, fewest)
    told = [str(x) for each in explain_record(played(game, 2)) for x in each.reasons + each.events]
    assert "Fire may go on a free space. [defifoo.house.wildfire (house rule)]" in told
    assert "The fewest houses take a continent. [defifoo.house.fewest (house rule)]" in told
    assert "Fire burns a house. [defifoo.fire]" in told
    assert not [each for each in told if "most-houses" in each or "needs-a-house" in each]


def test_a_variant_is_never_pickled_as_the_standard_game(variants):
    state, move = fire_on_stone()
    assert pickle.loads(pickle.dumps(variants["hot"].is_legal))(state, move)

    @add_check("defifoo", "None", "Nothing is allowed.", refusal="no")
    def nothing(state, move):
        return False

    with pytest.raises(InvalidInput, match="another process"):
        pickle.dumps(with_house_rules("defifoo", nothing))


RULE = """
LIMIT = 2
def small(count):
    return count <= LIMIT
@add_check("defifoo", "Title", "Text.", refusal="no")
def early(state, move):
    return small(state.round)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ('"Text.", refusal="no"', '"Other words.", refusal="never"', True),
        ("    return small(state", '    "Why."\n\n    # How.\n    return small(  state', True),
        ("count):", "count: int) -> bool:", True),
        ("LIMIT = 2", "LIMIT = 3", False),
        ("<=", "<", False),
        ("state.round", "move.seat", False),
        ("def early(state, move)", "def first(state, move)", False),
        ("move):", "move: __import__('rulespec.defifoo').defifoo.Place):", False),
    ],
)
def test_the_fingerprint_is_of_what_the_rules_do(old, new, is_same, written):
    assert old in RULE
    files = written(RULE, "one.py"), written(RULE.replace(old, new), "two.py")
    one, two = (load_house_rules(file).house_rules.fingerprint for file in files)
    assert (one == two) == is_same


@pytest.mark.slow
@pytest.mark.parametrize(
    "holder",
    [
        "HELD = [N]",
        "HELD = {'a': {N, 'b'}}",
        "HELD = [N]; HELD.append(HELD)",
        "HELD = lambda: N",
        "import re; HELD = re.compile('N')",
        "import functools; HELD = functools.partial(max, N)",
        "import attrs\n@attrs.frozen\nclass Limit:\n    most: int\nHELD = Limit(N)",
        "class Limit:\n    def __call__(self):\n        return N\nHELD = Limit()",
        "import enum\nclass Limit(enum.Enum):\n    MOST = N\nHELD = Limit.MOST",
    ],
)
def test_the_fingerprint_follows_any_value_that_a_rule_reads(holder, written):
    rule = '@add_check("defifoo", "T", "T.", refusal="no")\ndef a(state, move):\n    return HELD'
    files = (
        written(f"{holder.replace('N', n)}\n{rule}", f"{n}-{at}.py") for at, n in enumerate("112")
    )
    one, again, two = (load_house_rules(file).house_rules.fingerprint for file in files)
    assert one == again != two


def test_a_fingerprint_is_permanent(variants):
    # Users' records hold these, so a change to how they are made would lock those records.
    assert str(variants["hot"].house_rules) == "hot 0bbcb6a740f1"
    assert str(variants["own"].house_rules) == "own e5f529af3ca9"


def test_the_strategies_play_by_house_rules():
    @add_check("defifoo", "T", "T.", refusal="no")
    def no_straw(state, move: Place):
        return move.card != Card.STRAW

    game = with_house_rules("defifoo", no_straw)
    table = {"players": 2, "options": defifoo.Options(), "policy": "random"}

    @settings(max_examples=3, deadline=None, derandomize=True)
    @given(strategies.games(game, **table), strategies.states(game, over=False, **table), st.data())
    def check(record, state, data):
        assert record.game is game
        assert not game.to_move(list(record.states())[-1])
        assert all(each.card != Card.STRAW for stack in state.board for each in stack)
        moves = data.draw(st.lists(strategies.legal_moves(state, game=game), min_size=20))
        assert all(game.is_legal(state, move) for move in moves)

    check()
