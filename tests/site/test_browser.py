"""The built site, in headless Chromium, served from this machine."""

import json
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from rulespec.book.svg import stylesheet
from rulespec.contract.play import varied_game
from rulespec.games import all_games, all_rules
from rulespec.records import read_record

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site():
    html = ROOT / "build/html"
    if not html.exists():
        html.parent.mkdir(exist_ok=True)
        # Built aside and then moved, since several test processes may get here at once.
        with TemporaryDirectory(dir=html.parent) as scratch:
            fresh = Path(scratch, "html")
            command = [sys.executable, "-m", "sphinx", "-W", "-q", "-d", Path(scratch, "doctrees")]
            command += [ROOT / "docs", fresh]
            subprocess.run(command, check=True)
            with suppress(OSError):
                fresh.rename(html)
    return html


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        pytest.fail("these tests need chromium or google-chrome on PATH")
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[offline, "--disable-gpu"])


@pytest.fixture
def page(browser, address):
    """A phone. A script error, or a request that would leave the site, fails the test."""
    context = browser.new_context(viewport=PHONE, base_url=address, reduced_motion="reduce")
    faults = []

    def watch(request):
        if not request.url.startswith(address):
            faults.append(request.url)

    context.on("request", watch)
    page = context.new_page()
    page.on("pageerror", faults.append)
    yield page
    context.close()
    assert faults == []


def pages(site):
    found = (path.relative_to(site).as_posix() for path in site.rglob("*.html"))
    return sorted(path for path in found if not path.removeprefix("fr/").startswith(("rule/", "_")))


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads = [], set(), set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if "id" in attributes:
            self.ids.append(attributes["id"])
        if "data-game" in attributes:
            self.loads.add(f"../_static/games/{attributes['data-game']}.js")
        if target := attributes.get("href") or attributes.get("src"):
            (self.links if tag == "a" else self.loads).add(target)


def test_every_link_and_anchor_exists_and_nothing_loads_from_elsewhere(site):
    parsed = {path.resolve(): Links(path) for path in site.rglob("*.html")}
    broken = []
    for path, found in parsed.items():
        assert len(set(found.ids)) == len(found.ids), path
        assert not [each for each in found.loads if urlsplit(each).netloc], path
        for link in map(urlsplit, found.links | found.loads):
            if link.scheme:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            # The table reads a position from its address.
            anchor = "rt-table" if link.fragment.startswith("t1=") else link.fragment
            anchor = re.sub(r"-move-\d+$", "", anchor)  # A stepper reads its move from there too.
            if not target.exists() or (anchor and anchor not in parsed[target].ids):
                broken.append((path.name, link.geturl()))
    assert broken == []
    assert {path.stem for path in site.glob("rule/*")} >= {rule.id for rule in all_rules()}


def test_the_download_has_the_vectors_with_their_licence_and_notice(site):
    folder = zipfile.Path(site / "downloads/rulespec-vectors.zip", "rulespec-vectors/")
    files = json.loads((folder / "manifest.json").read_bytes())["files"]
    assert {name.split("/")[0] for name in files} == {"defifoo", "forfort"}
    assert {name: (folder / name).read_bytes().count(b"\n") for name in files} == files
    assert b"Stand-in edition" in (folder / "README.md").read_bytes()
    assert (folder / "run.mjs").is_file()
    for name in ("LICENSE", "forfort/types.d.ts"):
        assert (folder / name).read_bytes() == (site / "downloads" / name).read_bytes()


def test_a_permanent_link_leads_to_its_rule_with_the_code_folded(page):
    page.goto("rule/forfort.watchtower.html")
    rule = page.locator('[id="forfort.watchtower"]')
    expect(rule.locator("h3")).to_be_in_viewport()
    expect(rule.locator(".rs-source pre")).to_be_hidden()
    rule.get_by_text("The code", exact=True).click()
    expect(rule.locator(".rs-source pre")).to_contain_text("def ")
    rule.get_by_text("Theorems that fail if").click()
    rule.locator(".rs-theorems a").first.click()
    expect(page.locator(".rs-theorem:target > :is(h2, h3)")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("rule", "theorem"),
    [
        ("forfort.points", "forfort.tie-break-total"),
        ("forfort.siege", "forfort.siege-exactly"),
        ("defifoo.stone-does-not-burn", "defifoo.fire-exactly"),
    ],
)
def test_the_first_theorem_under_a_rule_is_about_that_rule(page, rule, theorem):
    page.goto(f"rule/{rule}.html")
    first = page.locator(f'[id="{rule}"] .rs-theorems a').first
    expect(first).to_have_attribute("title", theorem)


