"""The worked examples of Forfort, by family. They are played with invented, stand-in cards."""

from rulespec.forfort.book.examples import (
    armies,
    attacks,
    building,
    ending,
    options,
    powers,
    repairs,
    setup,
    turns,
)

EXAMPLES = (
    *(
        each
        for family in (setup, turns, building, armies, attacks, repairs, powers, ending)
        for each in family.EXAMPLES
    ),
    *(each for contrast in options.CONTRASTS for each in contrast.examples.values()),
)
CONTRASTS = options.CONTRASTS
