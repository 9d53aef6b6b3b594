from pathlib import Path

import pytest

from rulespec import defifoo, load_record, read_record
from rulespec.games import all_games


@pytest.mark.parametrize(
    ("game", "policy"), [(game, policy) for game in all_games() for policy in game.policies]
)
def test_every_policy_plays_a_whole_legal_game(cli, game, policy):
    call = ("simulate", game.name, "--policy", policy, "--players", 3, "--seed", 5)
    text = cli(*call).out
    record = read_record(text)
    assert game.outcome(list(record.states())[-1]) is not None
    assert record.setup == game.new_setup(3, seed=5)
    assert cli(*call).out == text


def test_each_saved_game_can_be_played_again_from_its_seed(cli):
    result = cli("simulate", "forfort", "--games", 3, "--seed", 9, "--out", "games")
    names = sorted(path.name for path in Path("games").iterdir())
    assert names == ["forfort-0009.txt", "forfort-0010.txt", "forfort-0011.txt"]
    assert Path("games", names[1]).read_text() == cli("simulate", "forfort", "--seed", 10).out
    assert "Stand-in" in result.out
    assert "Stand-in" in Path("games", names[0]).read_text()


def test_options_and_continents_reach_the_record(cli):
    choices = ("--option", "Game_Tie=Youngest", "--continents", "f,A")
    cli("simulate", "Défifoo", *choices, "--out", "one.txt")
    setup = load_record("one.txt").setup
    assert setup.options == defifoo.Options(game_tie="youngest")
    assert setup.continents == (defifoo.Continent.A, defifoo.Continent.F)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("simulate forfort --games 2 --out games.txt", "a file holds one game"),
        ("simulate forfort --out -", "a name other than '-'"),
        ("edition --out -", "a name other than '-'"),
    ],
)
def test_output_gets_no_misleading_name(cli, call, cause):
    result = cli(*call.split())
    assert (result.status, cause in result.err) == (2, True)
    assert not list(Path().iterdir())


def test_nothing_is_overwritten_unasked(cli):
    Path("defifoo-0002.txt").write_text("mine")
    Path("notes.txt").write_text("mine")
    call = ("simulate", "defifoo", "--games", 2, "--continents", 1, "--out", ".")
    assert cli(*call).status == 2
    assert [path.read_text() for path in Path().iterdir()] == ["mine", "mine"]
    assert cli(*call, "--overwrite").status == 0
    assert len(load_record("defifoo-0002.txt").moves) == 34
    assert Path("notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("forfot", "did you mean 'forfort'?"),
        ("forfort --players 9", "2 to 4 players"),
        ("forfort --continents 3", "--continents does not apply to Forfort"),
        ("defifoo --continents 8", "1 to 7"),
        ("defifoo --policy randon", "did you mean 'random'?"),
        ("defifoo --option hit=top-card", "'hit' is not an option of this game"),
        ("forfort --option hit", "(whole-stack, top-card)"),
        ("forfort --option hit=top-card --option hit=whole-stack", "twice"),
        ("forfort --games 0", "--games"),
        ("forfort --seed -1", "--seed"),
        ("forfort --edition missing.toml", "missing.toml: cannot be read"),
    ],
)
def test_a_wrong_call_names_its_cause_and_writes_nothing(cli, call, cause):
    result = cli("simulate", *call.split(), "--out", "games")
    assert result.status == 2
    assert cause in result.err
    assert not list(Path().iterdir())
