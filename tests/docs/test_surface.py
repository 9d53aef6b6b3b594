"""The pages that list the public surface list exactly what there is."""

import pickle
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module

import pytest
from typer.main import get_command

from rulespec.cli import build_app
from tests.docs.pages import PAGES, PROJECT, blocks

# These are about changing rulespec, and so may import what is private.
FOR_CONTRIBUTORS = {"docs/reference/examples.md", "docs/reference/site.md"}


def page(name):
    return (PROJECT / "docs" / name).read_text(encoding="utf-8")


def rows(text):
    return [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| `")]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def public_modules():
    pages = "".join(page(each) for each in (PROJECT / "docs/reference/api").glob("*.md"))
    return re.findall(r"^\.\. automodule:: (\S+)", pages, re.M)


API = {name: import_module(name).__all__ for name in public_modules()}
FLAGS = {
    name: {flag for each in command.params for flag in each.opts if flag.startswith("-")}
    for name, command in get_command(build_app()).commands.items()
}


@pytest.mark.slow
def test_the_api_pages_show_and_describe_every_public_name(tmp_path):
    from sphinx import addnodes

    source = tmp_path / "docs"
    shutil.copytree(PROJECT / "docs/reference/api", source)
    (source / "index.md").write_text("# API\n\n```{toctree}\n:glob:\n\n*\n```\n")
    # The rest of the site is left out, so links to it are not checked.
    settings = "-D extensions=myst_parser,api_pages -D suppress_warnings=myst -q -W -b dummy"
    # In a process of its own, since autodoc rewrites the annotations of what it reads.
    sphinx = [sys.executable, "-m", "sphinx", "-c", "docs", *settings.split()]
    subprocess.run([*sphinx, source, tmp_path / "out"], cwd=PROJECT, check=True)
    entries = [
        entry
        for tree in tmp_path.glob("out/.doctrees/*.doctree")
        for entry in pickle.loads(tree.read_bytes()).findall(addnodes.desc)
    ]
    shown = {f"{x[0]['module']}.{x[0]['fullname']}": x[-1].astext() for x in entries}
    # A signature that Sphinx cannot parse is printed raw, with no links.
    assert [x[0]["fullname"] for x in entries if "~" in x[0].astext()] == []
    public = [f"{module}.{name}" for module, names in API.items() for name in names]
    assert [name for name in public if not shown.get(name)] == []
    assert "invented" in shown["rulespec.forfort.STAND_IN_EDITION"]
    assert "LIGHTNING" in shown["rulespec.defifoo.Card"]
    assert "rulespec.verify.Theorem.expected" in shown
    assert "rulespec.verify.Theorem.kind" not in shown


def test_the_commands_page_lists_every_command_and_flag():
    table = rows(page("reference/commands.md").split("\n## ")[0])
    assert {
        quoted(row[0])[0].split()[0]: {*quoted(row[-1]), "--game-file"} for row in table
    } == FLAGS


def test_command_lines_that_are_not_run_use_real_commands_and_flags():
    lines = set()
    for text in (path.read_text(encoding="utf-8") for path in PAGES):
        lines.update(re.findall(r"`rulespec ([a-z][^`\n]*)`", text))
        for block in blocks(text):
            if block.language in ("sh", "bash", "yaml"):
                lines.update(re.findall(r"(?:^|: )rulespec ([a-z].*)", block.text, re.M))
    assert len(lines) > 20
    for line in lines:
        command, *words = shlex.split(line.partition(" -- ")[0], comments=True)
        flags = set(re.findall(r"(?<![\w-])--[a-z-]+", " ".join(words)))
        assert flags <= FLAGS[command] | {"--help"}, line


def test_pages_for_users_import_only_public_names():
    private = []
    for path in PAGES:
        if (name := path.relative_to(PROJECT).as_posix()) in FOR_CONTRIBUTORS:
            continue
        code = "".join(block.text for block in blocks(path.read_text(encoding="utf-8")))
        for module, names in re.findall(r"from (rulespec[\w.]*) import (\([^)]*\)|.*)", code):
            public = API.get(module, ())
            private += [
                f"{name}: {module}.{each}"
                for each in re.findall(r"\w+", re.sub(r" as \w+|#.*", "", names))
                if each not in public and f"{module}.{each}" not in API
            ]
    assert private == []


def test_the_architecture_page_gives_the_layers_that_are_checked():
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    table = rows(page("guide/architecture.md").split("\n## ")[1])
    assert [quoted(row[0]) for row in table] == [re.findall(r"\w+", each) for each in layers]
