"""`{game-table} GAME` puts a game's table on a page, and `opening` makes a link to it."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from rulespec.games import find_game
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive
from rulespec.rulebook.sphinx.domain import Place, rulebook
from rulespec.rulebook.table.markup import tag
from rulespec.rulebook.table.session import Session, write_link
from rulespec.rulebook.table.words import Say

_STATIC = Path(__file__).parents[1] / "table/static"


class GameTable(Directive):
    def build(self) -> list[nodes.Node]:
        game = find_game(self.arguments[0])
        rulebook(self.env).note(Place("table", game.name, game.title, self.env.docname, ""))
        loading = tag("div.rt-loading", tag("p", Say.LOADING(), role="status"), tag("progress"))
        retry = tag("button", Say.RETRY(), type="button")
        failed = tag("div.rt-failed", tag("p", Say.CANNOT_LOAD()), retry, role="alert", hidden=True)
        words = (Say.STARTING, Say.FAULT, Say.COPIED, Say.NOT_COPIED, Say.OFFLINE)
        table = tag(
            "div",
            tag("div.rt-screen", loading, failed, tag("noscript", tag("p", Say.CANNOT_LOAD()))),
            tag("p.rt-status", role="status"),
            tag("p.rt-spoken", aria_live="polite"),
            id="rt-table",
            data_name=game.name,
            **{f"data_{each.name.lower()}": each() for each in words},
        )
        return [markup.html(markup=str(table))]


class _Opening(nodes.Element):
    pass


def opening(session: Session) -> nodes.Node:
    """A link that opens this session. It is left out of a site that has no table for the game."""
    return _Opening(game=session.game, link=write_link(session))


def _resolve(app: Sphinx, tree: nodes.document, page: str) -> None:
    for node in list(tree.findall(_Opening)):
        place = rulebook(app.env).find("table", node["game"])
        if place is None or not app.config.rulebook_python or app.builder.format != "html":
            node.parent.remove(node)
            continue
        address = f"{app.builder.get_relative_uri(page, place.page)}#{node['link']}"
        link = tag("p.rs-on-table", tag("a", Say.OPEN_ON_THE_TABLE(), href=address))
        node.replace_self(markup.html(markup=str(link)))


def _tables(app: Sphinx) -> list[str]:
    places = rulebook(app.env).places.items()
    return [place.page for (kind, _), each in places if kind == "table" for place in each]


def _add_files(app: Sphinx, page: str, *_: Any) -> None:
    if page in _tables(app):
        app.add_css_file("table/table.css")
        app.add_js_file("table/table.js", type="module")


def _write(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html" and _tables(app):
        shutil.copytree(_STATIC, app.outdir / "_static/table", dirs_exist_ok=True)
        # A service worker can only serve what is in its own folder or below it.
        shutil.move(app.outdir / "_static/table/offline.js", app.outdir / "offline.js")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("game-table", GameTable)
    app.connect("doctree-resolved", _resolve)
    app.connect("html-page-context", _add_files)
    app.connect("build-finished", _write)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
