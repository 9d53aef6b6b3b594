import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rulespec.core.errors import InvalidInput
from rulespec.games import find_game, find_rule, load_edition
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.conformance.choosing import Patterns, read_known_failures
from rulespec.porting.conformance.client import Client
from rulespec.porting.conformance.report import as_json, as_junit, as_text
from rulespec.porting.conformance.run import ConformanceRun
from rulespec.porting.protocol.abilities import everything
from rulespec.porting.protocol.messages import ask
from rulespec.porting.protocol.server import respond
from rulespec.porting.vectors.vector import Vector, read_vectors

HERE = Path(__file__).parent
SERVE = [sys.executable, "-m", "rulespec", "serve"]
SABOTAGED = [sys.executable, HERE / "ports" / "sabotaged.py"]
STONE_BURNS = [*SABOTAGED, "defifoo/rules/placement.py", "top != Card.STONE", "True"]


@pytest.fixture(autouse=True)
def _ports_find_rulespec(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(HERE.parents[1]))


def examined(vectors, change=lambda request, answer: answer, games=None):
    """A run against the reference in this process, with its answers changed."""

    def port(request):
        if request["op"] == "hello":
            return everything() | ({} if games is None else {"games": games})
        return change(request, respond(request))

    run = ConformanceRun()
    run.examine(Client(port), vectors, Patterns([]), lambda items, label: items)
    run.conclude()
    return run


