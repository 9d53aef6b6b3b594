import pytest

from rulespec.defifoo import listing
from rulespec.forfort import candidates


@pytest.fixture
def tables():
    """Every cache behind `legal_moves`, empty before the test and after it."""
    found = [
        value
        for module in (listing, candidates)
        for value in vars(module).values()
        if hasattr(value, "cache_clear")
    ]
    for table in found:
        table.cache_clear()
    yield found
    for table in found:
        table.cache_clear()
