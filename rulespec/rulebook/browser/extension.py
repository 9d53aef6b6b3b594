"""With `rulebook_python = True`, a site gets `_static/python/`. No page loads it unasked."""

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.typing import ExtensionMetadata

from rulespec.core.errors import RulespecError
from rulespec.rulebook.browser.bundle import write_bundle


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("rulebook_python", False, "env")
    app.connect("build-finished", _write)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html" or not app.config.rulebook_python:
        return
    try:
        write_bundle(app.outdir / "_static/python", app.config.rulebook_games, app.doctreedir)
    except RulespecError as problem:
        raise ExtensionError(f"{problem} (-D rulebook_python=0 builds without it)") from None
