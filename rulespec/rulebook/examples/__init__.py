"""The worked examples of every game. Listing them plays nothing; `run_example` does.

>>> worked = run_example(find_example("defifoo-fire-on-stone"))
>>> str(worked.move), worked.after, worked.refused_by.id
('P2 fire A1', None, 'defifoo.stone-does-not-burn')
"""

from rulespec.book.examples import Contrast, Example, WrongExample
from rulespec.contract.parts import Book, loaded
from rulespec.core.errors import InvalidInput
from rulespec.core.words import did_you_mean
from rulespec.games import all_games, find_game, find_rule, has_game
from rulespec.rulebook.examples.running import Worked, run_contrast, run_example

__all__ = [
    "Contrast",
    "Example",
    "Worked",
    "WrongExample",
    "all_examples",
    "examples_for",
    "find_example",
    "option_contrasts",
    "run_contrast",
    "run_example",
]


def _books(game: str | None) -> list[Book]:
    return [each.book for each in (all_games() if game is None else [find_game(game)])]


def all_examples(game: str | None = None) -> tuple[Example, ...]:
    """Every example of one game, or of all."""
    return tuple(each for book in _books(game) for each in loaded(book.examples))


def option_contrasts(game: str | None = None) -> tuple[Contrast, ...]:
    """For each option, a game that its values make go differently."""
    return tuple(each for book in _books(game) for each in loaded(book.contrasts))


def examples_for(rule_id: str) -> tuple[Example, ...]:
    """The examples that show a rule, best first. A rule that lives only at the table has none."""
    game = rule_id.partition(".")[0]
    showing = [e for e in all_examples(game) if rule_id in e.rules] if has_game(game) else []
    if not showing:
        find_rule(rule_id)
    return tuple(sorted(showing, key=lambda each: each.rules.index(rule_id)))


def find_example(id: str) -> Example:
    """The example with this id."""
    examples = {each.id: each for each in all_examples()}
    if id not in examples:
        raise InvalidInput(f"there is no example {id!r}{did_you_mean(id, examples)}")
    return examples[id]
