"""Fails the build of a translation in which a sentence is missing or stale."""

from functools import cache

from babel.messages import Catalog
from docutils import nodes
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.nodes import extract_messages, traverse_parent

from rulespec.core.language import ENGLISH, catalogue_file
from tools.translations import faults, from_code, pages_file, read

logger = logging.getLogger(__name__)


def warn(fault, location):
    logger.warning("%s (run `python -m tools.translations`)", fault, location=location)


def check_code(app):
    if app.config.language != ENGLISH:
        file = catalogue_file(app.config.language)
        for fault in faults(from_code(), read(file)):
            warn(fault, f"{file}:")


@cache
def page_translations(language):
    return read(pages_file(language))


class CheckPage(SphinxTransform):
    default_priority = 19  # Just before Sphinx translates the page.

    def apply(self):
        if self.config.language == ENGLISH:
            return
        english = Catalog()
        for node, message in extract_messages(self.document):
            if not any(traverse_parent(node, nodes.field_list)):  # A page's front matter.
                english.add(message)
        for fault in faults(english, page_translations(self.config.language)):
            warn(fault, self.env.docname)
            self.env.note_reread()  # So that the next build fails too.


def setup(app):
    app.connect("builder-inited", check_code)
    app.add_transform(CheckPage)
    return {"parallel_read_safe": True}
