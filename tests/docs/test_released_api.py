"""The public surface may grow, but whatever has been released stays as it was."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from rulespec import IllegalMove, InvalidInput, RulespecError, find_rule
from rulespec.verify import prove
from tests.docs.test_surface import API, FLAGS

LINES = Path(__file__).with_name("released-api.txt").read_text(encoding="utf-8").splitlines()


def broken_calls(released, function, names):
    """How a call that fitted the released signature could fail now, or mean something else."""
    old = inspect.signature(eval(f"lambda {released[1:-1]}: None", dict(names))).parameters.values()
    new = inspect.signature(function).parameters
    for place, was in enumerate(old):
        if (now := new.get(was.name)) is None:
            yield f"{was.name} is gone"
        elif now.kind not in (was.kind, now.POSITIONAL_OR_KEYWORD) or (
            was.kind < was.KEYWORD_ONLY and list(new).index(was.name) != place
        ):
            yield f"{was.name} has moved"
        elif was.default is not was.empty and now.default != was.default:
            yield f"{was.name} has another default"
    for name in new.keys() - {each.name for each in old}:
        if new[name].default is new[name].empty and not str(new[name]).startswith("*"):
            yield f"{name} is new and required"


def test_every_released_name_keeps_its_arguments_and_fields():
    faults = []
    for line in (each for each in LINES if each.startswith("rulespec")):
        module, name, signature, members = re.fullmatch(
            r"([\w.]+)\.(\w+)(\(.*\))?(?: has (.*))?", line
        ).groups("")
        assert name in API[module], line
        value = resolve_name(f"{module}:{name}")
        faults += [f"{name}.{each} is gone" for each in members.split() if not hasattr(value, each)]
        if signature:
            names = vars(resolve_name(module))
            faults += [f"{name}: {each}" for each in broken_calls(signature, value, names)]
    # A longer search only finds more games.
    assert faults == ["prove: search has another default"]
    assert inspect.signature(prove).parameters["search"].default > 30_000


def test_every_released_command_keeps_its_flags():
    for _, command, *flags in (each.split() for each in LINES if each.startswith("$")):
        assert set(flags) <= FLAGS[command], command


def test_the_errors_keep_their_bases_and_attributes():
    illegal = IllegalMove("a move", (find_rule("defifoo.stone-does-not-burn"),))
    invalid = InvalidInput("a cause", 3, "a file")
    assert {"move", "rule", "broken", "message"} <= set(dir(illegal))
    assert (invalid.message, invalid.line, invalid.file) == ("a cause", 3, "a file")
    assert all(
        isinstance(x, RulespecError) and isinstance(x, ValueError) for x in (illegal, invalid)
    )


@pytest.mark.parametrize(
    ("function", "faults"),
    [
        (lambda a, b=1, d=0, *, c=2, e=0: None, []),
        (lambda a, b=1: None, ["c is gone"]),
        (lambda a, *, b=1, c=2: None, ["b has moved"]),
        (lambda a, d=0, b=1, *, c=2: None, ["b has moved"]),
        (lambda a, b=0, *, c=2: None, ["b has another default"]),
        (lambda a, b=1, *, c=2, d: None, ["d is new and required"]),
    ],
)
def test_each_way_of_breaking_a_call_is_noticed(function, faults):
    assert list(broken_calls("(a, b=1, *, c=2)", function, {})) == faults
