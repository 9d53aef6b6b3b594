import pytest

from rulespec.cli import run


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line, and gives its status, its output and its complaints."""
    monkeypatch.setenv("COLUMNS", "88")

    def call(*arguments):
        status = run(list(arguments))
        return status, *capsys.readouterr()

    return call
