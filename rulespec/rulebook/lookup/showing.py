"""Rules as text for the terminal, and as JSON objects."""

from collections.abc import Sequence
from shutil import get_terminal_size
from textwrap import fill

from rulespec.book.narration import joined
from rulespec.core.language import _, translation_notice
from rulespec.core.rules import Rule, Standing
from rulespec.core.wording import worded
from rulespec.games import all_games, find_game

WIDEST = 88


def as_object(rule: Rule) -> dict[str, str]:
    rule = worded(rule)
    return {"id": rule.id, "title": rule.title, "text": rule.text, "standing": str(rule.standing)}


def as_full_object(rule: Rule) -> dict[str, str | None]:
    return {**as_object(rule), "option": rule.option, "example": _example(rule)}


def describe(rules: Sequence[Rule]) -> str:
    """Each rule with its standing and an example, then any warning about the examples' data."""
    shown = [_described(rule) for rule in rules]
    for name in dict.fromkeys(rule.game for rule in rules if _example(rule)):
        game = find_game(name)
        if notice := game.notice(game.new_setup(game.players[0], seed=0)):
            about = _("About the examples from {game}. {notice}", game=game.title, notice=notice)
            shown.append(_wrapped(about, ""))
    if notice := translation_notice():
        shown.append(_wrapped(notice, ""))
    return "\n\n".join(shown)


def listing(rules: Sequence[Rule]) -> str:
    """A line for each rule, then what the standings mean."""
    if not rules:
        return _("This game declares no rule: put @rule on its functions.")
    width = max(len(rule.id) for rule in rules)
    column = max(len(each.label) for each in Standing)
    lines = [f"{x.id:{width}}  {x.standing.label:{column}}  {x.title}" for x in map(worded, rules)]
    used = [each for each in Standing if any(rule.standing is each for rule in rules)]
    key = (_("{name}: {text}", name=each.label, text=each.meaning) for each in used)
    return "\n".join([*lines, "", *key, *filter(None, [translation_notice()])])


def no_answer(game: str | None) -> str:
    games = all_games() if game is None else (find_game(game),)
    text = _(
        "The rules of {games} do not seem to answer that. If it is a question on how to play, "
        "try naming the card or the move. `rulespec rule` lists every rule.",
        games=joined(each.title for each in games),
    )
    return _wrapped(text, "")


def _described(rule: Rule) -> str:
    rule, standing = worded(rule), rule.standing
    heading = _("{name}: {text}", name=find_game(rule.game).title, text=rule.title)
    source = _(
        "Standing: {standing} ({meaning}).", standing=standing.label, meaning=standing.meaning
    )
    lines = [_wrapped(f"{heading} [{rule.id}]", ""), _wrapped(rule.text), _wrapped(source)]
    if example := _example(rule):
        lines.append(_wrapped(_("Example: {caption}", caption=example)))
    elif rule.function is None:
        lines.append(_wrapped(_("No example: this rule lives only at the table.")))
    return "\n".join(lines)


def _example(rule: Rule) -> str | None:
    # Imported here because `ask --json` shows no example, and need not wait for them.
    from rulespec.rulebook.examples import examples_for

    if rule.standing is Standing.HOUSE:
        return None
    # A player is most likely playing by the default options.
    examples = sorted(examples_for(rule.id), key=lambda each: bool(each.options))
    return _(examples[0].caption) if examples else None


def _wrapped(text: str, indent: str = "  ") -> str:
    width = max(30, min(WIDEST, get_terminal_size((WIDEST, 0)).columns))
    return fill(
        text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
