import importlib.util
import sys
from itertools import count

import pytest

from tests.symbolic.programs import PRELUDE

_numbers = count()


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Import some source, after the prelude, from a file of its own."""

    def load(source):
        name = f"program_{next(_numbers)}"
        path = tmp_path / f"{name}.py"
        path.write_text(PRELUDE + source)
        spec = importlib.util.spec_from_file_location(name, path)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, name, module)
        spec.loader.exec_module(module)
        return module

    return load
