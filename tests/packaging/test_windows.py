"""What differs on Windows, as far as it can be imitated elsewhere. No test runs on Windows."""

import errno
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import typer.core

from rulespec import InvalidInput, cli
from rulespec.files import new_file

SAMPLES = Path(__file__).parents[1] / "files" / "samples"


def status_of(monkeypatch, output, *arguments):
    """Runs the program in this process, with a standard output that translates as Windows does."""
    monkeypatch.setattr(sys, "argv", ["rulespec", *arguments])
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output, "cp1252", newline="\r\n"))
    monkeypatch.setattr(cli, "gc", Mock())
    with pytest.raises(SystemExit) as stop:
        cli.main()
    return stop.value.code


def test_wildcards_are_expanded_and_output_is_utf_8_with_line_feeds(monkeypatch):
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.chdir(SAMPLES)
    output = io.BytesIO()
    assert status_of(monkeypatch, output, "replay", "defifoo-[23].t?t") == 0
    text = output.getvalue().decode("utf-8")
    assert all(word in text for word in ("defifoo-2.txt", "defifoo-3.txt", "Défifoo", "\n"))
    assert "\r" not in text


class ClosedPipe(io.BytesIO):
    silenced = False

    def write(self, data):
        if not self.silenced:
            raise OSError(errno.EINVAL, "Invalid argument")
        return len(data)


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(monkeypatch, platform, status):
    output = ClosedPipe()

    def silence(null, _):
        os.close(null)
        output.silenced = True

    monkeypatch.setattr(cli, "os", SimpleNamespace(**vars(os) | {"dup2": silence}))
    monkeypatch.setattr("rulespec.files.writing.sys", SimpleNamespace(platform=platform))
    assert status_of(monkeypatch, output, "replay", str(SAMPLES / "defifoo-3.txt")) == status


def test_a_name_that_windows_refuses_is_not_taken_for_a_closed_pipe(monkeypatch, tmp_path):
    monkeypatch.setattr("rulespec.files.writing.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(InvalidInput, match="cannot be written"), new_file(tmp_path / "a"):
        raise OSError(errno.EINVAL, "Invalid argument", "what?.txt")


def test_more_jobs_than_windows_allows_are_cut_to_its_limit(monkeypatch):
    from concurrent.futures import process

    from rulespec.verify import workers

    for module in (process, workers):
        monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    with pytest.raises(ValueError, match="61"):
        process.ProcessPoolExecutor(62)
    with workers.Pool(62) as pool:
        assert pool._max_workers == 61