def test_each_theorem_shows_the_reported_status(page):
    lines = (ROOT / "build/proofs.jsonl").read_text(encoding="utf-8").splitlines()
    reported = {result["name"]: result["status"] for result in map(json.loads, lines)}
    page.goto("theorems/index.html")
    shown = page.eval_on_selector_all(
        "ul.rs-plain li",
        "all => all.map(li => [li.querySelector('a').title, li.querySelector('button').innerText])",
    )
    assert {name: status.lower() for name, status in shown} == reported


@pytest.mark.parametrize("game", ["defifoo", "forfort"])
def test_stepping_through_a_witness(page, game):
    page.goto(f"theorems/{game}-games.html")
    example = page.locator(".rs-example").first
    moves = read_record(example.locator("pre").text_content()).moves
    caption, picture = example.locator(".rs-step"), example.locator("svg desc")
    at_the_end = picture.text_content()

    def press(button, step):
        example.get_by_role("button", name=button).click(force=True)
        expect(caption).to_have_text(f"Move {step} of {len(moves)}" if step else "The deal")
        expect(example.locator(".rs-told code")).to_have_text([str(moves[step - 1])] * bool(step))
        return picture.text_content()

    dealt = press("Start", 0)
    assert press("Back", 0) == dealt != at_the_end
    first = press("Next", 1)
    assert dealt != first != press("Next", 2)
    assert press("Back", 1) == first
    example.get_by_role("slider").press("ArrowRight")
    expect(caption).to_contain_text("Move 2 of")
    assert press("End", len(moves)) == at_the_end
    example.locator(".rs-told a").first.click()
    expect(page.locator(".rs-rule:target")).to_be_visible()


def test_the_language_switch_keeps_the_page_and_the_rule(page, address):
    page.goto("rule/forfort.watchtower.html")
    rule = page.locator('[id="forfort.watchtower"]')
    page.get_by_role("link", name="Français").click()
    expect(page).to_have_url(f"{address}fr/forfort/attacks.html#forfort.watchtower")
    expect(rule.locator("h3")).to_contain_text("Une tour de guet protège son mur")
    expect(rule.locator("svg").first).to_contain_text("donjon")
    expect(page.locator(".rs-languages")).to_contain_text("modèle de langage")
    page.get_by_role("link", name="English").click()
    expect(rule.locator("h3")).to_contain_text("A watchtower protects its wall")
    expect(rule.locator("h3")).to_be_in_viewport()


def test_the_manual_is_built_once(site):
    assert not (site / "fr/reference").exists()


OVERFLOW = """() => {
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  const root = document.documentElement;
  const cut = [...document.querySelectorAll(".rs-picture > g > text")].filter((text) => {
    const box = text.getBBox();
    return box.x + box.width > 360;
  });
  return [root.scrollWidth - root.clientWidth, cut.map((text) => text.textContent)];
}"""


def test_no_page_or_picture_is_wider_than_a_phone(page, site):
    found = {}
    for path in pages(site):
        page.goto(path)
        found[path] = page.evaluate(OVERFLOW)
    assert {path: each for path, each in found.items() if each != [0, []]} == {}


STRAYS = """() => [...document.querySelectorAll(".rs-picture text")].filter((text) => {
  const card = text.matches("g g text") && text.parentNode.querySelector(":scope > rect");
  const room = card ? card.getBBox() : { x: 0, width: 360 };
  const box = text.getBBox();
  return box.x < room.x - 0.5 || box.x + box.width > room.x + room.width + 0.5;
}).map((text) => text.textContent)"""


@pytest.mark.parametrize("font", ["sans-serif", "monospace"])
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_words_stay_on_their_card_and_in_the_picture_in_any_font(page, game, font):
    draw = import_module(f"rulespec.{game.name}.book.picture").draw_state
    steps = [step for seed in range(2) for step in pairwise(varied_game(game, seed)[2])]
    pictures = [draw(after, before=before) for before, after in steps]
    style = f"<style>{stylesheet()} .rs-picture {{ font-family: {font} }}</style>"
    page.set_content(style + "".join(part for each in pictures for part in each.parts()))
    expect(page.locator(".rs-picture")).to_have_count(len(steps))
    assert set(page.evaluate(STRAYS)) == set()


def test_pictures_follow_the_device_and_the_themes_switch(page):
    def paper(device, theme):
        page.emulate_media(color_scheme=device)
        page.evaluate("theme => (document.body.dataset.theme = theme)", theme)
        return page.locator(".rs-picture > rect").first.evaluate("r => getComputedStyle(r).fill")

    page.goto("defifoo/index.html")
    light, dark = paper("light", "auto"), paper("dark", "auto")
    assert light != dark
    assert (paper("dark", "light"), paper("light", "dark")) == (light, dark)
