"""Draw the site's two bitmaps again, in Chromium: `python -m tools.site_images`.

They are the picture of a link's preview and the icon for a phone's home screen, whose readers take
no SVG. They are kept in the repository so that building the site needs no browser.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from rulespec.book.svg import stylesheet
from rulespec.rulebook.examples import find_example, run_example
from rulespec.rulebook.sphinx.examples import captioned_pictures

STATIC = Path(__file__).parents[1] / "docs/_static"
BOARDS = {"Défifoo Orange": "defifoo-two-continents-to-one", "Forfort": "forfort-both-ends-combine"}


def preview() -> str:
    games = "".join(
        f"<div><h1>{title}</h1>{captioned_pictures(run_example(find_example(id)))[-1][1]}</div>"
        for title, id in BOARDS.items()
    )
    return (
        f"<style>{stylesheet()} body{{background:#b8400a;color:white;display:flex;"
        "justify-content:space-evenly;font:22px sans-serif;text-align:center}"
        f"svg{{height:auto;text-align:left;width:530px}}</style>{games}"
    )


def main() -> None:
    icon = '<body style="margin:0;background:#b8400a">' + (STATIC / "favicon.svg").read_text()
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("google-chrome")
        page = playwright.chromium.launch(executable_path=program).new_page()
        for name, html, width, height in (
            ("preview", preview(), 1200, 630),
            ("icon", icon, 180, 180),
        ):
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(html)
            page.screenshot(path=STATIC / f"{name}.png")


if __name__ == "__main__":
    main()
