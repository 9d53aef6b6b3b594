"""The pages that list the public surface list exactly what there is."""

import inspect
import re
import shlex
import tomllib
from collections import defaultdict
from importlib import import_module

import pytest
from typer.main import get_command

from rulespec.cli import build_app
from rulespec.games import game_names
from tests.docs.pages import PAGES, PROJECT, blocks

# These are about changing rulespec, and so may import what is private.
FOR_CONTRIBUTORS = {"docs/reference/examples.md", "docs/reference/site.md"}


def page(name):
    return (PROJECT / "docs" / name).read_text(encoding="utf-8")


def rows(text):
    return [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| `")]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def listed_api():
    listed = defaultdict(list)
    for section in page("reference/api.md").split("\n## ")[1:]:
        for module in quoted(section.splitlines()[0]):
            listed[module] += [entry for row in rows(section) for entry in quoted(row[0])]
    return dict(listed)


def bare_signature(value):
    parameters = inspect.signature(value).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


API = listed_api()
FLAGS = {
    name: {flag for each in command.params for flag in each.opts if flag.startswith("-")}
    for name, command in get_command(build_app()).commands.items()
}


def test_no_public_module_is_dropped():
    tools = "verify", "strategies", "porting", "rulebook.lookup", "rulebook.explain"
    assert set(API) == {"rulespec", *(f"rulespec.{each}" for each in (*game_names(), *tools))}


@pytest.mark.parametrize("name", API)
def test_the_api_page_lists_a_modules_names_and_their_arguments(name):
    module = import_module(name)
    assert sorted(entry.partition("(")[0] for entry in API[name]) == sorted(module.__all__)
    for entry in API[name]:
        function, bracket, _ = entry.partition("(")
        if bracket:
            assert entry == function + bare_signature(getattr(module, function))


def test_the_commands_page_lists_every_command_and_flag():
    table = rows(page("reference/commands.md").split("\n## ")[0])
    assert {quoted(row[0])[0].split()[0]: set(quoted(row[-1])) for row in table} == FLAGS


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
            public = {entry.partition("(")[0] for entry in API.get(module, ())}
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
