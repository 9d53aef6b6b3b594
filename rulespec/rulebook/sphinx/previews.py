"""What a chat or a forum shows of a link: Open Graph's title, words and picture."""

from textwrap import shorten
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from rulespec.rulebook.table.markup import joined, tag

_SHORTEST, _LONGEST = 60, 240
"""Letters in a description. A shorter paragraph is a label or a link."""


def tags(app: Sphinx, root: str, title: str, words: str) -> str:
    stated = {"og:type": "website", "og:site_name": app.config.project, "og:title": title}
    stated["og:description"] = shorten(words, _LONGEST, placeholder="…")
    found = [tag("meta", name="description", content=stated["og:description"])] if words else []
    if picture := app.config.rulebook_preview:
        # Most readers of these tags need a full address.
        stated["og:image"] = f"{app.config.html_baseurl or root}_static/{picture}"
        found.append(tag("meta", name="twitter:card", content="summary_large_image"))
    found += [tag("meta", property=key, content=text) for key, text in stated.items() if text]
    return joined(found)


def add_to_page(
    app: Sphinx, page: str, _: str, context: dict[str, Any], tree: nodes.document | None
) -> None:
    """A page is described by its first paragraph, or else by the home page's."""
    title = app.env.titles[page].astext() if page in app.env.titles else app.config.project
    words = (tree and _opening(tree)) or _opening(app.env.get_doctree(app.config.root_doc))
    found = tags(app, "../" * page.count("/"), title, words)
    context["metatags"] = context.get("metatags", "") + found


def _opening(tree: nodes.document) -> str:
    texts = (each.astext() for each in tree.findall(nodes.paragraph))
    return next((text for text in texts if len(text) >= _SHORTEST), "")
