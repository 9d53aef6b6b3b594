"""What a player meets on a phone: the home page, summaries, aids, folds, badges and the stepper."""

import re

import pytest
from playwright.sync_api import expect

from rulespec import find_game
from rulespec.core.language import LANGUAGES, speaking
from rulespec.core.rules import Standing
from rulespec.core.wording import worded
from rulespec.games import BUILT_IN, find_rule
from rulespec.rulebook.table.session import read_link
from tests.site.test_browser import address, browser, pages, site  # noqa: F401

pytestmark = pytest.mark.slow

SCREEN = {"width": 390, "height": 844}
FOLDERS = {"en": "", "fr": "fr/"}
languages = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def phone(browser, address):  # noqa: F811
    context = browser.new_context(viewport=SCREEN, base_url=address, has_touch=True)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: "pyodide" in request.url and faults.append(request.url))
    yield page
    context.close()
    assert faults == []


@languages
def test_the_home_page_leads_with_the_games_their_boards_and_a_question_box(phone, language):
    phone.goto(f"{FOLDERS[language]}index.html")
    for name in ("Défifoo Orange", "Forfort"):
        game = phone.locator("section > section").filter(has=phone.locator("h2", has_text=name))
        expect(game.locator("svg")).to_be_in_viewport(ratio=1)
        expect(game.locator('a[href$="/table.html"]')).to_have_count(1)
    expect(phone.locator('article a[href$="porting/guide.html"]')).to_have_count(1)
    phone.route("**/search.html*", lambda route: route.fulfill(body=""))
    for page, query in (("index", ""), ("forfort/index", "&game=forfort")):
        phone.goto(f"{FOLDERS[language]}{page}.html")
        box = phone.locator("article").get_by_role("searchbox")
        expect(box).to_be_in_viewport()
        box.fill("a & b")
        box.press("Enter")
        expect(phone).to_have_url(f"/{FOLDERS[language]}search.html?q=a+%26+b{query}")


WORDINGS = """all => all.map(li => [li.querySelector("a").title, li.querySelector("a").innerText,
  li.querySelector(".rs-badge")?.innerText])"""


@languages
@pytest.mark.parametrize("game", BUILT_IN)
def test_a_summary_fits_a_screen_and_an_aid_a_sheet_in_the_rules_own_words(phone, game, language):
    for page in ("summary", "aid"):
        phone.goto(f"{FOLDERS[language]}{game}/{page}.html")
        if page == "summary":
            expect(phone.locator("article")).to_be_in_viewport(ratio=1)
        shown = phone.eval_on_selector_all(".rs-wordings li", WORDINGS)
        assert len(shown) > 5
        for id, text, badge in shown:
            with speaking(language):
                rule = worded(find_rule(id))
                label = None if rule.standing is Standing.PRINTED else rule.standing.label
            assert (text, badge) == (rule.text, label)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", phone.pdf(format=paper))) == 1


def test_a_link_opens_a_folded_example_and_a_badge_answers_a_tap(phone):
    phone.goto("forfort/armies.html")
    rule = phone.locator('[id="forfort.army-blocks-army"]')
    expect(rule.locator("figure").first).to_be_hidden()
    rule.get_by_role("button", name="ruled").tap()
    expect(rule.get_by_text(Standing.RULED.meaning)).to_be_visible()
    rule.get_by_role("button", name="ruled").tap()
    expect(rule.get_by_text(Standing.RULED.meaning)).to_have_count(0)
    for page, id in (("armies", "army-in-the-way"), ("building", "wall-covers-a-wall")):
        phone.goto(f"forfort/{page}.html#forfort-{id}")
        expect(phone.locator(f"#forfort-{id} figure").first).to_be_in_viewport()
    phone.goto("rule/forfort.army-blocks-army.html")
    expect(rule.locator("figure").first).to_be_in_viewport()


UNCOVERED = """button => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const at = (part) => document.elementFromPoint(x + part * width, y + height / 2);
  return [0.1, 0.5, 0.9].every((part) => at(part) === button);
}"""


def test_the_stepper_stays_in_view_says_it_is_loading_and_keeps_its_place(phone):
    held = []
    phone.route("**/games/*.js", lambda route: held.append(route), times=1)
    phone.goto("forfort/index.html#game-1")
    caption, on = phone.locator(".rs-step"), phone.get_by_role("button", name="Next")
    on.tap()
    expect(caption).to_have_text("Loading the game…")
    phone.wait_for_function("document.querySelector('script[src*=games]')")
    held[0].continue_()
    expect(caption).to_contain_text("Move 21 of")

    # The theme shows its button as the reader scrolls back up.
    for distance in (500, -50):
        phone.mouse.wheel(0, distance)
        expect(phone.locator(".back-to-top")).to_be_visible(visible=distance < 0)
        phone.evaluate("new Promise(done => setTimeout(done, 200))")
    place = on.bounding_box()
    for move in range(22, 27):
        assert all(each.evaluate(UNCOVERED) for each in phone.locator(".rs-controls button").all())
        phone.touchscreen.tap(place["x"] + 10, place["y"] + 10)
        expect(caption).to_contain_text(f"Move {move} of")
    assert on.bounding_box() == place

    link = phone.locator(".rs-on-table a").get_attribute("href").partition("#")[2]
    assert read_link(find_game("forfort"), link).at == 26
    assert phone.url.endswith("#game-1-move-26")
    phone.reload()
    expect(caption).to_contain_text("Move 26 of")
    phone.goto("index.html")
    phone.go_back()
    expect(caption).to_contain_text("Move 26 of")
    phone.get_by_role("link", name="Français").click()
    expect(caption).to_contain_text("Coup 26 sur")
    expect(caption).to_be_in_viewport()


def test_every_page_has_an_icon_and_a_preview_and_none_of_the_build_is_left(site):  # noqa: F811
    rules = ["rule/forfort.repel-is-an-action.html", "fr/rule/forfort.repel-is-an-action.html"]
    found = {}
    for path in [*pages(site), *rules]:
        html = (site / path).read_text(encoding="utf-8")
        found[path] = tags = dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', html))
        assert tags.keys() >= {"title", "description", "image"}, path
        assert ((site / path).parent / tags["image"]).is_file()
        assert path in rules or "favicon.svg" in html
    assert found[rules[0]]["title"].endswith("(our ruling)")
    assert found[rules[1]]["title"].endswith("(notre choix)")
    assert [*site.rglob("*.doctree"), *site.rglob(".doctrees")] == []
