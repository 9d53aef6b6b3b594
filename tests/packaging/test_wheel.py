"""Every command works from a wheel, with only its plain dependencies and outside the checkout."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from typer.main import get_command

from rulespec.cli import build_app

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}

# In order, each with something that it must print.
SESSION = {
    "edition --out box.toml": "Wrote box.toml",
    "simulate forfort --edition box.toml --out game.txt": "Wrote",
    "replay game.txt --edition box.toml --check": "Won by",
    "explain game.txt --edition box.toml --step 2": "[forfort.",
    "check game.txt --edition box.toml": "PASSED games: 1",
    "ask can I burn my own hut": "[defifoo.colour-never-matters]",
    "rule forfort.army-blocks-army": "Example:",
    "rule forfort.army-blocks-army --lang fr": "Une Armée arrête une Armée",
    "prove defifoo.series-winner-has-all-seven forfort.a-shared-win": "1 witnessed",
    "vectors suite --game defifoo": "vectors to suite",
    "conform --vectors suite/defifoo/start.jsonl --timeout 60 -- rulespec serve": "PASSED",
}


def run(*command, cwd, path=None, **more):
    environment = {**ENVIRONMENT, "PATH": str(path)} if path else ENVIRONMENT
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", **more
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def source_files(folder):
    files = (each for each in (PROJECT / folder).rglob("*") if each.is_file())
    return {each.relative_to(PROJECT).as_posix() for each in files if each.suffix != ".pyc"}


# One test, so that parallel workers do not each build and install.
def test_the_installed_wheel(tmp_path):
    # With no flag the wheel is built from the sdist, which is so tested too.
    run(sys.executable, "-m", "build", "--outdir", "dist", PROJECT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
        about = {Path(name).name: archive.read(name) for name in set(archive.namelist()) - packed}
    licence = (PROJECT / "LICENSE").read_bytes()
    assert about["LICENSE"] == licence
    assert b"License-Expression: MIT" in about["METADATA"]
    proofs = {f"rulespec/{name}" for name in source_files("proofs")}
    prepared = {f"rulespec/{game}/book/words/prepared.json" for game in ("defifoo", "forfort")}
    assert packed == source_files("rulespec") | proofs | prepared

    scripts = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = sys.executable, "-m", "pip", "--python", scripts / "python"
    run(*pip, "install", "--no-compile", "-c", PROJECT / "constraints.txt", wheel, cwd=tmp_path)
    shutil.rmtree(tmp_path / "dist")
    (elsewhere := tmp_path / "elsewhere").mkdir()

    def installed(*command, **more):
        return run(*command, cwd=elsewhere, path=scripts, **more)

    where = installed("python", "-c", "import rulespec; print(rulespec.__file__)")
    assert Path(where.strip()).is_relative_to(tmp_path / "venv")
    for absent in ("proofs", "tests", "tools", "hypothesis", "sphinx"):
        with pytest.raises(AssertionError, match=f"No module named '{absent}'"):
            installed("python", "-c", f"import {absent}")

    def use_every_command():
        assert installed("rulespec", "--version") == f"rulespec {wheel.name.split('-')[1]}\n"
        for command in commands:
            assert installed("rulespec", command, "--help").startswith("Usage: ")
        for line, expected in SESSION.items():
            assert expected in installed("rulespec", *shlex.split(line)), line
        hello = json.loads(installed("rulespec", "serve", input='{"id": 1, "op": "hello"}\n'))
        assert list(hello["games"]) == ["defifoo", "forfort"]
        with pytest.raises(AssertionError, match="Error: Missing argument"):
            installed("rulespec", "replay")
        assert (elsewhere / "suite" / "LICENSE").read_bytes() == licence

    commands = set(get_command(build_app()).commands)
    assert {line.split()[0] for line in SESSION} | {"serve"} == commands
    use_every_command()

    # The lowest version of each dependency, with the newest of whatever that one needs.
    declared = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    lowest = [each.split(",")[0].replace(">=", "==") for each in declared["dependencies"]]
    assert all("==" in each for each in lowest)
    run(*pip, "install", "--no-compile", *lowest, cwd=tmp_path)
    shutil.rmtree(elsewhere)
    elsewhere.mkdir()
    use_every_command()
