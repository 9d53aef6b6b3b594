import json
from hashlib import sha256
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rulespec.core.options import chosen_options, option_values
from rulespec.games import all_games, all_rules
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.protocol.operations import operations_of
from rulespec.porting.vectors.vector import read_vectors
from rulespec.rulebook.examples import all_examples
from rulespec.verify import catalogue

each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)

# How many stored questions were first released, and a hash of their ids. Never change a pair.
# Each game's index.txt lists the later ones, and the tool that writes it refuses to lose one.
PINNED = {"defifoo": [(1438, "24458d2433c3a30e")], "forfort": [(1935, "095eed7830d84261")]}


def of(suite, game):
    return [vector for vector in suite if vector.question.codec.game is game]


@pytest.mark.slow
@each_game
def test_no_id_has_changed_or_gone(suite, stored, game):
    ids = [question.id for question in stored if question.codec.game is game]
    for count, digest in PINNED[game.name]:
        assert sha256(" ".join(ids[:count]).encode()).hexdigest()[:16] == digest
    assert set(ids[:count]) <= {vector.id for vector in suite}
    # The rest come from the examples and the witnesses. Add a new one's id; never remove one.
    listed = Path(__file__).with_name("other-ids.txt").read_text().split()
    others = {vector.id for vector in of(suite, game) if vector.question.op != "follow"} - set(ids)
    assert others == {each for each in listed if each.startswith(game.name)} - set(ids)


@each_game
def test_every_rule_refusal_option_value_and_operation_is_covered(suite, game):
    vectors, rules = of(suite, game), all_rules(game.name)
    unseen = {rule.id for rule in rules if rule.function}
    for vector in sorted(vectors, key=lambda each: not each.shows and each.question.op == "apply"):
        unseen -= set(vector.rules) if unseen else set()
    assert not unseen
    steps = [v for v in vectors if v.question.op in ("start", "apply", "series")]
    alone = {v.expected["refused"][0] for v in steps if len(v.expected.get("refused", ())) == 1}
    assert alone == {rule.id for rule in rules if rule.refusal}
    positions = [v.question.position for v in vectors if v.question.position]
    played = {pair for each in positions for pair in chosen_options(each.options).items()}
    values = option_values(game.options_type)
    assert played == {(name, value) for name in values for value in values[name]}
    assert {vector.question.op for vector in vectors} == set(operations_of(codec_of(game)))


def test_what_the_first_release_wrote_is_still_read_and_written_alike(suite):
    """Never edit format-1-vectors.jsonl: ports keep files like it."""
    file, ours = Path(__file__).with_name("format-1-vectors.jsonl"), {v.id: v for v in suite}
    for vector, line in zip(read_vectors(file), file.read_text().splitlines(), strict=True):
        # What comes before the request says which rules ran, and that follows the source.
        assert ours[vector.id].line().endswith(line[line.index(',"request":') :])


def test_rules_are_written_in_the_order_of_the_first_release():
    released = Path(__file__).with_name("format-1-rules.txt").read_text().split()
    assert [rule.id for rule in all_rules() if rule.id in released] == released


def test_every_edition_in_it_is_called_a_stand_in(suite):
    notices = {vector.question.notice for vector in suite if vector.question.codec.editions}
    assert [str(notice)[:16] for notice in notices] == ["Stand-in edition"]


def test_the_examples_and_the_witnesses_are_in_it(suite):
    sources = {source for vector in suite for source in vector.sources}
    wanted = {f"example {each.id}" for each in all_examples()}
    wanted |= {f"witness {x.name}" for x in catalogue() if x.records and not x.is_extreme}
    assert wanted <= sources


@pytest.mark.slow
def test_the_written_suite_is_small_deterministic_and_fits_its_schemas(cli, suite):
    status, out = cli("vectors", "out")
    assert (status, "Stand-in edition" in out) == (0, True)
    assert sum(file.stat().st_size for file in Path("out").rglob("*")) < 30_000_000
    lines = []
    for name, count in json.loads(Path("out/manifest.json").read_text())["files"].items():
        held = Path("out", name).read_text().splitlines()
        assert len(held) == count
        schema = json.loads(
            Path("out", name).with_name("schemas").joinpath("vector.json").read_text()
        )
        for line in held[:: max(1, count // 8)]:
            Draft202012Validator(schema).validate(vector := json.loads(line))
        assert not Draft202012Validator(schema).is_valid(vector | {"expect": {}})
        lines += held
    assert lines == [vector.line() for vector in suite]
    assert cli("vectors", "out")[0] == 2
