"""Words for what the rule functions of Défifoo Orange did. Nothing here decides anything."""

from rulespec.book.narration import Narration
from rulespec.defifoo.book.narration import findings, rounds, scoring

NARRATION = Narration(
    events={**rounds.EVENTS, **scoring.EVENTS},
    findings=findings.FINDINGS,
    helpers=(*scoring.HELPERS, *findings.HELPERS),
)
