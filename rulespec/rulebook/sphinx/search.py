"""The search page: exact names, then the answers of `ask`, then Sphinx's own results."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from rulespec.core.language import _
from rulespec.core.wording import worded
from rulespec.games import find_game, find_rule
from rulespec.rulebook.sphinx.domain import rulebook
from rulespec.rulebook.table.markup import Html, tag
from rulespec.rulebook.table.words import Say


def _add_files(app: Sphinx, page: str, *_more: Any) -> None:
    if page == "search":
        app.add_css_file("search.css")
        app.add_js_file("search-data.js")
        app.add_js_file("search.js", type="module")


def _write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    data = {
        "markup": _markup(app),
        "names": list(_names(app)),
        "modules": {name: find_game(name).module for name in app.config.rulebook_games},
        "gameOfPage": {page: x for page in sorted(app.env.titles) if (x := _game_in(app, page))},
    }
    script = f"const RULEBOOK_SEARCH={json.dumps(data, separators=(',', ':'))};\n"
    (app.outdir / "_static/search-data.js").write_text(script, encoding="utf-8")


def _markup(app: Sphinx) -> Html:
    """It is put there by the script, so that a site needs no template for it."""
    games = [tag("option", find_game(x).title, value=x) for x in app.config.rulebook_games]
    words = _("A word or a question")
    form = tag(
        "form.rs-search",
        tag("input", type="search", name="q", aria_label=words, placeholder=f"{words}…"),
        tag(
            "select",
            tag("option", _("All games"), value="") if games[1:] else None,
            games,
            name="game",
            aria_label=_("Game"),
        ),
        tag("button", _("Search")),
        role="search",
    )
    failed = _(
        "Python could not be loaded, so questions cannot be answered. It needs WebAssembly and a "
        "connection to this site. Names and pages are still found."
    )
    answers = (
        tag(
            "div.rs-loading", tag("p", Say.LOADING(), data_starting=Say.STARTING()), tag("progress")
        ),
        tag("div.rs-failed", tag("p", failed), tag("button", Say.RETRY(), type="button")),
        tag("div.rs-found"),
    )
    return tag(
        "div",
        form,
        tag("section", tag("h2", _("By that name")), tag("ul.search"), id="rs-names", hidden=True),
        tag(
            "section",
            tag("h2", _("Answers")),
            answers,
            id="rs-answers",
            aria_live="polite",
            hidden=True,
        ),
        tag(
            "section",
            tag("h2", _("Pages with these words")),
            tag("ul.search"),
            id="rs-pages",
            hidden=True,
        ),
    )


def _names(app: Sphinx) -> Iterator[dict[str, Any]]:
    """All that has a name, in the order that things of one name are listed.

    `exact` must be typed as it is, and `loose` may differ in letter case, accents and signs.
    """

    def entry(page: str, anchor: str, title: str, note: str, **more: Any) -> dict[str, Any]:
        address = app.builder.get_target_uri(page) + (f"#{anchor}" if anchor else "")
        return {"address": address, "title": title, "note": note, "exact": [], "loose": [], **more}

    places = [each[0] for each in rulebook(app.env).places.values() if each]
    for kind in ("rule", "theorem"):
        for _kind, id, title, page, anchor in (each for each in places if each.kind == kind):
            note = worded(find_rule(id)).text if kind == "rule" else id
            names = [id, id.partition(".")[2], title]
            yield entry(page, anchor, title, note, loose=names, game=_game_in(app, id))
    for page, heading in sorted(app.env.titles.items()):
        name, game = heading.astext(), _game_in(app, page)
        note = find_game(game).title if game else ""
        yield entry(page, "", name, note, loose=[name], game=game)
    for name, _shown, _type, page, anchor, _priority in app.env.domains["py"].get_objects():
        endings = [name.split(".", dots)[-1] for dots in range(name.count(".") + 1)]
        yield entry(page, anchor, name, "", exact=endings, game=_game_in(app, name))


def _game_in(app: Sphinx, name: str) -> str | None:
    """The game of an id, or of a page such as `forfort/turn` or `theorems/forfort-proved`."""
    return next((x for x in re.split(r"\W", name) if x in app.config.rulebook_games), None)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("html-page-context", _add_files)
    app.connect("build-finished", _write)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
