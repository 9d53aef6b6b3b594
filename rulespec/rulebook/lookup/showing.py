"""Rules as text for the terminal, and as JSON objects."""

from collections.abc import Sequence
from shutil import get_terminal_size
from textwrap import fill

from rulespec.core.rules import Rule, Standing
from rulespec.games import all_games, find_game

WIDEST = 88


def as_object(rule: Rule) -> dict[str, str]:
    return {"id": rule.id, "title": rule.title, "text": rule.text, "standing": str(rule.standing)}


def as_full_object(rule: Rule) -> dict[str, str | None]:
    return {**as_object(rule), "option": rule.option, "example": _example(rule)}


def describe(rules: Sequence[Rule]) -> str:
    """Each rule with its standing and an example, then any warning about the examples' data."""
    shown = [_described(rule) for rule in rules]
    for name in dict.fromkeys(rule.game for rule in rules if _example(rule)):
        game = find_game(name)
        if notice := game.notice(game.new_setup(game.players[0], seed=0)):
            shown.append(_wrapped(f"About the examples from {game.title}. {notice}", ""))
    return "\n\n".join(shown)


def listing(rules: Sequence[Rule]) -> str:
    """A line for each rule, then what the standings mean."""
    if not rules:
        return "This game declares no rule: put @rule on its functions."
    width = max(len(rule.id) for rule in rules)
    lines = [f"{rule.id:{width}}  {rule.standing:8}  {rule.title}" for rule in rules]
    used = [each for each in Standing if any(rule.standing is each for rule in rules)]
    return "\n".join([*lines, "", *(f"{each}: {each.meaning}" for each in used)])


def no_answer(game: str | None) -> str:
    games = all_games() if game is None else (find_game(game),)
    *others, last = (each.title for each in games)
    titles = " and ".join(filter(None, (", ".join(others), last)))
    return _wrapped(
        f"The rules of {titles} do not seem to answer that. If it is a question on how to play, "
        "try naming the card or the move. `rulespec rule` lists every rule.",
        "",
    )


def _described(rule: Rule) -> str:
    lines = [
        _wrapped(f"{find_game(rule.game).title}: {rule.title} [{rule.id}]", ""),
        _wrapped(rule.text),
        _wrapped(f"Standing: {rule.standing} ({rule.standing.meaning})."),
    ]
    if example := _example(rule):
        lines.append(_wrapped(f"Example: {example}"))
    elif rule.function is None:
        lines.append(_wrapped("No example: this rule lives only at the table."))
    return "\n".join(lines)


def _example(rule: Rule) -> str | None:
    # Imported here because `ask --json` shows no example, and need not wait for them.
    from rulespec.rulebook.examples import examples_for

    if rule.standing is Standing.HOUSE:
        return None
    # A player is most likely playing by the default options.
    examples = sorted(examples_for(rule.id), key=lambda each: bool(each.options))
    return examples[0].caption if examples else None


def _wrapped(text: str, indent: str = "  ") -> str:
    width = max(30, min(WIDEST, get_terminal_size((WIDEST, 0)).columns))
    return fill(
        text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
