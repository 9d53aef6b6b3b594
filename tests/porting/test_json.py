import json
import re
from pathlib import Path
from random import Random

import attrs
import pytest
from jsonschema import Draft202012Validator

from rulespec import InvalidInput, defifoo, forfort
from rulespec.contract.play import varied_game
from rulespec.games import all_games, find_game, load_edition
from rulespec.porting import from_json, schema, to_json

HERE = Path(__file__).parent
SAMPLES = (HERE / "format-1.jsonl").read_text().splitlines()
each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)


def sample(game, kind):
    return next(d for d in map(json.loads, SAMPLES) if d["game"] == game and kind in d)


def edited(game, kind, path, value):
    document = place = sample(game, kind)
    *steps, last = kind, *path
    for step in steps:
        place = place[step]
    if value is ...:
        del place[last]
    else:
        place[last] = value
    return json.dumps(document)


@each_game
def test_every_position_round_trips_and_plays_on_identically(game):
    for seed in range(3):
        setup, moves, states = varied_game(game, seed)
        assert from_json(to_json(setup)) == setup
        for state, move, after in zip(states, moves, states[1:]):
            assert game.apply(from_json(to_json(state)), from_json(to_json(move))) == after
        assert from_json(to_json(states[-1])) == states[-1]


@pytest.mark.parametrize("name", ["citadel", "skirmish"])
def test_an_edition_travels_in_full_or_by_name(name):
    edition = load_edition(HERE.parent / "editions" / f"{name}.toml")
    state = varied_game(find_game("forfort"), 1, edition=edition)[2][-3]
    document = json.loads(to_json(state))
    assert from_json(json.dumps(document)) == state
    document["state"]["edition"] = name
    assert from_json(json.dumps(document), edition=edition) == state
    with pytest.raises(InvalidInput, match=f"state.edition names '{name}'"):
        from_json(json.dumps(document))


def test_what_format_1_wrote_is_still_read_and_written_alike():
    """Never edit format-1.jsonl: users have files like it."""
    for line in SAMPLES:
        assert to_json(from_json(line)) == line
    assert any(from_json(json.dumps(sample("forfort", "state"))).waiting)
    assert any(p.face_down for p in from_json(json.dumps(sample("defifoo", "state"))).players)


def test_every_kind_of_document_fits_its_schema_and_no_other():
    for document in map(json.loads, SAMPLES):
        *_, kind = document
        Draft202012Validator.check_schema(found := schema(document["game"], kind))
        Draft202012Validator(found).validate(document)
        assert not Draft202012Validator(found).is_valid(document | {kind: {"other": 1}})


def test_the_state_in_the_manual_is_a_sound_one():
    page = (HERE.parents[1] / "docs/porting/json.md").read_text(encoding="utf-8")
    shown = re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]
    assert from_json(f'{{"format": 1, "game": "defifoo", "state": {shown}}}').round == 3


def test_a_view_does_not_change_with_what_is_secret():
    state = from_json(json.dumps(sample("forfort", "state")))
    mine, theirs = state.players[:2]
    top, *rest = theirs.dungeon
    other = attrs.evolve(theirs, hand=theirs.hand[:1] * 3, dungeon=(top, *reversed(rest)))
    changed = attrs.evolve(state, players=(mine, other, *state.players[2:]))
    assert to_json(forfort.view(changed, 0)) == to_json(forfort.view(state, 0))
    assert to_json(forfort.view(changed, 1)) != to_json(forfort.view(state, 1))

    start = defifoo.new_game(seed=1)
    placed = [m for m in defifoo.legal_moves(start, 1) if str(m).endswith("A1")]
    assert len(placed) > 1
    assert len({to_json(defifoo.view(defifoo.apply(start, move), 0)) for move in placed}) == 1


@each_game
def test_unordered_zones_are_read_in_any_order(game):
    def reversing(value, key=None):
        if isinstance(value, dict):
            return {name: reversing(part, name) for name, part in reversed(value.items())}
        if not isinstance(value, list):
            return value
        unordered = key in ("hand", "discards", "arrows", "continents", "winners", "tallies")
        return [reversing(item) for item in (value[::-1] if unordered else value)]

    for kind in ("setup", "state", "view", "outcome"):
        document = sample(game.name, kind)
        assert from_json(json.dumps(reversing(document))) == from_json(json.dumps(document))


