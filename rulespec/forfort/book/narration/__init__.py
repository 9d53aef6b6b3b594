"""Words for what the rule functions of Forfort did. Nothing here decides anything."""

from rulespec.book.narration import Narration
from rulespec.forfort.book.narration import actions, ending, findings, turns

NARRATION = Narration(
    events={**actions.EVENTS, **turns.EVENTS, **ending.EVENTS},
    findings=findings.FINDINGS,
)
