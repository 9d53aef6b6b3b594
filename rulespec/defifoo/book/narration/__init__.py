"""Words for what the rule functions of Défifoo Orange did. Nothing here decides anything."""

from rulespec.book.narration import Narration
from rulespec.defifoo.book.narration import findings, rounds, scoring
from rulespec.defifoo.rules.legality import objections
from rulespec.defifoo.rules.rounds import resolve

NARRATION = Narration(
    judge=objections,
    resolve=resolve,
    events={**rounds.EVENTS, **scoring.EVENTS},
    findings=findings.FINDINGS,
    helpers=(*scoring.HELPERS, *findings.HELPERS),
)
