"""HTML in which every plain string is escaped. Only what `tag` makes is taken as markup."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from rulespec.book.svg import plain
from rulespec.book.tabletop import Face


class Html(str):
    pass


Content = str | None | Iterable["Content"]


def joined(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return Html(plain(content))
    return Html("".join(map(joined, content or ())))


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """An element, like `tag("p.note", text, aria_label=words)`. None or False is no attribute."""
    name, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    stated = "".join(
        f' {key.replace("_", "-")}="{plain("" if value is True else str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(
        f"<{name}{stated}>" + ("" if name in ("input", "meta") else f"{joined(content)}</{name}>")
    )


def doing(*action: object) -> dict[str, Any]:
    """The attributes of a control that sends this action, and its own value after it if any."""
    return {"data_do": json.dumps(action)}


def button(words: Content, *action: object, style: str = "", **attributes: object) -> Html:
    return tag(f"button.{style}", words, type="button", **doing(*action), **attributes)


def select(label: Content, values: Mapping[str, str], chosen: str, *action: object) -> Html:
    options = (
        tag("option", text, value=key, selected=key == chosen) for key, text in values.items()
    )
    return tag("label.rt-select", tag("span", label), tag("select", options, **doing(*action)))


def folded(id: str, summary: Content, *content: Content, style: str = "") -> Html:
    """The page keeps it open or shut by its id."""
    return tag(f"details.{style}", tag("summary", summary), content, id=f"rt-{id}")


def drawn(face: Face) -> Content:
    if not face.shapes:
        return face.words
    box = "-1 -1 {} {}".format(*(length + 2 for length in face.size))
    return tag("svg.rs-picture", Html(face.shapes), viewBox=box, aria_hidden="true")
