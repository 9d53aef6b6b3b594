"""The worked examples of Défifoo Orange, by family."""

from rulespec.defifoo.book.examples import cards, options, rounds, scoring, series, setup

EXAMPLES = (
    *setup.EXAMPLES,
    *rounds.EXAMPLES,
    *cards.EXAMPLES,
    *scoring.EXAMPLES,
    *series.EXAMPLES,
    *(each for contrast in options.CONTRASTS for each in contrast.examples.values()),
)
CONTRASTS = options.CONTRASTS
