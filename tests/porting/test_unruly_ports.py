"""Whatever a port does, the runner says so and leaves no process behind."""

import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from rulespec.porting.conformance.process import PortFault, Process
from rulespec.porting.protocol.abilities import HELLO

UNRULY = [sys.executable, "-S", str(Path(__file__).parent / "ports" / "unruly.py")]


def alive(file):
    pids = file.read_text().split()
    assert len(pids) == 3
    return [pid for pid in pids if exists(int(pid))]


def exists(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("hangs", "gave no answer in 0.3 s. Does it flush"),
        ("stops-reading", "gave no answer in 0.3 s"),
        ("closes-input", "closed its input, and gave no answer in 0.3 s"),
        ("no-line-end", "but no line end in 0.3 s"),
        ("floods-errors", "gave no answer in 0.3 s"),
        ("crashes", "(?s)exited with status 1 without answering.*ZeroDivisionError: on purpose"),
        ("is-killed", "was killed by signal 9"),
        ("closes", "closed its output"),
        ("floods", "flooded its output"),
        ("floods-blanks", "flooded its output"),
        ("logs", "printed 'thinking...'.*write logs to standard error"),
        ("binary", "not JSON"),
        ("nests", "nested too deeply"),
        ("no-id", 'not an object with an "id"'),
        ("wrong-id", "answered request 2 with the id 1. Each request gets one answer"),
    ],
)
def test_a_fault_is_named_and_nothing_survives(how, message, tmp_path):
    def converse():
        with Process([*UNRULY, how, str(tmp_path / "pids")], 30) as port:
            port.ask(HELLO)
            assert len(alive(tmp_path / "pids")) == 3
            port.timeout = 0.3 if "0.3 s" in message else 30
            port.ask({"op": "apply", "more than a pipe holds": "x" * 200_000})

    with pytest.raises(PortFault, match=message) as fault:
        converse()
    assert len(str(fault.value)) < 3000
    assert wait_until(lambda: not alive(tmp_path / "pids"))


def test_a_port_that_will_not_exit_is_ended(tmp_path):
    with Process([*UNRULY, "hangs", str(tmp_path / "pids")], 30) as port:
        port.ask(HELLO)
    assert wait_until(lambda: not alive(tmp_path / "pids"))


def test_nothing_survives_a_runner_that_is_told_to_stop(tmp_path, few_vectors):
    pids = tmp_path / "pids"
    conform = [sys.executable, "-m", "rulespec", "conform", "--vectors", few_vectors]
    with subprocess.Popen([*conform, "--timeout", "60", "--", *UNRULY, "hangs", pids]) as runner:
        wait_until(lambda: pids.exists() and len(pids.read_text().split()) == 3)
        runner.terminate()
    assert wait_until(lambda: not alive(pids))


def wait_until(holds):
    for _ in range(600):
        if holds():
            return True
        time.sleep(0.05)
    return False


def test_a_fault_is_reported_with_its_vector(cli, few_vectors):
    arguments = "conform", "--vectors", few_vectors, "--junit", "out.xml"
    status, out = cli(*arguments, "--", *UNRULY, "binary")
    assert status == 1
    assert "The run stopped at defifoo.apply." in out
    assert "Move: P" in out
    assert "\x1b" not in out
    assert 'errors="1"' in Path("out.xml").read_text()


def test_a_command_that_cannot_start_is_a_wrong_call(cli):
    status, out = cli("conform", "--", "./no-such-port")
    assert (status, "'./no-such-port' cannot be started" in out) == (2, True)


@pytest.mark.parametrize(
    ("hello", "message"),
    [
        ('"format": 2', "newer than the format 1"),
        ('"error": "what?"', 'it is the error "what?"'),
        ('"format": 1, "games": {"defifo": {}}', "did you mean 'defifoo'?"),
        ('"format": 1, "games": {"defifoo": {"operations": ["move"]}}', "operations must be start"),
    ],
)
def test_a_bad_hello_is_explained(cli, hello, message):
    status, out = cli("conform", "--", "sh", "-c", f"read line; echo '{{\"id\": 1, {hello}}}'")
    assert (status, message in out) == (1, True)


def test_an_answer_may_hold_many_long_lists():
    script = 'input(); print(\'{"id": 1, "moves": "%s"}\' % (\'x\' * 3_000_000))'
    with Process([sys.executable, "-S", "-c", script], 30) as port:
        assert len(port.ask(HELLO)["moves"]) == 3_000_000
