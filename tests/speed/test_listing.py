"""`legal_moves` lists exactly the expressible moves that `objections` lets through."""

import warnings
from functools import cache
from importlib import import_module
from random import Random

import pytest
from attrs import evolve

from rulespec import defifoo, forfort
from rulespec.contract.play import varied_game
from rulespec.core.bounds import fits
from rulespec.defifoo.rules import legality as defifoo_legality
from rulespec.defifoo.rules import placement
from rulespec.forfort import Card, Kind, Location, Symbol
from rulespec.forfort.rules import armies, attacks, building, fort, repairs
from rulespec.forfort.rules import legality as forfort_legality
from rulespec.forfort.rules.legality import card_played
from rulespec.forfort.rules.powers import effect_for
from rulespec.forfort.rules.symbols import symbol_for
from rulespec.games import all_rules, find_game
from rulespec.house_rules import add_check, replace_rule, with_house_rules
from rulespec.listing.lister import Lister

GAMES = ("defifoo", "forfort")


def random_edition(seed):
    """Few kinds of card, rich in symbols (often the same at both ends), with assorted backs."""
    random = Random(seed)
    symbols = [*Symbol, Symbol.MASON]
    faces = [
        Card(random.choice(list(Kind)[:4]), left, random.choice([left, *random.sample(symbols, 2)]))
        for left in random.sample(symbols, 7)
    ]
    cards = random.choices(faces, k=random.randint(10, 28)) + [forfort.ARMY] * random.randint(0, 4)

    def some(items):
        return tuple(sorted(random.sample(list(items), random.randint(1, len(items)))))

    return forfort.Edition(
        name=f"random-{seed}",
        deck=tuple(forfort.DeckCard(card, some(Location)) for card in cards),
        powers=forfort.PowersBoard(
            tuple(random.randint(1, 3) for _ in range(5)), some((1, 2, 3)), some((1, 2, 3))
        ),
    )


@cache
def positions(name, seed):
    """Every position of a varied game. Two Forfort games in three use an edition of their own."""
    fixed = {"edition": random_edition(seed)} if name == "forfort" and seed % 3 else {}
    return varied_game(find_game(name), seed, **fixed)[2]


def forfort_order(state, move):
    """The documented order, as a sort key."""

    def aimed(aim):
        if isinstance(aim, forfort.Mason):
            return state.players[move.seat].discards.index(aim.card), aim.location
        return tuple(getattr(aim, name, 0) for name in ("enemy", "target", "location", "heading"))

    if isinstance(move, forfort.Camp):
        return 0, move.location
    if isinstance(move, forfort.Power):
        return 2, effect_for(move.aim), aimed(move.aim)
    card = card_played(move)
    verbs = [forfort.Build, forfort.Invade, forfort.Repel, forfort.Use, forfort.Discard]
    where = (0, aimed(move))
    if isinstance(move, forfort.Use):
        where = (card.left, card.right, *Symbol).index(symbol_for(move.aim)), aimed(move.aim)
    return 1, state.players[move.seat].hand.index(card), verbs.index(type(move)), where


def by_definition(name, state, moves):
    objections = import_module(f"rulespec.{name}.rules.legality").objections
    legal = [move for move in moves if not objections(state, move)]
    if name == "forfort":
        legal.sort(key=lambda move: forfort_order(state, move))
    return legal


