"""What IPython's own formatter makes of states, views, records and results."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from attrs import evolve

from rulespec import (
    InvalidInput,
    Record,
    defifoo,
    draw_state,
    draw_view,
    find_game,
    forfort,
    load_record,
    read_record,
    write_record,
)
from rulespec.contract.play import varied_game
from rulespec.house_rules import replace_rule, with_house_rules
from rulespec.verify import Result, prove

PROJECT = Path(__file__).parents[2]
EXAMPLES = PROJECT / "docs/examples"
SAMPLES = PROJECT / "tests/files/samples"


@pytest.fixture
def shown(capsys):
    from IPython.core.formatters import DisplayFormatter

    def show(value):
        bundle, _ = DisplayFormatter().format(value)
        assert capsys.readouterr() == ("", "")  # IPython prints an error, and carries on.
        return bundle

    return show


@pytest.fixture(params=["defifoo", "forfort", "kuhn", "tictactoe"])
def game(request, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / request.param)
    __import__(request.param if request.param in ("kuhn", "tictactoe") else "rulespec")
    return find_game(request.param)


def test_every_game_shows_boards_and_prints_little(shown, game):
    setup, moves, states = varied_game(game, 1, players=2)
    state = states[len(states) // 2]
    for value, picture in ((state, draw_state), (game.view(state, 1), draw_view)):
        bundle = shown(value)
        assert bundle["image/svg+xml"] == str(picture(value))
        assert len(ElementTree.fromstring(bundle["image/svg+xml"]).findall(".//{*}text")) > 2
        assert bundle["text/plain"] == game.describe(value)
        assert len(bundle["text/plain"]) < 1500
        assert len(shown(picture(value))["text/plain"]) < 100
    assert len(shown(states)["text/plain"]) < 60 * len(states)
    record = shown(Record(setup, moves))
    assert record["text/plain"] == f"<{game.title} record, 2 players, {len(moves)} moves>"
    assert str(draw_state(states[-1], before=states[-2])) in record["text/html"]
    assert f"{len(moves)}. {moves[-1]}" in record["text/html"]


def test_a_view_shows_no_rivals_card(shown, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "kuhn")
    from kuhn import GAME, Card, Setup

    state = GAME.start(Setup((Card.JACK, Card.KING)))
    assert all("king" in each for each in shown(state).values())
    assert all("jack" in x and "king" not in x for x in shown(GAME.view(state, 0)).values())


def test_a_forfort_state_has_a_short_repr_that_tells_deals_apart():
    one, other = (repr(forfort.new_game(2, seed=seed)) for seed in (1, 2))
    assert (len(one) < 3000, one != other) == (True, True)


def test_reprs_tell_apart_editions_of_one_name():
    # The prover's cache names a search by its edition's repr, and a counterexample shows it.
    state = forfort.new_game(2, seed=1)
    other = evolve(state, edition=evolve(state.edition, deck=state.edition.deck[1:]))
    assert repr(state) != repr(other)
    assert repr(forfort.view(state, 0)) != repr(forfort.view(other, 0))
    assert repr(state.edition).count("DeckCard(card=") == len(state.edition.deck)


def test_a_state_that_was_built_wrongly_still_has_a_repr():
    state = forfort.new_game(2, seed=1)
    wrong = evolve(state, edition=None, players=(evolve(state.players[0], dungeon=["wall"]),))
    assert ("edition=None" in repr(wrong), "dungeon=['wall']" in repr(wrong)) == (True, True)


def test_a_record_stops_at_its_illegal_move(shown):
    record = load_record(SAMPLES / "defifoo-3.txt")
    page = shown(Record(record.setup, [record.moves[0]] * 2))["text/html"]
    assert ("After move 1," in page, "Move 2 is illegal" in page) == (True, True)


def test_an_inferred_deal_is_not_shown_as_known(shown):
    text = (SAMPLES / "forfort-six-turns.txt").read_text()
    record = read_record(re.sub(r"(?m)^P\d:.*\n", "", text))
    *_, state = record.states()
    page = shown(record)["text/html"]
    assert "The deal was inferred" in page
    assert record.game.notation.unseen.describe(state, (0, 1)).splitlines()[-1] in page
    assert draw_state(state).title not in page


def test_a_users_text_stays_text(shown):
    text = "<script>\x1b</script>"
    edition = evolve(forfort.STAND_IN_EDITION, name="<script>&")
    setup = forfort.new_setup(2, seed=1, edition=edition)
    result = Result(name=text, status="failed", seconds=0, game="forfort", claim=text)
    for value in (forfort.start(setup), Record(setup), evolve(result, records=(text,))):
        bundle = shown(value)
        assert "\x1b" not in "".join(bundle.values())
        del bundle["text/plain"]
        assert all("<script" not in x and "&lt;script" in x for x in bundle.values())


def test_house_rules_reach_the_board(shown):
    @replace_rule("defifoo.most-continents", "Last seat", "The last seat wins.")
    def last_seat_wins(state, scores):
        return (len(scores) - 1,)

    variant = with_house_rules("defifoo", last_seat_wins)
    setup, moves, states = varied_game(variant, 4, players=6)
    assert defifoo.outcome(states[-1]).winners != (5,)
    record = Record(setup, moves, game=variant)
    result = Result(
        **{"name": "x", "status": "witnessed", "seconds": 0, "game": "defifoo", "claim": "x"},
        records=(write_record(record),),
        house_rules=str(variant.house_rules),
    )
    for value in (record, result):
        assert "Won by P6" in shown(value)["text/html"]
        assert "Under the house rules" in shown(value)["text/html"]
    assert "Drawn by the standard rules" in shown(states[-1])["text/html"]


@pytest.mark.slow
def test_a_proof_result_shows_its_game(shown):
    bundle = shown(result := prove("forfort.a-double-power"))
    assert bundle["text/plain"].startswith("forfort.a-double-power: witnessed")
    assert len(bundle["text/plain"]) < 500
    assert read_record(result.records[0])._repr_html_() in bundle["text/html"]


def test_drawing_names_a_wrong_argument():
    state = defifoo.new_game(2, seed=1)
    for call, cause in (
        (lambda: draw_state("board"), "a str is not a state of any game"),
        (lambda: draw_state(defifoo.view(state, 0)), "use draw_view"),
        (lambda: draw_view(state), "use draw_state"),
        (lambda: draw_state(state, before=forfort.new_game(2, seed=1)), "before must be a state"),
        (lambda: draw_state(state, before=defifoo.new_game(3, seed=1)), "number of players"),
        (lambda: draw_state(state, move="P1 straw A1"), "move"),
        (lambda: draw_state(state, game=find_game("forfort")), "not to Forfort"),
    ):
        with pytest.raises(InvalidInput, match=cause):
            call()
