"""The files that go with the pages: styles, scripts, games to step through, permanent links."""

import shutil
from pathlib import Path

from sphinx.application import Sphinx

from rulespec.book import svg
from rulespec.book.narration import citation
from rulespec.core.language import spoken
from rulespec.core.wording import worded
from rulespec.games import find_game, find_rule
from rulespec.rulebook.sphinx import previews
from rulespec.rulebook.sphinx.domain import Place, rulebook

_STATIC = Path(__file__).parent / "static"


def register(app: Sphinx) -> None:
    app.config.html_static_path = [*app.config.html_static_path, str(_STATIC)]
    app.add_css_file("rulebook.css")
    app.add_css_file("pictures.css")
    app.add_js_file("rulebook.js", loading_method="defer")
    app.add_js_file("stepper.js", loading_method="defer")


def write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    static = app.outdir / "_static"
    # The theme's own switch overrides the device's preference.
    themes = (
        svg.palette(f'body[data-theme="{theme}"] .rs-picture', dark=theme == "dark")
        for theme in ("light", "dark")
    )
    screen = f"@media screen{{{''.join(themes)}}}"
    paper = f"@media print{{{svg.palette('.rs-picture', dark=False)}}}"
    (static / "pictures.css").write_text(svg.stylesheet() + screen + paper, encoding="utf-8")
    if (games := app.doctreedir / "games").is_dir():
        shutil.copytree(games, static / "games", dirs_exist_ok=True)
    shown = [
        each[0] for (kind, _), each in rulebook(app.env).places.items() if kind == "rule" and each
    ]
    (app.outdir / "rule").mkdir(exist_ok=True)
    for place in shown:
        address = f"../{app.builder.get_target_uri(place.page)}#{place.anchor}"
        (app.outdir / "rule" / f"{place.id}.html").write_text(
            _redirect(app, place, address), "utf-8"
        )


def _redirect(app: Sphinx, place: Place, address: str) -> str:
    """A page that keeps a rule's link alive when the rule moves to another chapter."""
    rule = find_rule(place.id)
    heading = f"{find_game(rule.game).title} · {citation(rule, by_title=True)}"
    preview = previews.tags(app, "../", heading, worded(rule).text)
    title, address = svg.plain(place.title), svg.plain(address)
    return (
        f'<!doctype html><html lang="{spoken()}"><meta charset="utf-8"><title>{title}</title>'
        f'{preview}<meta http-equiv="refresh" content="0; url={address}">'
        f'<a href="{address}">{title}</a></html>\n'
    )
