"""The site's scripts and layout in an ordinary Firefox, which Playwright cannot drive."""

import shutil

import pytest

from tests.site.test_browser import address, site  # noqa: F401

pytestmark = pytest.mark.firefox


class Firefox:
    def __init__(self, client, root):
        self.client, self.root = client, root

    def goto(self, path):
        self.client.navigate(self.root + path)

    def find(self, selector):
        return self.client.find_element("css selector", selector)

    def holds(self, expression):
        return self.client.execute_script(f"return {expression}")

    def wait_for(self, selector, text=""):
        from marionette_driver import Wait

        found = f"document.querySelector({selector!r})?.innerText.includes({text!r})"
        Wait(self.client, timeout=180).until(lambda _: self.holds(found), message=found)

    def tap(self, *selectors):
        for each in selectors:
            self.holds(f"document.querySelector({each!r}).scrollIntoView({{block: 'center'}})")
            self.find(each).click()
            self.wait_for("#rt-table:not([aria-busy])")


@pytest.fixture(scope="module")
def firefox(address, tmp_path_factory):  # noqa: F811
    from marionette_driver.marionette import Marionette  # Only `make test-firefox` installs it.

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.fail("these tests need firefox-esr or firefox on PATH")
    log = str(tmp_path_factory.mktemp("firefox") / "gecko.log")
    client = Marionette(bin=program, headless=True, gecko_log=log, port=0)
    try:
        client.start_session()
        client.set_window_rect(width=390, height=930)  # It gives the narrowest that it allows.
        yield Firefox(client, address)
    finally:
        client.cleanup()


@pytest.mark.parametrize("folder", ["", "fr/"])
def test_the_pages_fit_the_window(firefox, folder):
    for page in ("index", "defifoo/summary", "forfort/aid", "forfort/armies", "forfort/stand-in"):
        firefox.goto(f"{folder}{page}.html")
        assert firefox.holds("innerWidth <= 500 && scrollMaxX === 0"), page


def test_folds_and_badges(firefox):
    firefox.goto("forfort/armies.html#forfort-army-in-the-way")
    assert firefox.find("#forfort-army-in-the-way figure").is_displayed()
    firefox.find('[id="forfort.army-blocks-army"] .rs-badge').click()
    firefox.wait_for(".rs-meaning", "this is our choice")


def test_the_stepper(firefox):
    firefox.goto("forfort/index.html#game-1-move-7")
    firefox.wait_for(".rs-step", "Move 7 of")
    firefox.holds("scrollBy(0, 300)")
    assert firefox.holds("document.querySelector('.rs-controls').getBoundingClientRect().top > 0")
    firefox.find("[data-go=next]").click()
    firefox.client.refresh()
    firefox.wait_for(".rs-step", "Move 8 of")


def test_the_table_runs_the_rules(firefox):
    firefox.goto("defifoo/cards.html")
    firefox.find("#defifoo-fire-on-stone .rs-on-table a").click()
    firefox.wait_for("#rt-said", "Fire cannot go on stone")
    firefox.tap("#rt-back", """.rt-panel [data-do$='"p2-hand-0"]']""", """[data-do$='"a2"]']""")
    firefox.wait_for("#rt-said", "Yes.")
    firefox.wait_for("#rt-table[data-kept]")
