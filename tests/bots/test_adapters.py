"""The adapters, under their own projects' tests and algorithms."""

import copy
import pickle
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from rulespec import IllegalMove, InvalidInput, defifoo, forfort
from tests.bots.positions import towers

pytestmark = pytest.mark.slow

TESTS = Path(__file__).parents[1]
SKIRMISH = TESTS / "editions" / "skirmish.toml"
tables = pytest.mark.parametrize(
    ("name", "players", "more"),
    [
        ("defifoo", 2, {}),
        ("defifoo", 6, {}),
        ("forfort", 2, {}),
        ("forfort", 4, {}),
        ("defifoo", 3, {"options": {"forfeit": "only-when-stuck"}, "continents": 1}),
        ("forfort", 3, {"options": forfort.Options(hit="top-card"), "edition": SKIRMISH}),
    ],
)


# Imported late, so that collecting the everyday tests does not pay for them.
def load(*arguments, **keywords):
    return import_module("rulespec.interop.openspiel").load(*arguments, **keywords)


def env(*arguments, **keywords):
    return import_module("rulespec.interop.pettingzoo").env(*arguments, **keywords)


def pass_pettingzoo(*arguments, **keywords):
    from pettingzoo.test import api_test, seed_test

    api_test(env(*arguments, **keywords))
    seed_test(lambda: env(*arguments, **keywords))


def pass_openspiel(game, games=1):
    import pyspiel

    pyspiel.random_sim_test(game, num_sims=games, serialize=True, verbose=False)


def walk(game, seed):
    """The states of one game played at random."""
    random, state = Random(seed), game.new_initial_state()
    while not state.is_terminal():
        yield state
        state = state.child(random.choice(state.legal_actions()))
    yield state


@tables
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # After the end.
@pytest.mark.filterwarnings("error::UserWarning")
def test_pettingzoos_own_tests(name, players, more):
    pass_pettingzoo(name, players, **more)


@tables
def test_openspiels_own_test(name, players, more):
    pass_openspiel(load(name, players, **more))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_outside_games_and_house_rules_pass_both(kuhn, tictactoe, outside):
    for game in (kuhn, tictactoe, outside("authoring/nim.py"), outside("bots/bids.py")):
        pass_pettingzoo(game)
        pass_openspiel(load(game), games=10)
    pass_pettingzoo(towers(), 4, continents=1)
    pass_openspiel(load(towers(), 4, continents=1))
    pass_openspiel(load("forfort", returns="scores"))
    pass_openspiel(load(outside("porting/games/menagerie.py")))  # It has no tensor.


def test_cfr_finds_the_value_of_kuhn_poker(kuhn):
    from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

    game = load("kuhn")
    assert (game.min_utility(), game.max_utility(), game.max_game_length()) == (-2, 2, 3)
    solver = cfr.CFRSolver(game)
    for _ in range(300):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value, _ = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert value == pytest.approx(-1 / 18, abs=5e-4)
    assert len(policy.state_lookup) == 12
    assert exploitability.exploitability(game, policy) < 0.005


def test_information_set_mcts_beats_the_random_policy():
    from tools.measure_ismcts import play

    game = load("defifoo", 2, continents=1)
    assert sum(play(game, seed, 15) for seed in range(4)) > 0


def test_a_small_games_deals_have_their_true_chances(outside):
    game = load(outside("bots/bids.py"))
    root = game.new_initial_state()
    chances = {root.action_to_string(each): chance for each, chance in root.chance_outcomes()}
    assert chances == pytest.approx({"cards: 1 1": 0.5, "cards: 1 2": 0.25, "cards: 2 1": 0.25})
    assert (game.min_utility(), load("bids", returns="scores").max_utility()) == (-1, 4)


def test_a_seed_deals_the_game_that_it_does_elsewhere():
    state, table = load("forfort", 3).new_initial_state(), env("forfort", 3)
    for byte in (0, 0, 1, 2):
        state.apply_action(byte)
    table.reset(seed=258)
    view = forfort.view(forfort.new_game(3, seed=258), 2)
    assert state.view(2) == table.view("player_2") == view
    tensor = list(table.numbering.tensor(view))
    assert state.observation_tensor(2) == list(table.observe("player_2")["observation"]) == tensor
    assert not table.observe("player_2")["action_mask"].any()


def test_chance_decides_who_reaches_the_table_next():
    state = list(walk(load("defifoo", 3), 0))[6]
    waiting = [seat for seat, each in enumerate(state.view(0).players) if not each.has_acted]
    assert state.chance_outcomes() == [(waiting[0], 0.5), (waiting[1], 0.5)]
    table, firsts = env("defifoo", 3), Counter()
    for seed in range(300):
        table.reset(seed=seed)
        firsts[table.agent_selection] += 1
    assert list(firsts.values()) == pytest.approx([100] * 3, abs=25)


def test_an_information_state_recalls_the_order_of_play_and_no_rivals_secret():
    game = load("defifoo", 3)

    def after(*texts):
        state = game.new_initial_state()
        for byte in (0, 0, 0, 1):
            state.apply_action(byte)
        for move in map(defifoo.read_move, texts):
            state.apply_action(move.seat)
            state.apply_action(game.numbering.number(move))
        return state

    one, swapped = after("P1 straw A1", "P2 wood A2"), after("P2 wood A2", "P1 straw A1")
    assert one.view(2) == swapped.view(2)
    assert one.information_state_string(2) != swapped.information_state_string(2)
    other = after("P1 wood A1", "P2 wood A2")
    same = [one.information_state_string(x) == other.information_state_string(x) for x in range(3)]
    assert same == [False, True, True]
    # Nor does a sample depend on the secret.
    samples = [each.resample_from_infostate(2, lambda: 0.5) for each in (one, other)]
    assert samples[0].serialize() == samples[1].serialize()


