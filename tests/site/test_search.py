"""The search page in Chromium. Python takes seconds to start there, so it starts only twice."""

import pytest
from playwright.sync_api import expect

from rulespec.rulebook.lookup import ask
from tests.site.test_browser import address, browser, page, site  # noqa: F401

# ruff: noqa: F811
pytestmark = pytest.mark.slow

STARTING = 180_000  # milliseconds
MARKUP = "<img src=x onerror=zzyzx()>"


def search(page, question):
    box = page.locator("article").get_by_role("searchbox")
    box.fill(question)
    box.press("Enter")


def expect_the_answers_of_ask(page, question, game=None):
    ids = [rule.id for rule in ask(question, game)]
    assert ids
    links = "[...document.querySelectorAll('.rs-answer h3 a')].map((a) => a.getAttribute('href'))"
    wanted = " ".join(f"rule/{id}.html" for id in ids)
    page.wait_for_function(
        f"(wanted) => {links}.join(' ') === wanted", arg=wanted, timeout=STARTING
    )


def test_a_question_gets_the_answers_of_ask(page):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto("index.html")
    assert not [each for each in requests if "/python/" in each]
    search(page, "can fier go on stone")
    expect(page.locator(".rs-loading progress")).to_be_visible()
    expect_the_answers_of_ask(page, "can fier go on stone")
    expect(page.locator(".rs-verdict")).to_contain_text("No, by the rule “Stone does not burn”.")
    expect(page.locator(".rs-verdict")).to_be_in_viewport()

    search(page, "army watchtowr")
    expect_the_answers_of_ask(page, "army watchtowr")
    search(page, "who wins a tie")
    expect_the_answers_of_ask(page, "who wins a tie")
    steps = page.locator(".rs-steps", has_text="Who takes a continent").locator("li")
    expect(steps).to_contain_text(["Most houses", "stone, then wood", "youngest"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_label("Game").select_option("forfort")
    expect(page).to_have_url("/search.html?q=who+wins+a+tie&game=forfort")
    expect_the_answers_of_ask(page, "who wins a tie", "forfort")
    page.go_back()
    expect_the_answers_of_ask(page, "who wins a tie")

    search(page, MARKUP)
    expect(page.locator(".rs-found")).to_contain_text("do not seem to answer")
    expect(page.locator("#search-results img")).to_have_count(0)
    search(page, "Peut-on poser une maison en bois sur une maison en paille ?")
    expect(page.locator("[lang=fr] .rs-verdict")).to_contain_text("Oui")
    assert sum(each.endswith("/rulespec.zip") for each in requests) == 1
    page.locator(".rs-answer h3 a").first.click()
    expect(page.locator('[id="defifoo.wood-placement"] > :is(h2, h3)')).to_be_in_viewport()
    expect(page.locator(".rs-picture .highlighted")).to_have_count(0)


def test_the_french_page_answers_in_french(page):
    page.goto("fr/search.html?q=combien+de+joueurs&game=defifoo")
    expect(page.get_by_label("Jeu", exact=True)).to_have_value("defifoo")
    expect_the_answers_of_ask(page, "combien de joueurs", "defifoo")
    search(page, "foudre")
    page.locator(".rs-answer").get_by_role("link", name="La foudre dégage une case").click()
    expect(page.locator('[id="defifoo.lightning"] > h3')).to_be_in_viewport()
    assert "/fr/" in page.url


def test_names_and_pages_are_found_without_python(page):
    page.context.route("**/_static/python/files.json", lambda route: route.abort())
    page.goto("search.html?q=legal_moves&game=nonsense")
    expect(page.locator(".rs-failed")).to_contain_text("Python could not be loaded")
    first = page.locator("#search-results a:visible").first
    expect(first).to_contain_text("legal_moves")
    assert page.locator("#rs-pages li").count()
    for name, ending in {
        "forfort.mason-camp": "#forfort.mason-camp",
        "forfort.siege-exactly": "forfort.siege-exactly",
        "house rules": "guide/house-rules.html",
    }.items():
        search(page, name)
        assert first.get_attribute("href").endswith(ending)
    search(page, "discard")
    assert page.locator('#search-results a[href^="forfort/"]').count()
    page.get_by_label("Game").select_option("defifoo")
    expect(page.locator('#search-results a[href^="forfort/"]')).to_have_count(0)
