import json
import os
import shutil
import subprocess
from itertools import groupby

import pytest

from rulespec.cli import run
from rulespec.games import all_games
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.vectors.building import build_suite
from rulespec.porting.vectors.stored import stored_lines, stored_questions
from rulespec.porting.vectors.writing import write_suite

TYPESCRIPT = "typescript@7.0.2"


@pytest.fixture(scope="session")
def suite():
    return build_suite()


@pytest.fixture(scope="session")
def stored():
    """Every stored question on its state, even if the suite only asks it in play."""
    codecs = map(codec_of, all_games())
    return [each for codec in codecs for each in stored_questions(codec, stored_lines(codec))]


@pytest.fixture(scope="session")
def few_vectors(suite, tmp_path_factory):
    """A file with Défifoo's examples and one vector of every operation of both games."""
    chosen = [v for v in suite if v.shows and v.id.startswith("defifoo")]
    chosen += {v.id.rpartition(".")[0]: v for v in suite}.values()
    path = tmp_path_factory.mktemp("vectors") / "few.jsonl"
    path.write_text("".join(f"{vector.line()}\n" for vector in dict.fromkeys(chosen)))
    return path


@pytest.fixture(scope="session")
def sample(suite):
    """An even spread of each operation of both games, among those refused and those not."""

    def kind(vector):
        return vector.id.rpartition(".")[0], "refused" in vector.expected

    chosen = set()
    for (name, _), group in groupby(sorted(suite, key=kind), kind):
        alike, wanted = list(group), 2 if name.endswith(("follow", "play", "perft")) else 10
        chosen |= set(alike[:: max(1, len(alike) // wanted)])
    return [vector for vector in suite if vector in chosen]


@pytest.fixture(scope="session")
def written(sample, tmp_path_factory):
    """The sample, as `rulespec vectors` would write it."""
    write_suite(sample, directory := tmp_path_factory.mktemp("sample") / "vectors")
    return directory


def on_path(program):
    found = shutil.which(program)
    if found is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"this test needs Node 18 or later with npm, and {program} is not on the PATH")
    return found


@pytest.fixture(scope="session")
def node():
    return on_path("node")


@pytest.fixture(scope="session")
def tsc():
    """Checks files strictly, and gives the errors. npx fetches TypeScript into its own cache."""

    def check(*files):
        command = [on_path("npx"), "--yes", f"--package={TYPESCRIPT}", "tsc", "--strict"]
        command += ["--noEmit", "--pretty", "false", "--lib", "es2022", "--module", "nodenext"]
        command += files
        run = subprocess.run(command, cwd=files[0].parent, capture_output=True, text=True)
        assert run.stdout or not run.returncode, run.stderr
        return run.stdout

    return check


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty directory, and gives its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run([str(each) for each in arguments])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments and out else out + err

    return call


@pytest.fixture(scope="session")
def damage():
    """Changes, drops or doubles one part of parsed JSON, at any depth."""
    odd = [None, True, -1, 0, 1, 2, 5, 10**30, 0.5, "", "army", "N", "A1", "\ud800", [], [[]], {}]

    def damaged(value, random):
        if not isinstance(value, dict | list) or not value or random.random() < 0.05:
            return random.choice(odd)
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key = random.choice([*keys, *(k for k in keys if isinstance(value[k], dict | list))] * 2)
        value, chance = value.copy(), random.random()
        if chance < 0.1:
            del value[key]
        elif chance < 0.2 and isinstance(value, list):
            value.append(value[key])
        else:
            value[key] = damaged(value[key], random)
        return value

    return damaged
