"""The Sphinx extension that pulls rules, examples and theorems into pages by id.

Every fault it finds is a warning, so build with `-W`.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.roles import XRefRole
from sphinx.util.typing import ExtensionMetadata

from rulespec.core.errors import RulespecError
from rulespec.game_files import find_game, is_file
from rulespec.games import BUILT_IN
from rulespec.rulebook.sphinx import assets, markup, previews, report
from rulespec.rulebook.sphinx.controls import PrintButton, QuestionBox
from rulespec.rulebook.sphinx.domain import Rulebook
from rulespec.rulebook.sphinx.examples import ExamplePicture
from rulespec.rulebook.sphinx.open_points import OpenPoint, OptionContrast
from rulespec.rulebook.sphinx.rules import RuleBlock, RuleIndex, Wordings
from rulespec.rulebook.sphinx.stepper import SampleGame
from rulespec.rulebook.sphinx.tables import CheckOrder, GameTable, Options, Standings
from rulespec.rulebook.sphinx.theorems import TheoremIndex, Theorems

_DIRECTIVES = {
    "rule": RuleBlock,
    "rule-index": RuleIndex,
    "wordings": Wordings,
    "example-picture": ExamplePicture,
    "question-box": QuestionBox,
    "print-button": PrintButton,
    "rule-table": GameTable,
    "standings": Standings,
    "check-order": CheckOrder,
    "game-options": Options,
    "sample-game": SampleGame,
    "open-point": OpenPoint,
    "option-contrast": OptionContrast,
    "theorems": Theorems,
    "theorem-index": TheoremIndex,
}


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("rulebook_games", list(BUILT_IN), "env")
    app.add_config_value("rulebook_figures", "", "env")
    app.add_config_value("rulebook_source", True, "env")
    app.add_config_value("rulebook_report", "../build/proofs.jsonl", "env")
    app.add_config_value("rulebook_preview", "", "html")
    app.setup_extension("rulespec.rulebook.browser.extension")
    app.setup_extension("rulespec.rulebook.sphinx.game_table")
    app.setup_extension("rulespec.rulebook.sphinx.language")
    app.setup_extension("rulespec.rulebook.sphinx.search")
    app.add_domain(Rulebook)
    app.add_node(markup.html, html=(markup.write_html, None))
    for name, directive in _DIRECTIVES.items():
        app.add_directive(name, directive)
    for name in ("rule", "theorem"):
        app.add_role(name, _Role(warn_dangling=True, innernodeclass=nodes.inline))
    app.connect("config-inited", _find_games)
    app.connect("builder-inited", report.load)
    app.connect("builder-inited", assets.register)
    app.connect("html-page-context", previews.add_to_page)
    app.connect("build-finished", assets.write)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}


def _find_games(app: Sphinx, config: Config) -> None:
    """A game's file is given from the folder of `conf.py`. From here on it goes by its name."""
    try:
        config.rulebook_games = [
            find_game(app.confdir / each if is_file(each) else each).name
            for each in config.rulebook_games
        ]
    except RulespecError as error:
        raise ConfigError(f"rulebook_games: {error}") from None


class _Role(XRefRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        self.name = f"{Rulebook.name}:{self.name}"
        return super().run()
