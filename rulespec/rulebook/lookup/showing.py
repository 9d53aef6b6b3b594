"""Rules as text for the terminal, and as JSON objects."""

from collections.abc import Sequence
from shutil import get_terminal_size
from textwrap import fill

from rulespec.book.narration import joined
from rulespec.core.language import N_, _, translation_notice
from rulespec.core.rules import Rule, Standing
from rulespec.core.wording import worded
from rulespec.games import all_games, find_game
from rulespec.rulebook.lookup.steps import Steps, with_steps
from rulespec.rulebook.lookup.verdicts import Verdict

WIDEST = 88


def as_object(rule: Rule) -> dict[str, str]:
    rule = worded(rule)
    return {"id": rule.id, "title": rule.title, "text": rule.text, "standing": str(rule.standing)}


def as_full_object(rule: Rule) -> dict[str, str | None]:
    return {**as_object(rule), "option": rule.option, "example": _example(rule)}


def as_answer(rules: Sequence[Rule], verdict: Verdict | None) -> dict[str, object]:
    """What `ask --json` prints. A key that would be empty is left out, but for `answers`."""
    procedures = [
        {
            "title": each.title,
            "steps": [[{"id": x.id, "title": x.title} for x in step] for step in each.steps],
        }
        for _rule, found in with_steps(rules)
        for each in found
    ]
    more = {
        "verdict": verdict
        and {
            "answer": "yes" if verdict.is_yes else "no",
            "rule": verdict.rule.id,
            "assumed": assumption(verdict),
        },
        "procedures": procedures,
    }
    return {"answers": list(map(as_object, rules)), **{key: x for key, x in more.items() if x}}


def yes_or_no(verdict: Verdict) -> str:
    sentence = (
        N_("Yes, by the rule “{rule}”.") if verdict.is_yes else N_("No, by the rule “{rule}”.")
    )
    return _(sentence, rule=worded(verdict.rule).title)


def assumption(verdict: Verdict) -> str:
    return _("{position} The options are the default ones.", position=verdict.assumed())


def position_tried(verdict: Verdict) -> str:
    return _("The position tried: {position}", position=assumption(verdict))


def describe(rules: Sequence[Rule], verdict: Verdict | None = None) -> str:
    """Each rule with its standing and an example, then any warning about the examples' data."""
    shown = [_described(rule, procedures) for rule, procedures in with_steps(rules)]
    if verdict:
        shown.insert(0, f"{_wrapped(yes_or_no(verdict), '')}\n{_wrapped(position_tried(verdict))}")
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


def _described(rule: Rule, procedures: list[Steps]) -> str:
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
    for each in procedures:
        lines.append(_wrapped(_("{name}: {text}", name=each.title, text="")))
        for number, step in enumerate(each.steps, 1):
            titles = " / ".join(x.title for x in step)
            mark = " " + _("(this rule)") if rule in step else ""
            lines.append(_wrapped(f"{number}. {titles}{mark}", "    ", "       "))
    return "\n".join(lines)


def _example(rule: Rule) -> str | None:
    # Imported here because `ask --json` shows no example, and need not wait for them.
    from rulespec.rulebook.examples import examples_for

    if rule.standing is Standing.HOUSE:
        return None
    # A player is most likely playing by the default options.
    examples = sorted(examples_for(rule.id), key=lambda each: bool(each.options))
    return _(examples[0].caption) if examples else None


def _wrapped(text: str, indent: str = "  ", hanging: str = "") -> str:
    width = max(30, min(WIDEST, get_terminal_size((WIDEST, 0)).columns))
    return fill(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=hanging or indent,
        break_on_hyphens=False,
    )
