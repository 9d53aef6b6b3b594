"""How a notebook shows a theorem's result: the verdict in words, then each game as a board."""

from rulespec.authoring.drawing import text_picture
from rulespec.authoring.notebooks import folded, paragraphs
from rulespec.contract.game import AnyGame
from rulespec.contract.house_rules import VARIANTS
from rulespec.core.errors import InvalidInput
from rulespec.games import find_game
from rulespec.records import read_record
from rulespec.verify.results import Result


def as_html(result: Result) -> str:
    game = VARIANTS.get(result.house_rules or "") or find_game(result.game)
    assumes = f"It assumes {', '.join(result.assumes)}." if result.assumes else None
    parts = [
        paragraphs([*result.in_words(), assumes, result.limits and f"Limits: {result.limits}"])
    ]
    if result.counterexample:
        is_doubtful = result.counterexample.position and not result.records
        doubt = ", in a position that play may never reach" if is_doubtful else ""
        parts.append(paragraphs([f"Confirmed on the real code{doubt}:"]))
        parts.append(str(text_picture(game, str(result.counterexample))))
    for text in result.records:
        parts += [paragraphs(["A legal game from the deal:"]), _board(text, game)]
    return f"<div>{''.join(parts)}</div>"


def _board(text: str, game: AnyGame) -> str:
    try:
        return read_record(text, game=game)._repr_html_()
    except InvalidInput as error:
        return paragraphs([f"It cannot be drawn here: {error.message}"]) + folded("Record", text)
