"""Hypothesis is seeded unless asked to explore: `pytest --hypothesis-profile explore`."""

import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.forgetting import outside_games

pytest_plugins = ["pytester"]

# As in the command line. The tests keep many objects, which each collection goes through.
gc.set_threshold(50_000)

# No test is timed, so that a busy machine cannot fail one.
untimed = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("seeded", untimed, derandomize=True, database=None)
settings.register_profile("explore", untimed, derandomize=False)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _leaves_no_game():
    """Otherwise the test that fails is whichever happens to run next in this process."""
    before = outside_games()
    yield
    assert outside_games() <= before, "declare a game within `games_forgotten`"


@pytest.fixture(autouse=True)
def _no_time_passes(monkeypatch):
    """Otherwise a command prints its progress on a slow machine, and not on a quick one."""
    monkeypatch.setattr("rulespec.cli.progress.monotonic", lambda: 0)


def pytest_addoption(parser):
    parser.addoption(
        "--behaviour-only",
        action="store_true",
        help="do not check that example tests run the rules they are marked with",
    )