def check_game(name, seed, sample):
    game, states = find_game(name), positions(name, seed)
    moves = list(game.notation.expressible_moves(states[0]))
    powered = [state for state in states if any(getattr(state, "waiting", ()))]
    chosen = Random(seed).sample(states, min(sample, len(states)))
    for state in (states[0], states[-1], *powered[: sample // 2], *chosen):
        legal = by_definition(name, state, moves)
        assert len(set(legal)) == len(legal)
        assert game.legal_moves(state) == legal
        assert all(fits(move, game.move_type) for move in game.legal_moves(state)[::5])
        for seat in range(len(state.players)):
            assert game.legal_moves(state, seat) == [move for move in legal if move.seat == seat]
    assert game.legal_moves(states[-1]) == []


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize(("name", "sample"), [("defifoo", 12), ("forfort", 4)])
def test_listing_agrees_with_the_definition(name, sample, seed):
    check_game(name, seed, sample)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(18, 78))
@pytest.mark.parametrize(("name", "sample"), [("defifoo", 100), ("forfort", 30)])
def test_listing_agrees_in_many_more_positions(name, sample, seed):
    check_game(name, seed, sample)


def test_the_everyday_games_are_varied():
    for name in GAMES:
        game = find_game(name)
        firsts = [positions(name, seed)[0] for seed in range(18)]
        assert {len(state.players) for state in firsts} == set(game.players)
        for option in game.options_type.__attrs_attrs__:
            assert len({getattr(state.options, option.name) for state in firsts}) == 2


# What follows edits a rule in place, and expects the listing to change with it.


@cache
def trial_positions(name):
    """Positions at tables of one size, since the listing is compiled anew for each size."""
    game, trials = find_game(name), []
    for seed in range(1, 7):
        fixed = {"edition": random_edition(seed)} if name == "forfort" and seed % 3 else {}
        states = varied_game(game, seed, players=3, **fixed)[2]
        moves = [
            move
            for move in game.notation.expressible_moves(states[0])
            if move.seat < 3 and getattr(getattr(move, "aim", move), "enemy", 0) in range(3)
        ]
        rare = [state for state in states if any(getattr(state, "waiting", ()))][:2]
        for state in (states[0], states[-1], *rare, *Random(seed).sample(states, 4)):
            seat = getattr(state, "turn", 0)
            own = [move for move in moves if move.seat == seat]
            near = [move for move in own if is_at_hand(state, move)]
            trials.append((state, seat, near + own[seed::53]))
    return trials


def is_at_hand(state, move):
    if isinstance(state, defifoo.State):
        return getattr(move, "space", 0) % 4 == 0
    player, aim = state.players[state.turn], getattr(move, "aim", move)
    return (
        isinstance(move, forfort.Camp | forfort.Power) or card_played(move) in player.hand
    ) and (not isinstance(aim, forfort.Mason) or aim.card in player.discards)


def listings(name, game=None):
    """What `legal_moves` and what the definition make of the trial moves."""
    game = game or find_game(name)
    objections, listed, defined = game.rules.objections, [], []
    for state, seat, moves in trial_positions(name):
        legal = game.legal_moves(state, seat)
        assert not any(objections(state, move) for move in legal[:: len(legal) // 50 + 1])
        listed.append(set(legal).intersection(moves))
        defined.append({move for move in moves if not objections(state, move)})
    return listed, defined


@cache
def unedited(name):
    return listings(name)[1]


@pytest.fixture
def edit(monkeypatch):
    """Gives a function a new body, as a change to its source would. No cache is told."""
    for name in GAMES:
        unedited(name)
    return lambda function, body: monkeypatch.setattr(function, "__code__", body.__code__)


def passes(*_):
    return True


def fails(*_):
    return False


NOT_ABOUT_MOVES = ("setup", "series")
CHECKS = {
    rule.id: rule.function
    for rule in all_rules()
    if rule.refusal and not rule.function.__module__.endswith(NOT_ABOUT_MOVES)
}


@pytest.mark.slow
@pytest.mark.parametrize("body", [fails, passes])
@pytest.mark.parametrize("id", CHECKS)
def test_listing_follows_each_check(edit, id, body):
    edit(CHECKS[id], body)
    listed, defined = listings(id.partition(".")[0])
    assert listed == defined


# These bodies run with the globals of the function they replace.
def one_line_further(options, number, target):
    return line_of(target) == number + 1  # noqa: F821


def mason_ignores_arrows(state, card, location):
    return need(is_wall, card)  # noqa: F821


def any_shape_fits(state, card, location):
    return need(is_wall, card) or need(follows_arrows, state, location)  # noqa: F821


def ram_beats_watchtower(state, aim):
    return need(is_enemy, state, aim.enemy) or need(holds_cards, state, aim.enemy, aim.target)  # noqa: F821


def towers_protect_only_stacks(state, enemy, target):
    return target == 8 or len(state.players[enemy].fort[target]) < 2


def the_next_location_waives(state, location):
    return shows_camp(active(state).fort[location - 1])  # noqa: F821


def armies_enter_anywhere(state, enemy, location, heading):
    return need(is_enemy, state, enemy)  # noqa: F821


def one_card_a_continent(state, space):
    claimed = [player.face_down.space for player in state.players if player.face_down]
    return all(each is None or each // 8 != space // 8 for each in claimed)


def no_invading_after_three_discards(state, enemy, location):
    return is_empty(state, enemy, location) and len(active(state).discards) < 3  # noqa: F821


def never_on_your_own_house(state, move):
    if not (is_running(state) and has_yet_to_act(state.players[move.seat])):  # noqa: F821
        return (is_running,)  # noqa: F821
    if isinstance(move, Forfeit):  # noqa: F821
        return ()
    stack = state.board[move.space]
    is_own = bool(stack) and stack[0].owner == move.seat
    return (holds,) if is_own else against_placing(state, move.card, move.space)  # noqa: F821


@pytest.mark.parametrize(
    ("function", "body"),
    [
        (armies.can_enter, no_invading_after_three_discards),
        (defifoo_legality.objections, never_on_your_own_house),
        (forfort_legality.holds, passes),
        (forfort_legality.is_placing_camps, passes),
        (fort.is_enemy, passes),
        (placement.fire_spares_stone, passes),
        (defifoo_legality.is_unclaimed, one_card_a_continent),
        (attacks.trebuchet_reaches, one_line_further),
        (attacks.against_ram, ram_beats_watchtower),
        (attacks.is_unprotected, towers_protect_only_stacks),
        (armies.against_invading, armies_enter_anywhere),
        (building.against_building, any_shape_fits),
        (building.camp_waives, the_next_location_waives),
        (repairs.against_masonry, mason_ignores_arrows),
    ],
    ids=lambda function: function.__name__,
)
def test_listing_follows_a_house_rule(edit, function, body):
    name = function.__module__.split(".")[1]
    edit(function, body)
    listed, defined = listings(name)
    assert defined != unedited(name)
    assert listed == defined


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (attacks, "line_of", lambda target: 1),
        (building, "CORNERS", (Location.N,)),
        (armies, "army_owner", lambda state, fort, location: location or None),
        (placement, "straw_may_go", passes),
    ],
)
def test_listing_follows_a_monkeypatch(monkeypatch, module, name, value):
    game = module.__name__.split(".")[1]
    before = unedited(game)
    listings(game)
    monkeypatch.setattr(module, name, value)
    listed, defined = listings(game)
    assert listed == defined != before


@add_check("defifoo", "Not on your own", "Never on your own house.", refusal="it is yours")
def spares_own_house(state, move: defifoo.Place):
    return not state.board[move.space] or state.board[move.space][0].owner != move.seat


@add_check("forfort", "War-weary", "No invading after three discards.", refusal="too weary")
def is_not_weary(state, move: forfort.Invade):
    return len(state.players[move.seat].discards) < 3


@replace_rule("forfort.mason-from-discards", "Any card", "A mason fetches any card at all.")
def fetches_anything(player, card):
    return True


DEFIFOO = find_game("defifoo")


@add_check("defifoo", "Do no harm", "Nothing of yours may be set aside.", refusal="it hurts")
def looks_ahead(state, move):
    after = DEFIFOO.rules.resolve(state, move)
    return after.players[move.seat].aside == state.players[move.seat].aside


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("defifoo", looks_ahead),
        ("defifoo", spares_own_house),
        ("forfort", is_not_weary),
        ("forfort", fetches_anything),
    ],
)
def test_a_variant_lists_its_own_moves_and_the_standard_game_its_own(name, rule):
    before = unedited(name)
    listed, defined = listings(name, with_house_rules(name, rule))
    assert listed == defined != before
    assert listings(name)[0] == before


