"""Builds the players' pages again in each other language, in a folder such as `fr/`.

Each is a Sphinx build of its own, which runs while the English one works. It leaves out the
developers' manual, the code and the theorems, and links to the English for them.
"""

import subprocess
import sys
from itertools import compress
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.directives.other import TocTree
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join, logging
from sphinx.util.matching import Matcher

from rulespec.core.language import ENGLISH, LANGUAGES, _, translation_notice

PROJECT = Path(__file__).parents[1]
PLAYERS = ["index.md", "defifoo/*.md", "forfort/*.md"]
PORTERS = ["*/exactly.md"]

logger = logging.getLogger(__name__)


def is_translated(page):
    source = f"{page}.md"
    return page == "search" or (Matcher(PLAYERS)(source) and not Matcher(PORTERS)(source))


def narrow(app, config):
    """`-t players` does the same in English, to extract the sentences."""
    if config.language == ENGLISH and "players" not in app.tags:
        return
    config.translations = []
    config.include_patterns = PLAYERS
    config.exclude_patterns = [*config.exclude_patterns, *PORTERS]
    config.rulebook_report = ""
    config.rulebook_source = False
    config.html_use_index = False
    app.add_directive("toctree", TranslatedOnly, override=True)
    app.add_post_transform(LinkToEnglish)


class TranslatedOnly(TocTree):
    """A table of contents without the pages that stay English."""

    def run(self):
        pages = (each.rpartition("<")[2].removesuffix(">") for each in self.content)
        kept = (is_translated(docname_join(self.env.docname, page)) for page in pages)
        self.content = list(compress(self.content, kept))
        return super().run() if self.content else []


def start(app):
    if app.builder.format == "html":
        for language in filter(None, app.config.translations):
            _start(app, language)


def _start(app, language):
    command = [sys.executable, "-m", "sphinx", "-W", "-q", "-b", app.builder.name]
    command += [f"-Dlanguage={language}", f"-Drulebook_python={app.config.rulebook_python:d}"]
    if app.config.html_baseurl:
        command += [f"-Dhtml_baseurl={app.config.html_baseurl}{language}/"]
    command += ["-d", app.doctreedir / language, app.srcdir, app.outdir / language]
    process = subprocess.Popen(command, cwd=PROJECT)

    def finish(app, error):
        if error:
            process.kill()
        if process.wait() and not error:
            logger.error("the site could not be built in the language %s", language)
            app.statuscode = 1

    app.connect("build-finished", finish, priority=900)


class LinkToEnglish(SphinxPostTransform):
    """A link to a page that is not translated leads to the English one."""

    default_priority = 5  # Before MyST, which would call it broken.

    def run(self):
        for link in list(self.document.findall(addnodes.pending_xref)):
            page = link["reftarget"]
            if link["refdomain"] == "doc" and not is_translated(page):
                address = "../" * (link["refdoc"].count("/") + 1) + f"{page}.html"
                address += f"#{link['reftargetid']}" if link["reftargetid"] else ""
                link.replace_self(
                    nodes.reference("", "", *link.children, refuri=address, classes=["rs-english"])
                )


def add_switch(app, page, template, context, doctree):
    """For `_templates/language.html`: the same page in each other language, or else its home."""
    here = app.config.language
    root = "../" * (page.count("/") + (here != ENGLISH))
    same = is_translated(page)
    others = [ENGLISH] if here != ENGLISH else filter(None, app.config.translations)
    folders = {each: root if each == ENGLISH else f"{root}{each}/" for each in others}
    context["switch"] = [
        (each, LANGUAGES[each], f"{folder}{page if same else 'index'}.html")
        for each, folder in folders.items()
    ]
    context["switch_keeps_page"] = same
    context["translation_notice"] = translation_notice()
    # Our templates' sentences are in our catalogue, and the theme's are in Sphinx's.
    theirs = app.builder.templates.environment.globals["gettext"]
    context["_"] = context["gettext"] = lambda message: theirs(_(message))


def setup(app):
    app.add_config_value("translations", [each for each in LANGUAGES if each != ENGLISH], "html")
    app.connect("config-inited", narrow, priority=0)
    app.connect("builder-inited", start)
    app.connect("html-page-context", add_switch)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
