"""The table in Chromium. Python takes seconds to start there, so one visit covers a great deal.

What each tap does is tested without a browser, in `tests/table/`.
"""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from rulespec import find_game
from tests.site.test_browser import QuietHandler, browser, site  # noqa: F401

pytestmark = pytest.mark.slow

STARTING = 180_000  # milliseconds
MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def served(folder):
    """A server that can be stopped, since a service worker ignores Playwright's offline mode."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Uncached, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Uncached(QuietHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()


@pytest.fixture
def phone(browser):  # noqa: F811
    context = browser.new_context(viewport={"width": 390, "height": 780}, has_touch=True)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    yield page
    context.close()
    assert faults == []


def idle(page):
    page.wait_for_selector(
        "#rt-table:not([aria-busy]) #rt-said", state="attached", timeout=STARTING
    )


def tap(page, *names):
    """By the words on a button, or the key of a place."""
    for name in names:
        keyed = page.locator(f"""[data-do$='"{name}"]']""")
        (keyed if name.islower() else page.get_by_role("button", name=name)).last.tap()
        idle(page)


def test_a_visit_by_touch_and_keyboard_and_then_offline(phone, site):  # noqa: F811
    said, requests = phone.locator("#rt-said"), []
    phone.on("request", lambda request: requests.append(request.url))
    with served(site) as address:
        phone.goto(f"{address}forfort/attacks.html")
        assert [each for each in requests if "/python/" in each] == []
        example = phone.locator('[id="forfort.watchtower"] .rs-on-table a').first
        phone.goto(example.evaluate("link => link.href"))
        expect(phone.locator("#rt-table progress")).to_be_visible()
        idle(phone)
        expect(said).to_contain_text("No. A watchtower protects")
        said.get_by_role("button", name="printed").tap()
        expect(said).to_contain_text("the publisher's rulebook says so")
        phone.wait_for_selector("#rt-table[data-kept]", timeout=STARTING)

    tap(phone, "Try a move", "angle", "p1-n")
    expect(said).to_contain_text("That cannot be. Angle walls go in corners")
    tap(phone, "army", "p1-n", "east", "Done")
    for key, then in (("p1-hand-2", "repel"), ("repel", "p1-n")):
        phone.locator(f""".rt-panel [data-do$='"{key}"]']""").focus()
        phone.keyboard.press("Enter")
        expect(phone.locator(f""".rt-legal[data-do$='"{then}"]']""")).to_be_visible()
    phone.locator("""[data-do$='"p1-nw"]']""").focus()
    phone.keyboard.press("ArrowRight")
    phone.keyboard.press("Enter")
    expect(said).to_contain_text("P1 spends an Army to repel P2's Army on N")
    expect(said).to_be_focused()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone.reload()
    idle(phone)
    expect(said).to_contain_text("P1 spends an Army")
    phone.go_back()
    expect(said).to_contain_text("Which card?")
    phone.goto(phone.url[:-5])
    expect(said).to_contain_text("This link is damaged")

    tap(phone, "Play a game")
    edition = find_game("forfort").editions.write(None).replace("my box", f"boîte {MARKUP}")
    file = {"name": "box.toml", "mimeType": "text/plain", "buffer": edition.encode("cp1252")}
    phone.locator("#rt-options input").set_input_files(file)
    expect(phone.locator("#rt-options summary")).to_contain_text(f"boîte {MARKUP}")
    phone.get_by_label("P2").select_option("build")
    tap(phone, "Deal", "p1-n")
    expect(said).to_contain_text("P2 puts the builder camp on")
    expect(phone.get_by_label("a hidden card")).to_have_count(3)
    expect(phone.locator("#rt-table img")).to_have_count(0)


@pytest.mark.parametrize("missing", ["worker.js", "pyodide.asm.wasm"])
def test_the_table_says_when_it_cannot_load(phone, site, missing):  # noqa: F811
    phone.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    with served(site) as address:
        phone.goto(f"{address}defifoo/table.html")
        expect(phone.get_by_role("alert")).to_contain_text("The table could not be loaded")
        expect(phone.get_by_role("button", name="Try again")).to_be_visible()
