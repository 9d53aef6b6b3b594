"""A test marked `rule(ID, ...)` is those rules' worked example, and must really exercise them."""

import sys

import pytest

from rulespec import find_rule
from rulespec.core.rules import cite


def pytest_configure(config):
    config.addinivalue_line("markers", "rule(*ids): the rules that an example test exercises")


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    rules = [find_rule(each) for mark in pyfuncitem.iter_markers("rule") for each in mark.args]
    if not rules or pyfuncitem.config.getoption("behaviour_only", False):
        return (yield)
    entered, cited = set(), set()

    def watch(frame, event, returned):
        if event == "return":
            entered.add(frame.f_code)
            if frame.f_code is cite.__code__:
                cited.update(rule.id for rule in returned or ())

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        result = yield
    finally:
        sys.setprofile(previous)
    for rule in rules:
        assert rule.function.__code__ in entered, f"this test never runs {rule.id}"
        assert not rule.refusal or rule.id in cited, f"this test never has {rule.id} cited"
    return result
