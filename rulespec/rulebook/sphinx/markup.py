"""Small pieces of a page."""

from collections.abc import Iterable, Sequence

from docutils import nodes
from sphinx import addnodes
from sphinx.writers.html5 import HTML5Translator

from rulespec.book.svg import Picture, plain
from rulespec.core.rules import Standing

Part = str | nodes.Node


class html(nodes.Element):
    """Our own markup. Unlike a raw node, it stays out of the search index."""


def write_html(translator: HTML5Translator, node: html) -> None:
    translator.body.append(node["markup"])
    raise nodes.SkipNode


def paragraph(*parts: Part, style: str = "") -> nodes.paragraph:
    children = (nodes.Text(part) if isinstance(part, str) else part for part in parts)
    return nodes.paragraph("", "", *children, classes=style.split())


def group(style: str, *children: nodes.Node) -> nodes.container:
    return nodes.container("", *children, classes=style.split(), is_div=True)


def bullets(items: Iterable[Sequence[Part]], style: str = "") -> nodes.bullet_list:
    listed = (nodes.list_item("", paragraph(*item)) for item in items)
    return nodes.bullet_list("", *listed, classes=style.split())


def folded(summary: str, *children: nodes.Node, style: str = "") -> nodes.container:
    opening = html(markup=f"<details><summary>{plain(summary)}</summary>")
    return group(f"rs-fold {style}", opening, *children, html(markup="</details>"))


def code(text: str, language: str) -> nodes.literal_block:
    return nodes.literal_block(text, text, language=language)


def literal(text: object) -> nodes.literal:
    return nodes.literal(text=str(text))


def strong(text: str) -> nodes.strong:
    return nodes.strong(text=text)


def badge(word: str, meaning: str, label: str = "") -> html:
    """A button, so that a finger or a keyboard can ask for its meaning too."""
    return html(
        markup=f'<button type="button" class="rs-badge rs-{plain(word)}" title="{plain(meaning)}" '
        f'aria-expanded="false">{plain(label or word)}</button>'
    )


def standing(of: Standing) -> html:
    return badge(of, of.meaning, of.label)


def figure(caption: str, picture: Picture) -> html:
    drawing = "".join(picture.parts())
    return html(markup=f"<figure><figcaption>{plain(caption)}</figcaption>{drawing}</figure>")


def link(kind: str, id: str, text: str = "", *, optional: bool = False) -> addnodes.pending_xref:
    """A link to where a rule, an open point, an option or a theorem is shown.

    An optional one is left out if there is no such place.
    """
    return addnodes.pending_xref(
        "",
        nodes.inline(text=text or id),
        refdomain="rulebook",
        reftype=kind,
        reftarget=id,
        refexplicit=bool(text),
        refwarn=True,
        optional=optional,
    )


def table(rows: Sequence[Sequence[Part]], style: str = "") -> nodes.table:
    """A table whose first row is its headings."""
    head, *body = (
        nodes.row("", *(nodes.entry("", paragraph(cell)) for cell in row)) for row in rows
    )
    columns = (nodes.colspec(colwidth=1) for _ in rows[0])
    parts = nodes.tgroup("", *columns, nodes.thead("", head), nodes.tbody("", *body))
    parts["cols"] = len(rows[0])
    return nodes.table("", parts, classes=["colwidths-auto", "rs-table", *style.split()])