def test_candidates_are_filtered_and_give_way_to_the_type_once_a_rule_is_replaced():
    def from_hand(state, seat):
        return [defifoo.Forfeit(seat, card) for card in state.players[seat].hand[:1]]

    @replace_rule("defifoo.card-from-hand", "Any card", "Play any card.")
    def any_card(player, card):
        return True

    state = defifoo.new_game(seed=1)
    narrow = evolve(find_game("defifoo"), candidates=from_hand)
    (move,) = narrow.legal_moves(state, 0)
    assert narrow.legal_moves(narrow.apply(state, move), 0) == []
    variant = with_house_rules("defifoo", any_card)
    listed = evolve(variant, candidates=from_hand).legal_moves(state, 0)
    assert {move.card for move in listed} == set(defifoo.Card)


def test_the_moves_of_a_seat_that_to_move_leaves_out_are_listed(edit):
    edit(forfort_legality.is_their_turn, passes)
    assert {move.seat for move in forfort.legal_moves(forfort.new_game(seed=1))} == {0, 1}


@pytest.mark.parametrize("name", GAMES)
def test_the_standard_rules_are_listed_the_quick_way(name):
    game = find_game(name)
    lister = Lister(game.rules.objections, game.move_type, game.move_order, 3)
    assert lister.watch.is_steady
    assert "state.players[" in lister.loops[True].source, "the rules were called, not read"
    for state, seat, _ in trial_positions(name):
        assert lister.loops[True].moves(state, seat) == lister.loops[False].moves(state, seat)


def test_rules_that_cannot_be_read_give_a_warning_if_the_type_is_large():
    lister = Lister(lambda state, move: (), forfort.Move, None, 2)
    with pytest.warns(RuntimeWarning, match="all 1,605,632 values of Use"):
        lister.loops[True]


def test_a_first_check_on_the_last_field_does_not_make_listing_try_every_move():
    def objections(state, move):
        if isinstance(move, forfort.Use) and isinstance(move.aim, forfort.Mason):  # noqa: SIM102
            if move.aim.location == Location.N:
                return (fails,)
        return forfort_legality.objections(state, move)

    with warnings.catch_warnings(action="error"):
        Lister(objections, forfort.Move, None, 2).loops[True]


def test_a_card_held_twice_is_listed_once():
    state = evolve(forfort.new_game(seed=1), phase=forfort.Phase.TURNS)
    player = evolve(state.players[0], hand=(Card(Kind.ANGLE), Card(Kind.ANGLE)))
    moves = forfort.legal_moves(evolve(state, players=(player, state.players[1])))
    assert [type(move) for move in moves] == [forfort.Build, forfort.Build, forfort.Discard]
