"""`{vector-coverage} GAME`: the table that `tools/grow_vectors.py` counted from the stored games.

Counting takes a while, so the counts are kept in `porting/coverage/`, and a test checks them.
"""

import json

from rulespec.games import find_game
from rulespec.porting.coverage.page import STYLE, section
from rulespec.porting.coverage.table import read_coverage
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive


class VectorCoverage(Directive):
    def build(self):
        game = find_game(self.arguments[0])
        file = self.env.srcdir / "porting" / "coverage" / f"{game.name}.json"
        coverage = read_coverage(game, json.loads(file.read_text(encoding="utf-8")))
        return [markup.html(markup=STYLE + section(coverage))]


def setup(app):
    app.add_directive("vector-coverage", VectorCoverage)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
