"""The stored figures on the open points are those of today's rules."""

import pytest

from rulespec.forfort.rules import attacks
from rulespec.games import find_game
from tools import option_figures as figures

pytestmark = pytest.mark.slow


def test_every_option_has_fresh_figures():
    stored = {key: (x["digest"], x["games"]) for key, x in figures.stored().items()}
    fresh = {
        (game.name, option, policy): (figures.digest(game, option, policy), figures.DEALS)
        for game, option, policy in figures.comparisons()
    }
    assert stored == fresh, "run `make figures`"


def test_a_change_to_a_rules_code_makes_them_stale(monkeypatch):
    def hit(state, enemy, location):
        return state

    game, code = find_game("forfort"), figures._code.__wrapped__
    before = code(game)
    hit.__module__ = attacks.__name__
    monkeypatch.setattr(attacks, "hit", hit)
    assert code(game) != before
