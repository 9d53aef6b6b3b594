"""The coverage table as HTML: a grid for each group of contexts, and the reasons for its gaps."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape
from itertools import groupby

from rulespec.contract.porting import Context
from rulespec.core.errors import InvalidInput
from rulespec.games import all_rules
from rulespec.porting.coverage.contexts import contexts_of
from rulespec.porting.coverage.observing import Cell
from rulespec.porting.coverage.outcomes import RuleOutcome
from rulespec.porting.coverage.reasons import NOT_FOUND, contradicted, reason_for
from rulespec.porting.coverage.table import SEVERAL, Coverage

STYLE = """<style>
.rs-cover summary { cursor: pointer; margin: .4em 0; }
.rs-cover dl { display: grid; gap: .1em .7em; grid-template-columns: auto 1fr; font-size: .85em; }
.rs-cover dl :is(dt, dd) { margin: 0; }
.rs-cover .grid { max-height: 85vh; overflow: auto; }
.rs-cover table { border-collapse: collapse; font-size: .75rem; line-height: 1.3; }
.rs-cover :is(td, th) { border: 1px solid #8883; padding: .1em .25em; }
.rs-cover th { background: var(--color-background-primary, Canvas); text-align: left; }
.rs-cover thead th { position: sticky; top: 0; vertical-align: bottom; font-weight: normal; }
.rs-cover thead span { height: 15em; rotate: 180deg; writing-mode: vertical-rl; display: block; }
.rs-cover th[scope=row] { font-weight: normal; min-width: 12em; padding-left: 1em; }
.rs-cover td { color: #888; min-width: 1.4em; text-align: center; }
.rs-cover :is(.f, .t, .n) { color: inherit; }
.rs-cover .f { background: #2e9e5b66; }
.rs-cover .t { background: #2e9e5b26; }
.rs-cover .n { background: #e0902055; }
</style>"""


def explained(coverage: Coverage) -> dict[Cell, str]:
    """Each empty cell, with the reason for it."""
    game = coverage.game
    if wrong := contradicted(coverage):
        raise InvalidInput(f"a vector fills a cell that is said to be impossible: {wrong[0]}")
    cells = ((row, name) for row in coverage.totals for name in contexts_of(game))
    return {x: reason_for(game, *x) or NOT_FOUND for x in cells if x not in coverage.counts}


def section(coverage: Coverage) -> str:
    """One game's table."""
    reasons, groups = explained(coverage), defaultdict(list)
    for context in contexts_of(coverage.game).values():
        groups[context.group].append(context)
    every = [context for group in groups.values() for context in group]
    size = f"{len(coverage.totals):,} outcomes in {len(every):,} contexts"
    parts = [f'<div class="rs-cover"><p>{size}: {_tally(coverage, reasons, every)}.</p>']
    for name, group in groups.items():
        parts += [f"<details><summary><b>{escape(name)}</b>: {_tally(coverage, reasons, group)}"]
        parts += ["</summary>", *_grid(coverage, reasons, group), "</details>"]
    shown = {id for row in coverage.totals for id in row.rules}
    if rest := [x.id for x in all_rules(coverage.game) if x.function and x.id not in shown]:
        parts.append(f"<p>No counted vector runs these, so they have no row: {_ids(rest)}.</p>")
    return "".join([*parts, "</div>"])


def page(coverage: Coverage, notices: list[str]) -> str:
    """A page that stands alone."""
    title = escape(f"What the vectors of {coverage.game.title} cover")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f'<title>{title}</title>{STYLE}<body style="font-family: sans-serif"><h1>{title}</h1>'
        "<p>A cell counts the vectors in which a rule has that outcome in that context.</p>"
        f"{''.join(f'<p>{escape(each)}</p>' for each in notices)}"
        f"{section(coverage)}</html>\n"
    )


def _tally(coverage: Coverage, reasons: dict[Cell, str], contexts: list[Context]) -> str:
    cells = [(row, each.name) for row in coverage.totals for each in contexts]
    counts = [coverage.counts[cell] for cell in cells if cell not in reasons]
    full, unfound = (
        sum(n >= SEVERAL for n in counts),
        sum(reasons.get(x) == NOT_FOUND for x in cells),
    )
    return (
        f"{full:,} cells have {SEVERAL} or more vectors, {len(counts) - full:,} have fewer, "
        f"{len(cells) - len(counts) - unfound:,} cannot be filled, and {unfound:,} were not found"
    )


def _grid(
    coverage: Coverage,
    reasons: dict[Cell, str],
    contexts: list[Context],
) -> Iterator[str]:
    names = [each.name for each in contexts]
    used = Counter(reasons.get((row, name)) for row in coverage.totals for name in names)
    known = [reason for reason, _ in used.most_common() if reason not in (None, NOT_FOUND)]
    keys = {reason: _letters(index) for index, reason in enumerate(known)} | {NOT_FOUND: "?"}
    yield "<dl><dt>1-9<dd>The number of vectors. A 9 is 9 or more."
    yield from (f"<dt>{key}<dd>{escape(str(why))}" for why, key in keys.items() if used[why])
    yield '</dl><div class="grid" tabindex="0"><table><thead><tr><th>Rule and outcome'
    yield from (f'<th scope="col"><span>{escape(each.words)}</span>' for each in contexts)
    yield "<tbody>"
    for rules, rows in groupby(coverage.totals, lambda row: row.rules):
        yield f'<tr><th colspan="{len(names) + 1}">{_ids(list(rules))}'
        for row in rows:
            yield f'<tr><th scope="row">{_words(row)}'
            for cell in ((row, name) for name in names):
                if count := coverage.counts.get(cell):
                    yield f"<td class={'f' if count >= SEVERAL else 't'}>{count}"
                else:
                    yield f"<td{' class=n' * (reasons[cell] == NOT_FOUND)}>{keys[reasons[cell]]}"
    yield "</table></div>"


def _letters(index: int) -> str:
    return chr(ord("a") + index % 26) * (index // 26 + 1)


def _words(row: RuleOutcome) -> str:
    parts = escape(row.words).split("`")
    return "".join(f"<code>{part}</code>" if n % 2 else part for n, part in enumerate(parts))


def _ids(ids: list[str]) -> str:
    return escape(", ".join(id.partition(".")[2] for id in ids))
