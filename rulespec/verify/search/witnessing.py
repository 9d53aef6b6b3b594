"""Settling a witness or a refutation. Whatever finds the game, the real code replays it."""

from typing import Any

from rulespec.core.errors import RulespecError
from rulespec.core.tracing import trace
from rulespec.records import Record, read_kept_record, write_record
from rulespec.verify.claims.declaring import Theorem, subject
from rulespec.verify.search.playing import ends_in, is_shown, mended, planned, sample, showing
from rulespec.verify.settings import Settings


class _NoGame(Exception):
    """The status and the reason."""


def settle_by_game(theorem: Theorem, settings: Settings) -> dict[str, Any]:
    """The fields of its result."""
    try:
        records = _games(theorem, settings)
    except _NoGame as missing:
        status, reason = missing.args
        if settings.edition_for(theorem.of) is not None and theorem.records:
            status, reason = (
                "not-applicable",
                f"shown for the stand-in; with this edition, {reason}",
            )
        return {"status": status, "reason": reason}
    return {
        "status": theorem.expected,
        "records": tuple(map(write_record, records)),
        "rules": rules_replayed(records),
        "limits": records[0].game.notice(records[0].setup),
    }


def rules_replayed(records: list[Record]) -> tuple[str, ...]:
    return tuple(sorted({rule for each in records for rule in trace(_replay, each).rule_ids}))


def _replay(record: Record) -> None:
    record.game.outcome(list(record.states())[-1])


def _games(theorem: Theorem, settings: Settings) -> list[Record]:
    game = theorem.of
    edition = settings.edition_for(theorem.of)
    # Only there must a kept game or a plan still work. Elsewhere another game may show it.
    is_standard = edition is None and game.house_rules is None
    options = theorem.options or game.options_type()
    texts = theorem.records if edition is None else ()
    missing = "unknown" if game.house_rules else "failed"
    try:
        kept = [read_kept_record(text, game) for text in texts]
        kept = [record for record in kept if game.options_of(record.setup) == options]
        if subject(theorem.claim) == ("records",):
            if kept and is_shown(theorem, tuple(kept)):
                return kept
            raise _NoGame(missing, "the kept games do not show it")
    except RulespecError as error:
        raise _NoGame(missing, f"a kept game is no longer legal: {error}") from None
    if theorem.plan:
        shows = _still_shows if game.house_rules else ends_in
        found = planned(theorem, edition, settings.effort)
        if isinstance(found, Record) and shows(found, showing(theorem, ())):
            return [found]
        if is_standard and found == "unknown":
            raise _NoGame("unknown", "z3 gave up before it found a game")
        if is_standard:
            raise _NoGame("failed", "no game that follows the plan reaches it")
    records = []
    for rest in theorem.each:
        test = showing(theorem, rest)
        record = next((each for each in kept if _still_shows(each, test)), None)
        if record is None and kept and game.house_rules:
            record = mended(kept, test, settings.search)
        record = record or sample(game, test, settings.search, options=options, edition=edition)
        if record is None:
            raise _NoGame(missing if texts else "unknown", settings.not_found)
        records.append(record)
    return records


def _still_shows(record: Record, test: Any) -> bool:
    try:
        return ends_in(record, test)
    except Exception as error:
        if record.game.house_rules or isinstance(error, RulespecError):
            return False
        raise