def some(suite, prefix, count=20):
    found = [vector for vector in suite if vector.id.startswith(prefix)]
    return found[:: max(1, len(found) // count)]


def examples(suite, prefix):
    return [v for v in suite if v.id.startswith(prefix) and v.sources[0].startswith("example")]


@pytest.mark.slow
def test_the_reference_passes_the_whole_suite_and_random_games(cli, suite):
    status, report = cli("conform", "--json", "--timeout", 60, "--random-games", 5, "--", *SERVE)
    assert (status, report["fault"], report["verdict"]) == (0, None, "PASSED")
    assert report["counts"] == {"passed": len(suite), "failed": 0, "known": 0, "skipped": 0}
    assert report["random"]["games"] == 10


@pytest.mark.slow
def test_the_reference_passes_with_an_owners_edition(cli):
    edition = HERE.parent / "editions" / "skirmish.toml"
    flags = (
        "--json",
        "--timeout",
        60,
        "--game",
        "forfort",
        "--edition",
        edition,
        "--random-games",
        5,
    )
    status, report = cli("conform", *flags, "--", *SERVE, "--edition", edition)
    assert (status, report["notices"]) == (0, [])
    assert report["counts"]["passed"] > 300


def test_a_failure_shows_the_rule_the_position_and_the_move_and_can_be_known(cli, few_vectors):
    conform = "conform", "--timeout", 60, "--vectors", few_vectors
    files = "--junit", "out.xml", "--report", "out.json", "--list-failures", "known.txt"
    status, out = cli(*conform, *files, "--", *STONE_BURNS)
    assert status == 1
    assert out.startswith("1. defifoo.stone-does-not-burn: ")
    assert find_rule("defifoo.stone-does-not-burn").text[:60] in out
    assert "A  P1:stone" in out
    assert "Move: P2 fire A1" in out
    report = json.loads(Path("out.json").read_text())
    (group,) = report["groups"]
    assert group["example"]["expected"] == {"refused": ["defifoo.stone-does-not-burn"]}
    cases = ElementTree.parse("out.xml").findall(".//testcase[failure]")
    assert [case.get("name") for case in cases] == group["vectors"]

    assert cli(*conform, *files, "--", *SERVE)[0] == 2  # Nothing is overwritten unasked.
    status, report = cli(*conform, "--json", "--known-failures", "known.txt", "--", *STONE_BURNS)
    assert (status, report["counts"]["known"]) == (0, len(cases))
    status, report = cli(*conform, "--json", "--known-failures", "known.txt", "--", *SERVE)
    assert (status, sorted(report["fixed"])) == (0, sorted(group["vectors"]))


def test_filters_narrow_each_other_and_a_run_of_nothing_fails(cli, few_vectors):
    conform = "conform", "--timeout", 60, "--vectors", few_vectors
    filters = "--game", "Défifoo", "--op", "apply", "--rule", "defifoo.fire", "--skip", "*0"
    wanted = [
        vector
        for vector in map(json.loads, few_vectors.read_text().splitlines())
        if "defifoo.apply" in vector["id"] and "defifoo.fire" in vector["rules"]
        if not vector["id"].endswith("0")
    ]
    status, report = cli(*conform, "--json", *filters, "--", *SERVE)
    assert (status, report["counts"]["passed"]) == (0, len(wanted))
    status, out = cli(*conform, "--only", "no.such.*", "--", *SERVE)
    assert (status, "Nothing passed" in out) == (1, True)


def test_a_vector_that_the_rules_contradict_is_refused(cli, suite):
    vector = json.loads(next(v for v in suite if v.expect.get("moves")).line())
    vector["expect"]["moves"].pop()
    Path("bad.jsonl").write_text(f"\n{json.dumps(vector)}\n")
    status, out = cli("conform", "--vectors", "bad.jsonl", "--", *SERVE)
    assert (status, "bad.jsonl: line 2: this vector expects what" in out) == (2, True)


@pytest.mark.slow
def test_random_play_finds_shrinks_and_saves_what_the_vectors_miss(cli, few_vectors):
    rare = "len(state.board[space]) == 2 and len(state.players) > 2 and state.round > 4"
    edit = f"return lay(state, 0 if {rare} else seat, Card.STONE, space)"
    port = [
        *SABOTAGED,
        "defifoo/rules/cards.py",
        "return lay(state, seat, Card.STONE, space)",
        edit,
    ]
    conform = "conform", "--json", "--timeout", 60, "--game", "defifoo"
    flags = "--vectors", few_vectors, "--op", "apply", "--random-games", 100, "--seed", 1
    status, report = cli(*conform, *flags, "--", *port)
    assert (status, report["counts"]["failed"]) == (1, 1)
    assert [group["rule"] for group in report["groups"]] == ["defifoo.stone"]
    saved = report["random"]["saved"]
    request = json.loads(Path(saved).read_text())["request"]
    state, target = request["state"], request["move"].split()[-1]
    assert len(state["players"]) == 3
    assert set(state["continents"]) <= {space[0] for space in (*state["board"], target)}
    assert [len(stack) for stack in state["board"].values()] == [2]
    assert cli(*conform, "--vectors", saved, "--", *port)[1]["counts"]["failed"] == 1
    assert cli(*conform, "--vectors", saved, "--", *SERVE)[0] == 0


def test_a_partial_port_is_asked_only_what_it_declares_and_never_told_an_answer(suite):
    asked = []

    def noting(request, answer):
        asked.append(request)
        return answer

    games = {"forfort": {"operations": ["legal"], "players": [2]}}
    run = examined(some(suite, "", 60) + some(suite, "forfort.legal"), noting, games)
    assert run.ok
    for request in asked:
        assert set(request) == {"op", "game", "state"}
        state = request["state"]
        assert (len(state["players"]), state["edition"]) == (2, "stand-in")
        assert state["options"]["hit"] == "whole-stack"
    for lack in ("the game defifoo", "the operation apply of forfort", "the option "):
        assert f"the port does not declare {lack}" in as_text(run)
    assert not examined(some(suite, ""), games={}).ok


def test_order_is_ignored_only_where_it_means_nothing(suite):
    def reversing(*keys):
        def change(request, answer):
            for player in answer.get("state", {}).get("players", ()):
                player.update({key: player[key][::-1] for key in keys})
            return answer | ({"moves": answer["moves"][::-1]} if "moves" in answer else {})

        return change

    vectors = some(suite, "forfort.apply") + some(suite, "forfort.legal", 5)
    assert examined(vectors, reversing("hand", "discards")).ok
    assert ".dungeon: " in as_text(examined(vectors, reversing("dungeon")))


@pytest.mark.parametrize(
    ("cite", "ok"),
    [
        (lambda broken: broken[-1:], True),
        (lambda broken: [], True),
        (lambda broken: [*broken, "defifoo.deck"], False),
        (lambda broken: True, False),
    ],
)
def test_a_port_may_cite_any_broken_rule_and_no_other(suite, cite, ok):
    vectors = [v for v in some(suite, "defifoo.apply", 99) if len(v.expect.get("refused", ())) > 1]
    assert examined(vectors, lambda _, answer: {"refused": cite(answer["refused"])}).ok == ok


def test_a_fault_of_form_is_one_group_and_blames_no_rule(suite):
    def numbers_for_flags(request, answer):
        answer["view"]["last_turn"] = int(answer["view"]["last_turn"])
        return answer

    (group,) = examined(some(suite, "forfort.view"), numbers_for_flags).groups
    assert (group.rule, group.title) == (None, "The form of view.last_turn")
    (group,) = examined(some(suite, "forfort.view"), lambda *_: {"error": "to do"}).groups
    assert (group.rule, group.title) == (None, "Every view request fails")


@pytest.mark.parametrize(
    ("cite", "advice"),
    [
        (lambda id: id.removeprefix("defifoo."), "did you mean 'defifoo."),
        (lambda id: "???", "to cite none, answer []"),
        (lambda id: None, "to cite none, answer []"),
    ],
)
def test_citing_what_is_no_rules_id_is_a_fault_of_form(suite, cite, advice):
    vectors = [v for v in some(suite, "defifoo.apply", 60) if "refused" in v.expect]
    run = examined(vectors, lambda _, answer: {"refused": [cite(answer["refused"][0])]})
    assert [group.title for group in run.groups] == ["The form of refused[]"]
    assert advice in as_text(run)


def test_a_move_listed_twice_is_one_group_though_it_spoils_the_counts_too(suite):
    def doubling_after_one_move(request, answer):
        if request["op"] == "legal" and request["state"] != vector.question.request["state"]:
            return {"moves": answer["moves"] * 2}
        if request["op"] == "perft" and request["depth"] == 2:
            return {"counts": {move: 2 * count for move, count in answer["counts"].items()}}
        return answer

    perfts = (v for v in suite if v.id.startswith("forfort.perft"))
    vector = next(v for v in perfts if v.question.given["depth"] == 2)
    (group,) = examined([vector], doubling_after_one_move).groups
    assert group.title == "The form of moves"


def test_a_wrong_amount_of_points_is_not_blamed_on_a_rule_that_moves_clear(suite):
    def halving(request, answer):
        for seat, points in enumerate((answer.get("outcome") or {}).get("points", ())):
            points["dungeon"] //= 2
            answer["outcome"]["scores"][seat] -= points["dungeon"]
        return answer

    vectors = some(suite, "forfort.outcome", 30) + some(suite, "forfort.apply", 400)
    vectors += examples(suite, "forfort.outcome")
    assert [group.rule.id for group in examined(vectors, halving).groups] == ["forfort.points"]


def test_a_port_is_asked_for_an_owners_edition_only_if_it_names_it():
    edition = load_edition(HERE.parent / "editions" / "skirmish.toml")
    codec = codec_of(find_game("forfort"), edition)
    vectors = [Vector(ask(codec, "edition", name=name)) for name in ("stand-in", "skirmish")]

    def run(editions):
        hello = everything() | {
            "games": {"forfort": {"operations": ["edition"], "editions": editions}}
        }
        only_copy = vectors[0].expect
        run = ConformanceRun()
        client = Client(lambda request: hello if request["op"] == "hello" else dict(only_copy))
        run.examine(client, vectors, Patterns([]), lambda items, label: items)
        run.conclude()
        return run

    assert as_json(run("any"))["counts"] == {"passed": 1, "failed": 0, "known": 0, "skipped": 1}
    (group,) = run(["skirmish"]).groups
    assert (group.rule, group.title) == (None, "The port's copy of the edition")


@pytest.mark.parametrize(
    ("part", "key", "rule"), [("powers", "ram_lines", "powers"), (None, "deck", "cards")]
)
def test_a_wrong_copy_of_the_stand_in_is_blamed_on_its_part(suite, part, key, rule):
    def dropping(request, answer):
        answer["edition"].get(part, answer["edition"])[key].pop()
        return answer

    (group,) = examined(some(suite, "forfort.edition"), dropping).groups
    assert group.rule.id == f"forfort.stand-in-{rule}"


def test_every_report_of_a_failure_says_that_the_edition_is_a_stand_in(suite):
    run = examined(some(suite, "forfort.view", 3), lambda *_: {"error": "to do"})
    (notice,) = as_json(run)["notices"]
    assert notice.startswith("Stand-in edition")
    assert notice in ElementTree.fromstring(as_junit(run).encode()).findtext(".//system-out")


def test_a_wrong_start_shows_the_shuffles(suite):
    vector = next(v for v in suite if v.expect == {"refused": ["defifoo.deck"]})
    text = as_text(examined([vector], lambda *_: {"refused": ["defifoo.players"]}))
    for shuffle in vector.question.request["setup"]["shuffles"]:
        assert f"{len(shuffle)} items: {json.dumps(shuffle)}" in text


def test_a_ports_name_cannot_add_a_line_to_the_report():
    client = Client(lambda _: everything() | {"name": "mine\nPASSED"})
    assert client.abilities.name == "mine PASSED"


ONE, OTHER = "defifoo.apply.0123456789", "forfort.legal.abcdef0123"


@pytest.mark.parametrize(
    "text",
    [f"* {ONE}\r\n* {OTHER} # why", f"- {ONE.upper()}\n\u2022\xa0{OTHER}", f"{ONE}, {OTHER},"],
)
def test_known_failures_are_read_as_people_list_them(tmp_path, text):
    (tmp_path / "known").write_text(text, encoding="utf-16")
    known = read_known_failures(tmp_path / "known")
    assert (known.exact, known.wild) == ({ONE, OTHER}, [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("*\n/* why */", "line 2: '/*' is not a vector's id"),
        ("defifoo.wood", "line 1: 'defifoo.wood' is not a vector's id"),
        ("*" + "[a" * 1000, "is not a vector's id"),
        ("*a\n" * 2000, "line 1001: too many patterns"),
    ],
    ids=range(4),
)
def test_what_is_no_known_failure_is_refused(tmp_path, text, message):
    (tmp_path / "known").write_text(text)
    with pytest.raises(InvalidInput) as refusal:
        read_known_failures(tmp_path / "known")
    assert message in str(refusal.value)


def test_a_file_without_vectors_is_not_passed_over(cli, few_vectors):
    Path("empty").touch()
    status, out = cli("conform", "--vectors", few_vectors, "--vectors", "empty", "--", *SERVE)
    assert (status, out) == (2, "rulespec: empty: holds no vectors\n")


def test_a_card_drawn_from_an_empty_pile_is_blamed_on_its_rule(suite):
    def drawing_null(request, answer):
        before, after = request["state"], answer.get("state")
        if after and after["round"] > before["round"] > 12:
            after["players"][0]["hand"].append(None)
        return answer

    vectors = some(suite, "defifoo.apply", 60) + examples(suite, "defifoo.apply")
    (group,) = examined(vectors, drawing_null).groups
    assert group.rule.id == "defifoo.empty-pile"


def test_a_view_that_shows_too_much_is_blamed_on_secrecy(suite):
    def leaking(request, answer):
        answer["view"]["players"][0]["hand"] = request["state"]["players"][0]["hand"]
        return answer

    (group,) = examined(some(suite, "defifoo.view"), leaking).groups
    assert group.rule.id == "defifoo.secret"


def test_a_port_that_plays_another_value_of_an_option_is_told_so(suite):
    def ignoring(request, answer):
        options = request["state"]["options"] | {"game-tie": "shared"}
        return respond(request | {"state": request["state"] | {"options": options}})

    run = examined(some(suite, "defifoo.outcome", 100), ignoring)
    assert [group.rule.id for group in run.groups] == ["defifoo.game-tie"]
    assert "Asked for game-tie: youngest, the port plays game-tie: shared." in as_text(run)


def test_a_port_may_cite_a_broken_rule_that_a_stored_vector_leaves_out(suite, tmp_path):
    vector = next(each for each in suite if len(each.expected.get("refused", ())) > 1)
    first, *others = vector.expected["refused"]
    file = tmp_path / "one.jsonl"
    file.write_text(json.dumps(json.loads(vector.line()) | {"expect": {"refused": [first]}}))
    assert examined(list(read_vectors(file)), lambda request, answer: {"refused": others}).ok