def test_json_as_people_type_it():
    clean = json.dumps(sample("defifoo", "state"), indent=1)
    typed = clean.title().replace("Null", "null").replace("Defifoo", "Défifoo")
    typed = "\ufeff" + typed.replace('": ', '"\u00a0:\t').replace("\n", "\r\n")
    assert from_json(typed) == from_json(clean)
    assert from_json(edited("defifoo", "view", ["round"], 3.0)).round == 3


@pytest.mark.parametrize(
    ("game", "path", "value", "message"),
    [
        ("defifoo", ["round"], "3", 'state.round must be a whole number, not "3"'),
        ("defifoo", ["round"], True, "state.round must be a whole number, not true"),
        ("defifoo", ["round"], 1.5, "state.round must be a whole number, not 1.5"),
        ("defifoo", ["round"], 19, "state.round must be 1 to 18, not 19"),
        ("defifoo", ["round"], ..., "state lacks the key 'round'"),
        ("defifoo", ["Round"], 1, "state has the key 'round' twice"),
        ("defifoo", ["rounds"], 1, "state has the unknown key 'rounds'"),
        ("defifoo", ["players", 1, "hand"], "wood", "state.players[1].hand must be a list"),
        ("defifoo", ["players", 1, "hand", 2], "stome", "state.players[1].hand[2] must be straw"),
        ("defifoo", ["players", 1, "hand", 0], ..., "state.players[1] breaks the invariant: "),
        ("defifoo", ["players", 0, "pile"], ["wood"] * 1001, "pile is too long: the limit is"),
        ("defifoo", ["board", "A1"], [{"owner": 0}], "state.board[A1][0] lacks the key 'card'"),
        ("defifoo", ["board", "H1"], [], "state.board has the unknown key 'H1'"),
        ("defifoo", ["options", "forfeit"], "anytime", "did you mean 'any-time'?"),
        ("forfort", ["last_turn"], 0, "state.last_turn must be true or false, not 0"),
        ("forfort", ["players", 0, "hand", 0], "angle:ram", "hand[0] cannot be read: 'angle:ram'"),
        ("forfort", ["players", 1, "discards"], ["army"] * 4, "breaks the invariant"),
        ("forfort", ["waiting", "ram"], -1, "must be at least 0, not -1"),
    ],
)
def test_a_fault_is_refused_with_its_path_and_reason(game, path, value, message):
    with pytest.raises(InvalidInput, match=re.escape(message)):
        from_json(edited(game, "state", path, value))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 2, "something": "new"}', "format 2, which is newer.*upgrade rulespec"),
        ('{"format": 0}', "no format 0"),
        ('{"game": "defifoo"}', "lacks the key 'format'"),
        ('{"format": 1, "game": "chess", "move": "e4"}', "'chess' is not a game"),
        ('{"format": 1, "game": "defifoo", "edition": "stand-in"}', "document holds one setup"),
        ('{"format": 1, "format": 1}', "given twice"),
        ("[]", "must be an object"),
        ("[" * 1000, "nested too deeply"),
        (b"{}", "must be text"),
    ],
    ids=range(9),
)
def test_what_is_no_document_is_refused(text, message):
    with pytest.raises(InvalidInput, match=message):
        from_json(text)


def test_what_has_no_json_form_is_refused():
    with pytest.raises(InvalidInput, match="a dict has no JSON form"):
        to_json({})
    with pytest.raises(InvalidInput, match=r"move\.card must be"):
        to_json(defifoo.Forfeit(0, "wood"))


def test_a_damaged_document_is_refused_or_read_as_a_sound_value(damage):
    random, read = Random(0), 0
    for _ in range(1000):
        try:
            value = from_json(json.dumps(damage(json.loads(random.choice(SAMPLES)), random)))
        except InvalidInput:
            continue
        read += 1
        assert from_json(to_json(value)) == value
    assert 0 < read < 500
