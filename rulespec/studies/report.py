"""The report on many games, as the JSON that `rulespec simulate --json` prints."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any

from rulespec.core.options import chosen_options
from rulespec.core.words import seat_name
from rulespec.studies import intervals
from rulespec.studies.counting import CHANGE, Counts, Measure
from rulespec.studies.simulation import Simulation

Json = dict[str, Any]


def report(sides: Sequence[Simulation], seeds: range, counts: Counts) -> Json:
    first, last = sides[0], sides[-1]
    players = len(first.policies)
    return {
        "game": first.game.name,
        "players": players,
        "policies": [str(each) for each in first.policies],
        "seed": seeds.start,
        "games": len(seeds),
        "confidence": intervals.CONFIDENCE,
        "notice": last.game.standard.notice(last.setup(seeds.start)),
        "results": [_result(each, side, counts) for side, each in enumerate(sides)],
        "change": _change(players, counts) if len(sides) == 2 else None,
    }


def _result(simulation: Simulation, side: int, counts: Counts) -> Json:
    house_rules = simulation.game.house_rules
    lengths, endings = counts[Measure(side, "length")], counts[Measure(side, "ending")]
    return {
        "options": chosen_options(simulation.choices["options"]),
        "house_rules": str(house_rules) if house_rules else None,
        "seats": [_seat(side, seat, counts) for seat in range(len(simulation.policies))],
        "length": {
            **intervals.mean(lengths),
            "shortest": min(lengths),
            "median": median(lengths.elements()),
            "longest": max(lengths),
        },
        "endings": [
            {
                "result": each.result,
                "facts": dict(each.facts),
                "games": endings[each],
                "share": intervals.share(
                    Counter({1: endings[each], 0: endings.total() - endings[each]})
                ),
            }
            for each in sorted(endings, key=lambda each: (-endings[each], str(each)))
        ],
    }


def _seat(side: int, seat: int, counts: Counts) -> Json:
    shares = counts[Measure(side, "share", seat)]
    return {
        "seat": seat_name(seat),
        "wins_alone": shares[1],
        "wins_shared": shares.total() - shares[0] - shares[1],
        "share": intervals.share(shares),
        "score": intervals.mean(counts[Measure(side, "score", seat)]),
    }


def _change(players: int, counts: Counts) -> Json:
    def deals(name: str) -> Json:
        found = counts[Measure(CHANGE, name)]
        return {"games": found[True], "share": intervals.share(found)}

    return {
        "seats": [
            {
                "seat": seat_name(seat),
                "share": intervals.change_of_share(counts[Measure(CHANGE, "share", seat)]),
                "score": intervals.mean(counts[Measure(CHANGE, "score", seat)]),
            }
            for seat in range(players)
        ],
        "length": intervals.mean(counts[Measure(CHANGE, "length")]),
        **{name: deals(name) for name in ("other_deal", "other_moves", "other_winners")},
    }
