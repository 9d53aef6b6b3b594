"""The theorems. A wheel carries them in this folder; a checkout keeps them in `proofs/`."""

from pathlib import Path

_project = Path(__file__).resolve().parents[2]
if (_project / "pyproject.toml").is_file() and (_project / "proofs").is_dir():
    __path__.append(str(_project / "proofs"))
