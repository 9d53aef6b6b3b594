"""Rules, examples and narration follow Sphinx's `language`, where we have it."""

from contextlib import ExitStack

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from rulespec.core.language import LANGUAGES, speaking


def _speak(app: Sphinx) -> None:
    if app.config.language in LANGUAGES:
        build = ExitStack()
        build.enter_context(speaking(app.config.language))
        app.connect("build-finished", lambda *_: build.close(), priority=1000)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", _speak, priority=0)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
