"""One bug must read as one bug, on the right rule, with the facts that decide it."""

import sys
import tomllib
from functools import cache
from pathlib import Path

import pytest

from rulespec.core.rules import rules_of
from rulespec.forfort.moves import Invade
from rulespec.games import find_rule
from rulespec.porting.conformance.blame import spectra
from rulespec.porting.conformance.blame.evidence import SINGLE_STEPS
from rulespec.porting.conformance.choosing import Patterns
from rulespec.porting.conformance.client import Client
from rulespec.porting.conformance.process import Process
from rulespec.porting.conformance.report import as_json, as_text
from rulespec.porting.conformance.run import ConformanceRun
from rulespec.porting.protocol.abilities import everything
from rulespec.porting.protocol.server import respond

HERE = Path(__file__).parent
BUGS = [
    (game, *bug)
    for game, bugs in tomllib.loads((HERE / "bugs.toml").read_text()).items()
    for bug in bugs
]
# One for each kind of evidence: a condition, an amount passed on, a part of a score.
IN_CI = {"forfort.watchtower-stops-army", "forfort.trebuchet-dungeon", "defifoo.stronger-houses"}
MERGED = {
    "straw-placement stone-placement fire": "defifoo.stone-placement",
    "army-blocks-army siege hit": "forfort.siege",
}
in_favour = cache(spectra.in_favour)


def examined(port, vectors):
    run = ConformanceRun()
    run.examine(Client(port), vectors, Patterns([]), lambda items, label: items)
    run.conclude()
    return run


@pytest.fixture
def blamed(suite, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(HERE.parents[1]))
    monkeypatch.setattr(spectra, "in_favour", in_favour)

    def groups(game, *bugs):
        edits = [part for bug in bugs for part in (f"{game}/rules/{bug[2]}.py", *bug[3:5])]
        vectors = [v for v in suite if v.id.startswith(game) and v.question.op in SINGLE_STEPS]
        with Process([sys.executable, str(HERE / "ports" / "sabotaged.py"), *edits], 60) as port:
            return examined(port.ask, vectors).groups

    return groups


def first_of(id):
    """Rules that share a function count as one."""
    return rules_of(find_rule(id).function)[0].id


def headings(groups):
    return sorted(first_of(group.rule.id) if group.rule else group.title for group in groups)


def marked(bug):
    id = f"{bug[0]}.{bug[1]}"
    return pytest.param(
        bug, id=id, marks=pytest.mark.slow if id in IN_CI else pytest.mark.exhaustive
    )


@pytest.mark.parametrize("bug", [marked(bug) for bug in BUGS])
def test_a_seeded_bug_is_one_group_on_its_rule(blamed, request, bug):
    game, rule, _, _, _, *miss = bug
    groups = blamed(game, bug)
    if miss != ["not in the top three"]:
        assert find_rule(f"{game}.{rule}") in (groups[0].rule, *groups[0].related)
    if miss:
        request.applymarker(pytest.mark.xfail(reason=miss[0], strict=False))
    assert headings(groups) == [first_of(f"{game}.{rule}")]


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
def test_several_bugs_are_as_many_groups(blamed, request, game, rules):
    bugs = [next(bug for bug in BUGS if bug[:2] == (game, rule)) for rule in rules.split()]
    wanted = sorted(first_of(f"{game}.{rule}") for rule in rules.split())
    groups = blamed(game, *bugs)
    if merged := MERGED.get(rules):
        # Two bugs in like rules make one group, and the second rule is then the first runner-up.
        assert find_rule(merged) in [group.related[0] for group in groups]
        assert sorted([*headings(groups), merged]) == wanted
        request.applymarker(pytest.mark.xfail(reason="two bugs are one group", strict=True))
    assert headings(groups) == wanted


def changed(vectors, change):
    """A run against the reference in this process. `change` may give another answer."""
    asked = {id(vector.question.request): vector for vector in vectors}

    def port(request):
        if request["op"] == "hello":
            return everything()
        return change(asked[id(request)].question, respond(request)) or respond(request)

    return examined(port, vectors)


@pytest.fixture(scope="module")
def invasions(suite):
    moves = (v for v in suite if v.id.startswith("forfort.apply") and "state" in v.expected)
    return [v for v in moves if isinstance(v.question.given["move"], Invade)]


def enemy_is_out(state, move):
    return not state.players[move.enemy].dungeon


@pytest.mark.slow
def test_a_bug_in_one_context_is_said_to_be_only_there(invasions):
    run = changed(invasions, lambda asked, _: enemy_is_out(**asked.given) and {"refused": []})
    (group,) = as_json(run)["groups"]
    assert (group["rule"], group["context"]["name"]) == ("forfort.out-fort-invaded", "enemy-out")
    assert "only against a player who is out. Elsewhere the port gets" in as_text(run)


@pytest.mark.slow
@pytest.mark.parametrize(
    "chosen",
    [
        lambda out, others: (out, []),
        lambda out, others: (out[:1], out[1:] + others),
        lambda out, others: (out + others[:1], others[1:]),
    ],
    ids=["nothing passes elsewhere", "one failure", "one failure elsewhere"],
)
def test_no_context_is_named_without_the_evidence(invasions, chosen):
    out = [vector for vector in invasions if enemy_is_out(**vector.question.given)]
    failing, passing = chosen(out, [vector for vector in invasions if vector not in out])
    questions = [vector.question for vector in failing]
    run = changed(failing + passing, lambda asked, _: asked in questions and {"refused": []})
    assert [group.confinement for group in run.groups] == [None]


def test_a_run_with_no_failure_traces_nothing(suite, monkeypatch):
    monkeypatch.delattr(spectra, "in_favour")
    assert changed([v for v in suite if v.question.op == "apply"][:5], lambda *_: None).ok


def refused(question, answer):
    return {"refused": []}


def armies_reversed(question, answer):
    state = question.request["state"]
    players = [each | {"armies": each["armies"][::-1]} for each in state["players"]]
    return respond(question.request | {"state": state | {"players": players}})


def nothing_struck(question, answer):
    answer["state"]["board"] = question.request["state"]["board"]
    return answer


@pytest.mark.parametrize(
    ("example", "change", "facts"),
    [
        ("forfort-covered-watchtower", refused, [".fort[", '"protected-']),
        ("forfort-older-army-goes-first", armies_reversed, [".armies: ["]),
        ("forfort-siege-power-twice", refused, ["Power of the siege: times = 2"]),
        ("defifoo-lightning-clears-a-fire", nothing_struck, ['"card": "fire"}, {"owner"']),
        ("forfort-ram-hits-a-wall", refused, []),
    ],
)
def test_a_failure_shows_the_deciding_facts_that_the_board_hides(suite, example, change, facts):
    shown = (v for v in suite if v.question.op == "apply" and f"example {example}" in v.sources)
    run = changed([next(shown)], change)
    lines = as_json(run)["groups"][0]["example"]["hidden"]
    assert all(line in as_text(run) for line in lines)
    assert any(all(fact in line for fact in facts) for line in lines) if facts else not lines
