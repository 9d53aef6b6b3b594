import json
from html.parser import HTMLParser

import pytest

from rulespec.games import find_game
from rulespec.rulebook.table.actions import respond
from rulespec.rulebook.table.position import Table
from rulespec.rulebook.table.session import read_link


class Visitor(HTMLParser):
    """Uses the table as the page's script does, and can only tap what is on the screen."""

    def __init__(self, game, link="", language="en"):
        super().__init__()
        self.game = find_game(game)
        self.page = {"game": game, "root": "../", "link": link, "language": language}
        self._show(respond(self.page))

    def _show(self, response):
        response = json.loads(json.dumps(response))
        self.html, self.next = response.pop("html"), response.pop("next")
        self.page |= response
        self.controls, self.tags, self.texts = [], set(), []
        self.feed(self.html)

    def handle_starttag(self, name, attributes):
        self.tags.add(name)
        attributes = dict(attributes)
        if "data-do" in attributes and "disabled" not in attributes:
            self.controls.append((json.loads(attributes["data-do"]), attributes))

    def handle_data(self, text):
        self.texts.append(text)

    @property
    def text(self):
        return " ".join(" ".join(self.texts).split())

    @property
    def link(self):
        return self.page["link"]

    @property
    def table(self):
        return Table(self.game, read_link(self.game, self.link))

    @property
    def marked(self):
        found = (action for action, each in self.controls if "rt-legal" in each.get("class", ""))
        return list(dict.fromkeys(action[2] for action in found))

    def do(self, *action):
        offered = [each for each, _ in self.controls if list(action[: len(each)]) == each]
        assert offered or list(action) == self.next, f"{action} is not on the screen"
        self._show(respond(self.page, list(action)))
        return self

    def tap(self, *keys):
        for key in keys:
            offered = [each for each, _ in self.controls if each[0] == "pick" and each[2] == key]
            assert offered, f"{key} cannot be tapped"
            self.do(*offered[-1])
        return self


@pytest.fixture
def visit():
    return Visitor
