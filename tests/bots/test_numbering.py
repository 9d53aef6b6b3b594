"""The numbers of moves and the layout of tensors, which trained models depend on."""

import re
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from rulespec import InvalidInput, defifoo, find_game, forfort
from rulespec.contract.play import varied_game
from rulespec.games import load_edition
from rulespec.interop import Numbering
from tests.bots.positions import every_table, towers
from tests.games.corpus import random_edition

# If one of these changes, so must `Numbering.version`.
PINNED = {
    ("defifoo", 2): "7d108ba23eba",
    ("defifoo", 6): "2d3bf8df4042",
    ("forfort", 2): "b0ba6539ba49",
    ("forfort", 4): "40ff477b509a",
}


@pytest.mark.parametrize(
    ("name", "players"), [pytest.param(*x, marks=[pytest.mark.slow] * (x[1] > 2)) for x in PINNED]
)
def test_version_one_is_as_it_was_published(name, players):
    game, numbering = find_game(name), Numbering(name, players)
    state = game.start(game.new_setup(players, seed=1))
    for turn in range(21):
        moves = game.legal_moves(state)
        state = game.apply(state, moves[turn * 7 % len(moves)])
    moves = [str(numbering.move(number, 1)) for number in range(numbering.size)]
    whole = moves, numbering.labels, list(numbering.tensor(game.view(state, 1)))
    assert (numbering.version, sha256(repr(whole).encode()).hexdigest()[:12]) == (
        1,
        PINNED[name, players],
    )
    page = (Path(__file__).parents[2] / "docs/guide/bots.md").read_text(encoding="utf-8")
    assert f"| `{name}` | {players} | {numbering.size:,} | {len(numbering.labels):,} |" in page


def test_defifoos_numbers_follow_the_documented_formula():
    numbering = Numbering(defifoo)
    for card in defifoo.Card:
        assert numbering.number(defifoo.Forfeit(1, card)) == 280 + card
        for space in defifoo.Space:
            assert numbering.move(56 * card + space, 1) == defifoo.Place(1, card, space)


def check(game, states, edition=None):
    """Masks are the legal moves, and tensors keep their bounds and tell views apart."""
    numbering, views = Numbering(game, game.player_count(states[0]), edition=edition), {}
    lows, highs = numbering.layout.lows, numbering.layout.highs
    for state in states:
        seat = (*game.to_move(state), 1)[0]
        view = game.view(state, seat)
        mask, tensor = numbering.mask(view, seat), numbering.tensor(view)
        allowed = {numbering.move(number, seat) for number, bit in enumerate(mask) if bit}
        assert allowed == set(game.legal_moves(state, seat))
        assert all(low <= x <= high for low, x, high in zip(lows, tensor, highs, strict=True))
        assert views.setdefault(tensor.tobytes(), view) == view
    assert len(set(numbering.labels)) == len(numbering.labels)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["defifoo", "forfort"])
def test_masks_and_tensors_of_played_games(name):
    game = find_game(name)
    for states in every_table(game, step=17):
        check(game, states[::2], game.edition_of(states[0]))


@pytest.mark.slow
def test_masks_and_tensors_of_outside_games(kuhn, tictactoe, outside):
    zoo = outside("porting/games/menagerie.py", ("sign: str", "sign: Literal['Zoé\\'s \"zoo\"']"))
    for game in (kuhn, tictactoe, outside("authoring/nim.py"), zoo):
        check(game, [x for seed in range(12) for x in varied_game(game, seed, players=2)[2]])
    assert [str(Numbering(kuhn).move(number, 0)) for number in (0, 1)] == ["P1 pass", "P1 bet"]


def test_a_tensor_says_what_its_labels_do():
    numbering, view = Numbering(forfort), forfort.view(forfort.new_game(seed=1), 1)
    stack = (forfort.Card(forfort.Kind.ANGLE),) * 2 + (forfort.BUILDER_CAMP,)
    rival = evolve(view.players[0], fort=((), stack, *((),) * 6))
    tensor = numbering.tensor(evolve(view, players=(rival, view.players[1])))
    said = {label: x for label, x in zip(numbering.labels, tensor) if x and "fort[" in label}
    assert {label.replace("players[0].fort[NE]", ""): x for label, x in said.items()} == {
        "len()": 3,
        "[0]=angle": 1,
        ".count(angle)": 2,
        ".count(builder-camp)": 1,
        **{"[0]": 16, "[1]": 16, "[2]": 20},
    }


def test_a_stack_that_house_rules_let_outgrow_its_bound_keeps_its_length():
    game = towers()
    numbering, view = Numbering(game), game.view(defifoo.new_game(seed=1), 0)
    tall = (defifoo.Revealed(0, defifoo.Card.STRAW),) * 5
    tensor = numbering.tensor(evolve(view, board=(tall, *view.board[1:])))
    assert tensor[numbering.labels.index("len(board[A1])")] == 5
    assert numbering.labels == Numbering("defifoo").labels


def test_what_has_no_number(outside):
    numbering, edition = Numbering("forfort", 2), random_edition(Random(1))
    zoo = outside("porting/games/menagerie.py")
    for call, cause in (
        (lambda: numbering.move(-1, 0), "there is no move -1: the moves are 0 to 5732"),
        (lambda: numbering.move(True, 0), "there is no move True"),
        (lambda: numbering.move(0, 2), "there is no seat 2"),
        (lambda: numbering.number("P1 camp N"), "move must be"),
        (lambda: numbering.number(forfort.read_move("P1 power siege P3")), "has no number"),
        (lambda: numbering.tensor(forfort.new_game(seed=1)), "view must be a forfort.View"),
        (lambda: numbering.tensor(forfort.view(forfort.new_game(3), 0)), "is of 3 players"),
        (lambda: numbering.mask(forfort.view(forfort.new_game(edition=edition), 0)), "edition"),
        (lambda: Numbering("defifoo", edition=edition), "has no editions"),
        (lambda: Numbering("defifoo", 7), "2 to 6 players"),
        (lambda: Numbering(zoo).labels, "State.sign has no bounds"),
    ):
        with pytest.raises(InvalidInput, match=re.escape(cause)):
            call()


def test_an_edition_may_be_given_as_its_file():
    path = Path(__file__).parents[1] / "editions" / "skirmish.toml"
    assert Numbering("forfort", edition=str(path)).edition == load_edition(path)
