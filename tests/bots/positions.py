from itertools import product
from random import Random

from rulespec.contract.play import varied_game
from rulespec.core.options import make_options, option_values
from rulespec.house_rules import replace_rule, with_house_rules
from tests.games.corpus import random_edition


def every_table(game, step=1):
    """The positions of one game for each table size and each combination of the options."""
    values = option_values(game.options_type)
    for seed, (players, *chosen) in list(enumerate(product(game.players, *values.values())))[
        ::step
    ]:
        box = {"edition": random_edition(Random(seed))} if game.editions and seed % 3 == 0 else {}
        options = make_options(game.options_type, dict(zip(values, chosen)))
        yield varied_game(game, seed, players=players, options=options, **box)[2]


def towers():
    """Défifoo in which stacks outgrow their bound, and the invariant fails."""

    @replace_rule("defifoo.straw-placement", "Towers", "Straw goes on any house.")
    def straw_goes_anywhere(top):
        return True

    return with_house_rules("defifoo", straw_goes_anywhere)
