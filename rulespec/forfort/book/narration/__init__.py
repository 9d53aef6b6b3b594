"""Words for what the rule functions of Forfort did. Nothing here decides anything."""

from rulespec.book.narration import Narration
from rulespec.forfort.book.narration import actions, ending, findings, turns
from rulespec.forfort.rules.legality import objections
from rulespec.forfort.rules.turns import resolve

NARRATION = Narration(
    judge=objections,
    resolve=resolve,
    events={**actions.EVENTS, **turns.EVENTS, **ending.EVENTS},
    findings=findings.FINDINGS,
)
