"""The two games of the tutorial are the games that OpenSpiel knows, and install as packages."""

import ast
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import permutations

import pytest

from rulespec import find_game
from rulespec.rulebook.examples import all_examples, run_example
from tests.authoring.conftest import EXAMPLES, PROJECT

TICTACTOE = EXAMPLES / "tictactoe" / "tictactoe.py"


@pytest.fixture
def kuhn():
    sys.path.append(str(EXAMPLES / "kuhn"))
    return __import__("kuhn")


@pytest.mark.slow
def test_tictactoe_has_the_known_numbers_of_positions_and_games():
    game = find_game(TICTACTOE)

    @cache
    def endings(state):
        if result := game.outcome(state):
            assert not game.legal_moves(state, 0) and not game.legal_moves(state, 1)  # noqa: PT018
            return Counter([result.winners])
        return sum((endings(game.apply(state, x)) for x in game.legal_moves(state)), Counter())

    games = endings(game.start(game.new_setup()))
    assert games == {(0,): 131_184, (1,): 77_904, (): 46_080}
    assert games.total() == 255_168
    assert endings.cache_info().currsize == 5_478


def test_tictactoe_is_short():
    before, marker, _ = TICTACTOE.read_text(encoding="utf-8").partition("\n# The theorems")
    assert marker
    assert "@theorem" not in before
    assert len(before.splitlines()) < 120


