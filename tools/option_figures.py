"""Measure what each option changes, for its open point: `make figures`.

Each line of the file is what `rulespec simulate GAME --compare OPTION --policy NAME --json` prints,
with the option's name and a digest by which a test notices that the line has gone stale.
"""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import FunctionType

from rulespec.cli.inputs import cores
from rulespec.cli.simulating import compared, setup_choices
from rulespec.core.options import option_values
from rulespec.files import write_text
from rulespec.games import BUILT_IN, find_game
from rulespec.house_rules.fingerprints import code_of
from rulespec.house_rules.references import References
from rulespec.studies.counting import count_games
from rulespec.studies.report import report
from rulespec.studies.simulation import Simulation

FILE = Path(__file__).parents[1] / "docs/option-figures.jsonl"
PLAYERS, DEALS = 2, 1000


def comparisons():
    """Every option of the built-in games, under each of the game's policies."""
    for game in map(find_game, BUILT_IN):
        for option in option_values(game.options_type):
            for policy in game.policies:
                yield game, option, policy


def measure(game, option, policy, deals, jobs=1):
    sides = compared(Simulation(game, (policy,) * PLAYERS, setup_choices(game, [])), option, [])
    seeds = range(1, deals + 1)
    return report(sides, seeds, count_games(sides, seeds, jobs))


def digest(game, option, policy):
    """Of the code that plays, which a rare case may turn on, and of the report on one deal.

    The second notices what the first cannot: the cards, the order of moves and the statistics.
    """
    first = json.dumps(measure(game, option, policy, 1) | {"notice": None})
    return sha256(f"{_code(game)} {first}".encode()).hexdigest()[:12]


@cache
def _code(game):
    """Wording, comments and annotations play no part. Nor do lambdas, which have no source here."""
    rules = game.rules
    playing = [rules.deal, rules.to_move, rules.objections, rules.resolve, rules.outcome]
    found = References(game, [*playing, *game.policies.values()]).found.values()
    return sorted(
        ascii(code_of(each))
        for each in found
        if isinstance(each, FunctionType)
        and each.__module__.startswith(f"rulespec.{game.name}.")
        and each.__name__ != "<lambda>"
        and not each.__name__.startswith("__")
    )


def stored():
    lines = map(json.loads, FILE.read_text(encoding="utf-8").splitlines())
    return {(each["game"], each["option"], each["policies"][0]): each for each in lines}


def main():
    """Only what is missing or stale is measured again."""
    kept, lines = stored() if FILE.exists() else {}, []
    for game, option, policy in comparisons():
        line, now = kept.get((game.name, option, policy)), digest(game, option, policy)
        if not line or (line["digest"], line["games"]) != (now, DEALS):
            print(game.name, option, policy, flush=True)
            line = {
                "option": option,
                "digest": now,
                **measure(game, option, policy, DEALS, cores()),
            }
        lines.append(json.dumps(line) + "\n")
    write_text(FILE, "".join(lines), overwrite=True)


if __name__ == "__main__":
    main()
