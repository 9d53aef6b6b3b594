"""What an option changes in simulated games, from the stored reports in `rulebook_figures`."""

import json
from pathlib import Path
from typing import Any

from babel.numbers import format_decimal, format_percent
from docutils import nodes

from rulespec.core.errors import InvalidInput
from rulespec.core.language import _, spoken
from rulespec.files.reading import read_text
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.markup import paragraph, strong

Report = dict[str, Any]


def option_figures(file: Path, game: str, option: str) -> list[nodes.Node]:
    """A row for each policy, with the method and the cautions."""
    lines = map(json.loads, read_text(file).splitlines())
    reports = [each for each in lines if (each["game"], each["option"]) == (game, option)]
    if not reports:
        raise InvalidInput(f"it has no figures for {game}'s option {option}", file=str(file))
    first = reports[0]
    old, new = (each["options"][option] for each in first["results"])
    lead = _(
        "What changes from {old} to {new}, in {deals} deals for {players} players, each played "
        "both ways by a program:",
        old=old,
        new=new,
        deals=format_decimal(first["games"], locale=spoken()),
        players=first["players"],
    )
    headings = [
        _("Policy"),
        _("Deals with other moves"),
        _("Deals with other winners"),
        _("Change in P1's wins per 100 games"),
    ]
    caution = _("These figures describe these simple policies, and people may play otherwise.")
    if first["notice"]:
        caution += " " + _("They also describe the stand-in, whose cards are invented.")
    method = _(
        "Both seats follow the same policy: “random” plays any legal move, and each of the others "
        "pursues one aim. Brackets hold 95% confidence intervals, from the differences deal by "
        "deal: one that includes 0 shows no clear change. A shared win is split evenly. Once the "
        "moves of two games part, chance alone may give other winners. To repeat a row:"
    )
    command = (
        f"rulespec simulate {game} --compare {option} --policy {first['policies'][0]} "
        f"--players {first['players']} --games {first['games']} --seed {first['seed']}"
    )
    figures = markup.group(
        "rs-figures",
        paragraph(strong(_("Does it matter?")), " ", lead),
        markup.table([headings, *map(_row, reports)]),
        paragraph(caution),
        markup.folded(_("How this was measured"), paragraph(method, " ", markup.literal(command))),
    )
    return [figures]


def _row(report: Report) -> list[str]:
    change = report["change"]
    differing = (change[each]["share"]["mean"] for each in ("other_moves", "other_winners"))
    return [
        report["policies"][0],
        *(format_percent(each, locale=spoken(), decimal_quantization=False) for each in differing),
        _change(change["seats"][0]["share"]),
    ]


def _change(estimate: dict[str, Any]) -> str:
    mean, low, high = (_signed(100 * each) for each in (estimate["mean"], *estimate["interval"]))
    interval = _("[{low}, {high}]", low=low, high=high)
    return f"{mean} {interval}"


def _signed(number: float) -> str:
    rounded = round(number, 1)
    return format_decimal(rounded, "+0.0;\u22120.0", locale=spoken()) if rounded else "0"