def test_a_resampled_state_looks_the_same_to_its_player(kuhn, outside):
    random = Random(0)
    for name in ("defifoo", "forfort", kuhn, outside("bots/bids.py")):
        game, is_small, differs = load(name), not isinstance(name, str), False
        states = [x for seed in range(8 if is_small else 1) for x in walk(game, seed)]
        for state in states[:: 1 if is_small else 3]:
            player = random.randrange(2)
            other = state.resample_from_infostate(player, random.random)
            assert other.information_state_string(player) == state.information_state_string(player)
            assert other.current_player() == state.current_player()
            assert other.legal_actions(player) == state.legal_actions(player)
            differs |= other.view(1 - player) != state.view(1 - player)
            if is_small:
                again = game.new_initial_state()
                for action in other.history():
                    again.apply_action(action)
                assert again.information_state_string(0) == other.information_state_string(0)
        assert differs


def test_an_information_state_tensor_is_refused_and_not_left_empty(kuhn):
    with pytest.raises(InvalidInput, match="use observation_tensor"):
        load(kuhn).new_initial_state().child(0).information_state_tensor(0)


def test_the_winners_share_one_and_the_others_lose_it():
    game = load("defifoo", 5)
    for seed in range(3):
        *_, end = walk(game, seed)
        winners = defifoo.outcome(defifoo.sample_state(end.view(0))).winners
        won, lost = 1 / len(winners), -1 / (5 - len(winners))
        assert end.returns() == [won if seat in winners else lost for seat in range(5)]


def test_games_states_and_environments_can_be_copied_and_sent_to_another_process():
    state = list(walk(load("forfort", edition=SKIRMISH, options={"hit": "top-card"}), 1))[9]
    table = env("defifoo", render_mode="ansi")
    table.reset(seed=1)
    assert copy.deepcopy(state).history() == state.history()
    assert copy.deepcopy(table).render() == table.render()
    script = (
        "import pickle, sys; state, table = pickle.load(sys.stdin.buffer); state.clone()\n"
        "print(state.information_state_string(0), state.history(), table.render(), end='')"
    )
    command = [sys.executable, "-X", "utf8", "-c", script]
    sent = pickle.dumps((state, table))
    done = subprocess.run(command, input=sent, capture_output=True, cwd=TESTS.parent, check=True)
    expected = f"{state.information_state_string(0)} {state.history()} {table.render()}"
    assert done.stdout.decode().splitlines() == expected.splitlines()


def test_openspiels_playthrough_and_learning_environment_run(kuhn):
    from open_spiel.python import rl_environment
    from open_spiel.python.algorithms.generate_playthrough import playthrough

    table = rl_environment.Environment(load(kuhn))
    table.reset()
    table.step([1])
    assert table.step([0]).rewards == [1, -1]
    assert "Returns() = [1, -1]" in playthrough("rulespec_kuhn", [0, 1, 0])


def test_a_game_is_loaded_from_its_string():
    import pyspiel

    text = str(load("forfort", 3, options={"hit": "top-card"}))
    assert text == "rulespec_forfort(options=hit:top-card,players=3)"
    assert list(walk(pyspiel.load_game(text), 0))[5].view(2).options.hit == "top-card"
    with pytest.raises(InvalidInput, match="does not know the variant"):
        pyspiel.load_game("rulespec_forfort(variant=v1)")


def test_an_endless_game_is_cut_short(monkeypatch):
    for module in ("openspiel", "pettingzoo"):
        monkeypatch.setattr(f"rulespec.interop.{module}.LONGEST_GAME", 3)
    *before, end = walk(load("forfort"), 0)
    assert (len(before), end.returns()) == (4 + 3, [0, 0])
    table = env("forfort")
    table.reset(seed=0)
    for _ in range(3):
        table.step(table.last()[0]["action_mask"].argmax())
    assert table.last()[1:4] == (0, False, True)


def test_an_illegal_action_cites_its_rule_and_changes_nothing():
    state, table = list(walk(load("forfort"), 0))[4], env("forfort")
    table.reset(seed=0)
    for act, position in ((state.apply_action, state.serialize), (table.step, table.render)):
        before = position()
        with pytest.raises(IllegalMove, match=r"forfort\.camps-first"):
            act(100)
        with pytest.raises(InvalidInput, match="there is no move 9999"):
            act(9999)
        assert position() == before


@pytest.mark.parametrize("make", [load, env])
def test_wrong_arguments_are_refused_at_once(make):
    for arguments, cause in (
        ({"players": 5}, "2 to 4 players"),
        ({"options": {"hit": "hard"}}, "a value of hit"),
        ({"options": {"hit": 1}}, "must be text"),
        ({"options": defifoo.Options()}, "options must be"),
        ({"edition": "nowhere.toml"}, "nowhere.toml"),
        ({"returns": "points"}, "returns must be"),
        ({"seed": 1}, "takes no seed"),
        ({"continents": 3}, "continents"),
    ):
        with pytest.raises(InvalidInput, match=cause):
            make("forfort", **arguments)


@pytest.mark.parametrize(("extra", "module"), [("openspiel", "pyspiel"), ("pettingzoo", "numpy")])
def test_a_missing_package_names_its_extra(extra, module, monkeypatch):
    monkeypatch.delitem(sys.modules, f"rulespec.interop.{extra}", raising=False)
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ModuleNotFoundError, match=f"rulespec with its '{extra}' extra"):
        import_module(f"rulespec.interop.{extra}")
