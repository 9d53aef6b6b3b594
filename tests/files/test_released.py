"""What the first release wrote still opens, and means the same."""

from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"
EDITION = RELEASED / "edition.toml"


@pytest.mark.parametrize(
    ("game", "moves", "scores"), [("defifoo", 51, [1, 0, 1]), ("forfort", 18, [7, 3, 4])]
)
def test_a_record_replays_to_the_same_result(cli, game, moves, scores):
    result = cli("replay", RELEASED / f"{game}.txt", "--edition", EDITION, "--json")
    last = result.objects[-1]
    assert (result.status, last["step"]) == (0, moves)
    assert (last["winners"], last["scores"]) == (["P1"], scores)


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ("defifoo", ["--continents", "A,C", "--option", "game-tie=youngest"]),
        ("forfort", ["--edition", EDITION, "--option", "hit=top-card"]),
    ],
)
def test_a_seed_gives_the_same_record(cli, game, flags):
    cli("simulate", game, "--players", 3, "--seed", 7, *flags, "--out", "again.txt")
    assert Path("again.txt").read_text("utf-8") == (RELEASED / f"{game}.txt").read_text("utf-8")
