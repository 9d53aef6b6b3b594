"""The parts of the screen that are prose: an answer, a score, a refusal, the story so far."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from rulespec.book.narration import Sentence, citation, said, seats
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import REGISTRY, Rule, Standing
from rulespec.core.wording import worded
from rulespec.core.words import seat_name
from rulespec.rulebook.explain import narrate
from rulespec.rulebook.table.markup import Content, Html, tag
from rulespec.rulebook.table.position import Step, Table
from rulespec.rulebook.table.words import Say

_LATEST = 6
"""Moves in the story: a whole round at the largest table."""


@frozen
class Teller:
    table: Table
    root: str
    is_open: bool
    """Whether every seat's secrets may be told."""

    def answer(self, step: Step) -> Html:
        """Yes or no, why, and what follows."""
        told, tabletop = step.told(), self.table.tabletop
        word = tag("strong.rt-word", Say.YES() if told.legal else Say.NO())
        move = tag("code", str(step.move)) if self._may_know(step) else None
        reasons = told.reasons if self._may_know(step) else ()
        parts: list[Content] = [tag("p", word, " ", " ".join(x.text for x in reasons), " ", move)]
        parts.append(self._rule(told.rule) if told.rule and self._may_know(step) else None)
        if told.legal:
            parts += [tag("h3", Say.FOLLOWS()), self._list(self._events(step))]
        if told.legal and tabletop and tabletop.later and self._may_know(step):
            later = narrate(step.game, tabletop.later, step.state, step.move)
            parts += [tag("h3", Say.LATER()), self._list(later)] if later else []
        return tag(f"div.rt-answer.{'rt-yes' if told.legal else 'rt-no'}", parts)

    def _may_know(self, step: Step) -> bool:
        return self.is_open or step.is_refused or step.move.seat == self.table.session.viewer

    def problem(self, lead: str, error: InvalidInput) -> Html:
        rule = REGISTRY.get(error.rule or "")
        reason = str(error).removesuffix(f" [{error.rule}]").removesuffix(".")
        if rule and reason == rule.refusal:
            reason = worded(rule).refusal or reason
        reason = reason if error.file else said(reason).text
        words = tag("p", tag("strong", lead), f" {reason}.")
        return tag("div.rt-answer.rt-no", words, self._rule(rule) if rule else None, role="alert")

    def winners(self) -> Html:
        winners = self.table.game.outcome(self.table.now.state).winners  # type: ignore[union-attr]
        if len(winners) == 1:
            return tag("p.rt-word", Say.WINS(seat=seat_name(winners[0])))
        words = Say.SHARE_THE_WIN(seats=seats(winners)) if winners else Say.NOBODY_WINS()
        return tag("p.rt-word", words)

    def scoring(self) -> Iterator[Html]:
        game, state, tabletop = self.table.game, self.table.now.state, self.table.tabletop
        yield tag("h2", Say.SCORING())
        yield self._list(narrate(game, tabletop.score if tabletop else game.outcome, state))
        if tabletop:
            head, *rows = tabletop.score_sheet(game.outcome(state))
            body = (
                tag("tr", tag("th", str(x[0])), (tag("td", str(n)) for n in x[1:])) for x in rows
            )
            yield tag("table.rt-sheet", tag("tr", (tag("th", str(x)) for x in head)), body)

    def story(self) -> Iterator[Html]:
        """Newest first, so that it begins beside the board."""
        made = [step for step in self.table.steps[1 : self.table.at + 1] if not step.is_refused]
        if made:
            yield tag("h2", Say.STORY())
        for step in made[: -_LATEST - 1 : -1]:
            yield self._list(self._events(step))

    def last_move(self) -> Html | None:
        step = self.table.now
        events = self._events(step) if step.before and not step.is_refused else ()
        # On a phone the story is out of sight, and a reveal or a march must not pass unseen.
        return tag("p.rt-note.rt-last", " ".join(each.text for each in events)) if events else None

    def _events(self, step: Step) -> Sequence[Sentence]:
        if self.is_open:
            return step.told().events
        if tabletop := self.table.tabletop:
            return list(tabletop.in_public(step.move, step.told().events))
        return [said(Say.HAS_MOVED(seat=seat_name(step.move.seat)))]

    def _list(self, sentences: Iterable[Sentence]) -> Html:
        items = (tag("li", each.text, map(self._cited, each.rules[:1])) for each in sentences)
        return tag("ul.rt-told", items)

    def _cited(self, rule: Rule) -> Content:
        return [" ", tag("a", citation(rule, by_title=True), href=self._address(rule))]

    def _rule(self, rule: Rule) -> Html:
        """In full, since the rulebook may be out of reach."""
        rule = worded(rule)
        title = tag("a", rule.title, href=self._address(rule))
        style, meaning = f"button.rs-badge.rs-{rule.standing}", rule.standing.meaning
        # What is not the publisher's word says so unasked. `rulebook.js` shuts and opens it.
        source = None if rule.standing is Standing.PRINTED else tag("span.rs-meaning", meaning)
        is_open = "true" if source else "false"
        badge = tag(style, rule.standing.label, type="button", title=meaning, aria_expanded=is_open)
        text = tag("span.rt-text", rule.text)
        return tag("p.rt-rule", tag("strong", title), " ", badge, source, text)

    def _address(self, rule: Rule) -> str:
        return f"{self.root}rule/{rule.id}.html"
