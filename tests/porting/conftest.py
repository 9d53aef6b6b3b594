import json

import pytest

from rulespec.cli import run
from rulespec.porting.vectors.building import build_suite


@pytest.fixture(scope="session")
def suite():
    return build_suite()


@pytest.fixture(scope="session")
def few_vectors(suite, tmp_path_factory):
    """A file with Défifoo's examples and one vector of every operation of both games."""
    chosen = [v for v in suite if v.shows and v.id.startswith("defifoo")]
    chosen += {v.id.rpartition(".")[0]: v for v in suite}.values()
    path = tmp_path_factory.mktemp("vectors") / "few.jsonl"
    path.write_text("".join(f"{vector.line()}\n" for vector in dict.fromkeys(chosen)))
    return path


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
