"""A report as tables for people."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from rulespec.contract.game import AnyGame
from rulespec.core.options import option_values
from rulespec.studies.intervals import Estimate
from rulespec.studies.report import Json

_METHOD = (
    "Brackets hold 95% confidence intervals. A win that k players share counts as 1/k for each. "
    "The figures describe these policies, and other players may fare otherwise."
)
_PAIRED = (
    "Changes are taken deal by deal, in percentage points. Once the moves of two games part, "
    "chance alone may give other winners, so judge by the change in the shares."
)


def as_tables(game: AnyGame, report: Json) -> str:
    results, change = report["results"], report["change"]
    first, games = report["seed"], report["games"]
    seeds = f"seeds {first} to {first + games - 1}" if games > 1 else f"seed {first}"
    played = f"{games:,} {'deal' if change else 'game'}{'s' * (games > 1)}"
    parts = [f"{game.title}, {report['players']} players, {played} ({seeds})"]
    names = [_name(game, each, results) for each in results]
    for name, result in zip(names, results):
        parts.append("\n".join([name, *_result(result, report["policies"])]))
    if change:
        parts.append("\n".join([f"From {names[0]} to {names[1]}", *_change(change)]))
    notes = [f"{_METHOD} {_PAIRED}" if change else _METHOD, report["notice"]]
    return "\n\n".join([*parts, "\n".join(fill(each, 96) for each in notes if each)])


def _name(game: AnyGame, result: Json, results: list[Json]) -> str:
    """Its house rules, and each option that is changed or compared."""
    named = [
        f"{name}={result['options'][name]}"
        for name, (default, *_) in option_values(game.options_type).items()
        if any(each["options"][name] != default for each in results)
    ]
    if result["house_rules"]:
        named.insert(0, f"the house rules {result['house_rules']}")
    elif results[-1]["house_rules"] or not named:
        named.insert(0, "the standard rules")
    return ", ".join(named)


def _result(result: Json, policies: list[str]) -> Iterator[str]:
    yield from _columns(
        ("Seat", "Policy", "Won alone", "Shared", "Share of wins", "Mean score"),
        *(
            (
                *(each["seat"], policy, f"{each['wins_alone']:,}", f"{each['wins_shared']:,}"),
                *(_shown(each["share"], ".1%"), _shown(each["score"], ".2f")),
            )
            for each, policy in zip(result["seats"], policies)
        ),
    )
    yield from _columns(
        ("Ending", "Games", "Share"),
        *((_ending(x), f"{x['games']:,}", _shown(x["share"], ".1%")) for x in result["endings"]),
    )
    length = result["length"]
    yield (
        f"  Moves in a game: mean {_shown(length, '.1f')}, shortest {length['shortest']}, "
        f"median {length['median']:g}, longest {length['longest']}"
    )


def _ending(ending: Json) -> str:
    words = {True: "yes", False: "no"}
    facts = (f"{name.replace('_', ' ')}: {words.get(x, x)}" for name, x in ending["facts"].items())
    return ", ".join([ending["result"].replace("-", " "), *facts])


def _change(change: Json) -> Iterator[str]:
    yield from _columns(
        ("Seat", "Change in share of wins", "Change in mean score"),
        *(
            (each["seat"], _shown(each["share"], "+z.1%"), _shown(each["score"], "+z.2f"))
            for each in change["seats"]
        ),
    )
    yield f"  Change in moves in a game: {_shown(change['length'], '+z.1f')}"
    for what in ("moves", "winners"):
        deals = change[f"other_{what}"]
        yield f"  Deals with other {what}: {deals['games']:,}, or {_shown(deals['share'], '.1%')}"
    if unlike := change["other_deal"]["games"]:
        yield f"  The rules change the set-up itself, so {unlike:,} pairs did not share their deal."


def _shown(estimate: Estimate, form: str) -> str:
    text, interval = format(estimate["mean"], form), estimate["interval"]
    return f"{text} [{interval[0]:{form}}, {interval[1]:{form}}]" if interval else text


def _columns(*rows: Sequence[str]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
