"""The answers as HTML. The site's search page runs this in the browser."""

from collections.abc import Mapping
from importlib import import_module

from rulespec.core.language import _, speaking, translation_notice
from rulespec.core.rules import Rule
from rulespec.core.wording import worded
from rulespec.games import find_game
from rulespec.rulebook.lookup.answers import language_of, look_up
from rulespec.rulebook.lookup.showing import position_tried, yes_or_no
from rulespec.rulebook.lookup.steps import Steps, with_steps
from rulespec.rulebook.table.markup import Content, Html, tag


def answer(question: str, game: str, language: str, modules: Mapping[str, str]) -> str:
    """`game` may be empty. `language` is the page's, and `modules` declare the site's games."""
    for module in modules.values():
        import_module(module)
    found = look_up(question, game or None)
    rules = [each for each in found.rules if each.game in modules]
    spoken = language_of(question, language) if rules else language
    with speaking(spoken):
        shown: list[Content] = [_rule(rule, steps) for rule, steps in with_steps(rules)]
        if (verdict := found.verdict) and verdict.rule in rules:
            played = find_game(verdict.rule.game)
            notice = played.notice(played.new_setup(played.players[0], seed=0))
            said = tag("p", tag("strong", yes_or_no(verdict))), tag("p", position_tried(verdict))
            shown.insert(0, tag("div.rs-verdict", said, notice and tag("p.rs-aside", notice)))
        if not rules:
            advice = _("These rules do not seem to answer that. Try naming the card or the move.")
            shown.append(tag("p", advice))
        if spoken != language and (notice := translation_notice()):
            shown.append(tag("p.rs-aside", notice))
        return tag("div", shown, lang=spoken)


def _link(rule: Rule) -> Html:
    return tag("a", rule.title, href=f"rule/{rule.id}.html")


def _rule(rule: Rule, procedures: list[Steps]) -> Html:
    rule, standing = worded(rule), rule.standing
    source = _("{name}: {text}", name=standing.label, text=standing.meaning)
    return tag(
        "div.rs-answer",
        tag("h3", _link(rule)),
        tag("p", rule.text),
        tag("p.rs-aside", f"{find_game(rule.game).title} · {source}"),
        (_steps(each, rule) for each in procedures),
    )


def _steps(procedure: Steps, rule: Rule) -> Html:
    items = (
        tag(
            "li",
            ([" / " if at else None, _link(each)] for at, each in enumerate(step)),
            aria_current="step" if rule in step else None,
        )
        for step in procedure.steps
    )
    return tag("div.rs-steps", tag("p", procedure.title), tag("ol", items))
