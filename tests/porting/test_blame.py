"""One bug must read as one bug, on the right rule."""

import sys
import tomllib
from functools import cache
from pathlib import Path

import pytest

from rulespec.core.rules import rules_of
from rulespec.games import find_rule
from rulespec.porting.conformance.blame import grouping
from rulespec.porting.conformance.choosing import Patterns
from rulespec.porting.conformance.client import Client
from rulespec.porting.conformance.process import Process
from rulespec.porting.conformance.run import ConformanceRun

HERE = Path(__file__).parent
BUGS = [
    (game, *bug)
    for game, bugs in tomllib.loads((HERE / "bugs.toml").read_text()).items()
    for bug in bugs
]
# One for each kind of evidence: a condition, an amount passed on, a part of a score.
IN_CI = {"forfort.watchtower-stops-army", "forfort.trebuchet-dungeon", "defifoo.stronger-houses"}
vouched_for = cache(grouping.vouched_for)


@pytest.fixture
def blamed(suite, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(HERE.parents[1]))
    monkeypatch.setattr(grouping, "vouched_for", vouched_for)

    def functions(game, *bugs):
        edits = [part for bug in bugs for part in (f"{game}/rules/{bug[2]}.py", *bug[3:5])]
        run = ConformanceRun()
        with Process([sys.executable, str(HERE / "ports" / "sabotaged.py"), *edits], 60) as port:
            vectors = [vector for vector in suite if vector.id.startswith(game)]
            run.examine(Client(port.ask), vectors, Patterns([]), lambda items, label: items)
        run.conclude()
        return sorted(
            first_of(group.rule.id) if group.rule else group.title for group in run.groups
        )

    return functions


def first_of(id):
    """Rules that share a function count as one."""
    return rules_of(find_rule(id).function)[0].id


def marked(bug):
    id = f"{bug[0]}.{bug[1]}"
    return pytest.param(
        bug, id=id, marks=pytest.mark.slow if id in IN_CI else pytest.mark.exhaustive
    )


@pytest.mark.parametrize("bug", [marked(bug) for bug in BUGS])
def test_a_seeded_bug_is_one_group_on_its_rule(blamed, bug):
    game, rule, _, _, _, *known_miss = bug
    assert blamed(game, bug) == [first_of(f"{game}.{known_miss[0] if known_miss else rule}")]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        pytest.param("defifoo", "first-come lightning wood game-tie", marks=pytest.mark.slow),
        pytest.param(
            "defifoo", "straw-placement stone-placement fire", marks=pytest.mark.exhaustive
        ),
        pytest.param("forfort", "ram-range drawbridge repel points", marks=pytest.mark.exhaustive),
        pytest.param("forfort", "army-blocks-army siege hit", marks=pytest.mark.exhaustive),
    ],
)
def test_several_bugs_are_as_many_groups(blamed, game, rules):
    bugs = [next(bug for bug in BUGS if bug[:2] == (game, rule)) for rule in rules.split()]
    assert blamed(game, *bugs) == sorted(first_of(f"{game}.{rule}") for rule in rules.split())
