"""Records that leave out some or all of their shuffles."""

import re
from pathlib import Path

import pytest
from attrs import evolve

from rulespec import IllegalMove, InvalidInput, Record, read_record, write_record
from rulespec.contract.play import varied_game
from rulespec.games import BUILT_IN, find_game
from rulespec.rulebook.explain import explain_record
from rulespec.search import fitting

CAMPS = "game: forfort\nP1 camp N\nP2 camp N\n"
MASON_POWER = (
    f"{CAMPS}P1 build straight:-/mason N\nP2 use straight:siege/- siege P1\n"
    "P1 build angle:mason/drawbridge NE\n"
)


def unnoted(record, seats=r"\d"):
    return re.sub(rf"(?m)^P{seats}:.*\n", "", write_record(record))


def compare_with_the_real_game(game, seed, **fixed):
    setup, moves, states = varied_game(game, seed, **fixed)
    record = read_record(unnoted(Record(setup, moves)))
    seats, guessed, unseen = record.inferred.seats, list(record.states()), game.notation.unseen
    assert seats == tuple(range(game.player_count(setup)))
    assert record.inferred.result_may_differ or game.outcome(guessed[-1]) == game.outcome(
        states[-1]
    )

    # Whatever is said without a warning is true of the real game.
    real = evolve(record, setup=setup)
    for told, truth in list(zip(explain_record(record), explain_record(real)))[:-1]:
        assert known(map(str, told.events + told.reasons)) == known(
            map(str, truth.events + truth.reasons)
        )
        boards = (unseen.describe(each.after, seats) for each in (told, truth))
        assert len({re.sub(r"inferred\):.*(\n    .*)*", "", board) for board in boards}) == 1

    # No move that the real deal allowed is ruled out.
    for step in range(seed % 5, len(moves), 5):
        for move in game.legal_moves(states[step])[::3]:
            positions = unseen.positions(guessed[: step + 1], moves[:step], move, seats)
            assert any(game.is_legal(each, move) for each in positions), (step, move)


def known(sentences):
    return [each for each in sentences if not each.startswith("In the inferred deal")]


@pytest.mark.slow
@pytest.mark.parametrize("game", [*map(find_game, BUILT_IN)], ids=str)
def test_an_inferred_game_agrees_with_the_real_one(game):
    for seed, players in enumerate([2, *game.players]):
        compare_with_the_real_game(game, seed, players=players)


@pytest.mark.parametrize("left_out", [1, 3])
def test_the_shuffles_that_are_given_are_kept(left_out):
    setup, moves, _ = varied_game(find_game("forfort"), 2, players=3)
    record = read_record(unnoted(Record(setup, moves[:15]), left_out))
    assert record.inferred.seats == (left_out - 1,)
    same = [real == read for real, read in zip(setup.shuffles, record.setup.shuffles)]
    assert same == [seat != left_out for seat in (1, 2, 3)]
    assert len(list(record.states())) == 16
    assert f"\nP{left_out}: ?\n" in write_record(record)
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("P2 straw A1", 2),
        ("P3 straw A1\nP1: wood A2", 3),
        ("players: 4\nP1 straw A1", 4),
        ("youngest-first: P3 P1 P2\nP1 straw A1", 3),
        ("P1: Ann\nP2: Bob\nP3: ?\nP1 straw A1", 3),
        ("P1 straw A1\nP2 straw A2\nP1 straw A3\nP5 straw A4", 2),
    ],
)
def test_the_number_of_players(text, players):
    assert read_record(f"game: defifoo\n{text}").inferred.seats == tuple(range(players))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("game: defifoo\nP1 lightning A1\nP2 straw A2\nP1 lightning A3", "card-from-hand"),
        ("game: defifoo\nP1 stone A1\nP2 straw A2\nP1 fire A1", "stone-does-not-burn"),
        ("game: defifoo\nforfeit: only-when-stuck\nP1 forfeit fire", "when-to-forfeit"),
        (CAMPS + "P1 discard army\nP2 discard angle\n" * 3 + "P1 discard army", "card-from-hand"),
        (CAMPS + "P1 use straight:mason/- mason angle NE", "mason-from-discards"),
        (CAMPS + "P2 build angle NE", "your-turn"),
        (MASON_POWER + "P1 power mason angle SW", "follow-the-arrows"),
    ],
)
def test_the_first_move_that_no_deal_allows_is_named(text, rule):
    record = read_record(text)
    assert record.inferred.impossible_move == len(record.moves) - 1
    with pytest.raises(IllegalMove) as raised:
        list(record.states())
    *_, told = explain_record(record)
    assert raised.value.rule == told.rule.id == f"{record.game.name}.{rule}"


def test_a_power_that_hangs_on_a_lost_card_may_be_played_or_lapse():
    assert read_record(MASON_POWER).inferred.result_may_differ
    assert "may depend" in read_record(MASON_POWER).inferred.notice
    for move in ("P1 power mason protected-angle NE", "P2 discard army"):
        record = read_record(MASON_POWER + move)
        assert len(list(record.states())) == 7
        assert not record.inferred.result_may_differ


def test_a_search_that_gives_up_does_not_call_the_move_illegal(monkeypatch):
    monkeypatch.setitem(fitting.fit_deal.__kwdefaults__, "budget", 1)
    with pytest.raises(InvalidInput, match=r"line 2: no deal was found .* one may exist"):
        read_record("game: defifoo\nP1 lightning A1")


def test_no_command_gives_a_guessed_card_as_known(cli):
    Path("a.txt").write_text("game: defifoo\nP1 stone A1\nP2 wood A2\n")
    board = cli("replay", "a.txt").out
    assert "P1 holds ? ? ? ? ?" in board
    assert "The deal was inferred" in board
    for position in cli("replay", "a.txt", "--json").objects:
        assert (position["legal"], position["inferred"]["seats"]) == (None, ["P1", "P2"])
    told = cli("explain", "a.txt").out.splitlines()
    secrets = [line for line in told if "is dealt" in line or "draws" in line]
    assert len(secrets) == 3
    assert all("In the inferred deal" in line for line in secrets)
    asked = cli("explain", "a.txt", "--move", "P1 lightning A2")
    assert (asked.status, "The real one may not have" in asked.out) == (0, True)
    asked = cli("explain", "a.txt", "--move", "P1 fire A1", "--json")
    assert (asked.status, asked.objects[0]["rule"]) == (1, "defifoo.stone-does-not-burn")
    assert "PASSED IN PART" in cli("check", "a.txt").out