def test_the_examples_import_only_the_authors_face():
    files = [*EXAMPLES.glob("*/*.py"), *EXAMPLES.glob("kuhn/kuhn/*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    ours = {each for each in imported if each.startswith("rulespec")}
    assert ours == {"rulespec.authoring", "rulespec.authoring.book", "rulespec.verify"}


@pytest.mark.slow
def test_kuhn_agrees_with_openspiel_in_every_history(kuhn):
    import pyspiel

    game, kinds = kuhn.GAME, (kuhn.Pass, kuhn.Bet)
    ended, knowledge = [], set()

    def compare(ours, theirs):
        if theirs.is_terminal():
            assert game.to_move(ours) == ()
            assert list(game.outcome(ours).scores) == theirs.returns()
            ended.append(theirs.history())
            return
        seat = theirs.current_player()
        moves = [kinds[action](seat) for action in theirs.legal_actions()]
        assert (game.to_move(ours), game.outcome(ours)) == ((seat,), None)
        assert game.legal_moves(ours) == moves
        assert game.legal_moves(ours, 1 - seat) == []
        for each in (0, 1):
            knowledge.add((game.view(ours, each), (each, theirs.information_state_string(each))))
        for action, move in zip(theirs.legal_actions(), moves):
            compare(game.apply(ours, move), theirs.child(action))

    root = pyspiel.load_game("kuhn_poker").new_initial_state()
    deals = [(a, b) for a in root.legal_actions() for b in root.child(a).legal_actions()]
    for first, second in deals:
        setup = game.new_setup(cards=[kuhn.Card(first), kuhn.Card(second)])
        compare(game.start(setup), root.child(first).child(second))
    assert len(ended) == 30
    # Each view is exactly one of OpenSpiel's information states.
    views, information = map(set, zip(*knowledge))
    assert len(views) == len(information) == len(knowledge) == 24


def test_kuhn_deals_each_pair_of_cards_about_equally_often(kuhn):
    dealt = Counter(kuhn.GAME.new_setup(seed=seed).cards for seed in range(1200))
    assert set(dealt) == set(permutations(kuhn.Card, 2))
    assert all(150 < count < 250 for count in dealt.values())


def test_kuhns_examples_go_as_they_say(kuhn):
    kinds = {run_example(each).kind for each in all_examples("kuhn")}
    assert kinds == {"setup", "setup-refused", "move", "refused", "score", "view"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "right", "wrong", "theorem"),
    [
        ("tictactoe/tictactoe.py", "(2, 4, 6))", "(2, 4, 7))", "tictactoe.fifteen-wins"),
        ("tictactoe/tictactoe.py", "turn=1 - move.seat", "turn=1", "tictactoe.marks-alternate"),
        ("tictactoe/tictactoe.py", "[cell] is None\n", "[cell] != 0\n", "tictactoe.marks-stay"),
        ("kuhn/kuhn/rules.py", " and not has_folded(state)", "", "kuhn.secrecy"),
        ("kuhn/kuhn/rules.py", "cards[0] > ", "cards[0] < ", "kuhn.the-king-wins-a-showdown"),
    ],
)
def test_a_wrong_rule_fails_a_theorem(file, right, wrong, theorem, tmp_path):
    from rulespec.verify import prove

    path = shutil.copytree(EXAMPLES, tmp_path / "examples") / file
    assert path.read_text().count(right) == 1
    path.write_text(path.read_text().replace(right, wrong))
    sys.path.append(str(tmp_path / "examples" / file.partition("/")[0]))
    __import__(theorem.partition(".")[0])
    result = prove(theorem)
    assert result.status == "failed"
    assert result.counterexample


@pytest.mark.slow
@pytest.mark.parametrize(("game", "proved"), [("tictactoe", 6), ("kuhn", 4)])
def test_an_installed_example_is_found_played_and_proved(game, proved, installed):
    def rulespec(*words):
        return installed("-m", "rulespec", *words)

    rulespec("simulate", game, "--out", "game.txt")
    assert "Scores: P1" in rulespec("replay", "--check", "game.txt")
    results = rulespec("prove", "--game", game, "--jobs", 1, "--json").splitlines()
    assert [json.loads(each)["status"] for each in results].count("proved") == proved
    assert "PASSED" in rulespec(
        "conform",
        "--game",
        game,
        "--random-games",
        "5",
        "--",
        sys.executable,
        "-m",
        "rulespec",
        "serve",
    )


@pytest.mark.slow
def test_kuhns_rulebook_is_built_from_the_installed_package(installed, tmp_path):
    shutil.copytree(EXAMPLES / "kuhn" / "rulebook", "rulebook")
    installed(*"-m rulespec prove --game kuhn --jobs 1 --report rulebook/proofs.jsonl".split())  # noqa: SIM905
    installed("-m", "sphinx", "-W", "-q", "rulebook", "html")
    page = (tmp_path / "html" / "index.html").read_text(encoding="utf-8")
    assert page.count('<section class="rs-rule"') == 9
    assert page.count("rs-badge rs-proved") == 4
    assert "rivals-card: none" in page
    assert "Défifoo" not in page


@pytest.mark.slow
def test_mypy_checks_an_authors_game(tmp_path):
    shutil.copytree(EXAMPLES / "kuhn" / "kuhn", "kuhn")
    text = TICTACTOE.read_text(encoding="utf-8")
    (tmp_path / "tictactoe.py").write_text(text)
    wrong = text.replace("def resolve(state: State,", "def resolve(state: Setup,")
    (tmp_path / "wrong.py").write_text(wrong.replace("replaced(state.board", "replaced(EMPTY"))
    (tmp_path / "use.py").write_text(
        "import kuhn, tictactoe\n"
        "state = tictactoe.GAME.start(tictactoe.GAME.new_setup())\n"
        "tictactoe.GAME.view(state, 0).board\n"
        "tictactoe.GAME.apply(state, kuhn.Bet(0))\n"
        "kuhn.GAME.view(kuhn.GAME.start(kuhn.GAME.new_setup()), 0).cards\n"
    )
    flags = f"--strict --follow-imports=silent --cache-dir={os.devnull}".split()
    done = subprocess.run(
        [sys.executable, "-m", "mypy", *flags, "kuhn", "tictactoe.py", "wrong.py", "use.py"],
        env={**os.environ, "MYPYPATH": str(PROJECT)},
        capture_output=True,
        encoding="utf-8",
    )
    errors = [line.split(":")[:2] for line in done.stdout.splitlines() if ": error:" in line]
    assert {file for file, _ in errors} == {"wrong.py", "use.py"}, done.stdout
    assert [line for file, line in errors if file == "use.py"] == ["4", "5"], done.stdout
    declared = text.splitlines().index("    rules=Rules(") + 1
    assert any(file == "wrong.py" and 0 <= int(line) - declared < 3 for file, line in errors)
