"""Choosing which theorems a run settles."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from inspect import getclosurevars
from pathlib import Path
from types import CodeType, FunctionType, MethodType
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import rules_of
from rulespec.core.words import did_you_mean
from rulespec.games import as_played, find_game, find_rule, game_in
from rulespec.records import read_kept_record
from rulespec.verify.claims.declaring import Theorem, subject
from rulespec.verify.claims.discovery import about, catalogue
from rulespec.verify.claims.loading import load_claims
from rulespec.verify.proving.support import lemmas, with_support
from rulespec.verify.search.finding import rules_replayed


def select(
    names: Sequence[str] = (),
    *,
    game: str | None = None,
    rule: str | None = None,
    headline: bool = False,
    shard: str | None = None,
    variant: AnyGame | None = None,
) -> tuple[Theorem, ...]:
    """A name is a theorem's, a pattern with `*`, or a Python file of claims. Filters add up."""
    names = without_repeats(names)
    in_files = load_claims(filter(is_file, names))
    named = (each for name in names for each in in_files.get(name) or _named(name))
    chosen = list(dict.fromkeys(named if names else catalogue(variant.name if variant else game)))
    with_support(chosen)  # Refuses two of one name, even if a filter would leave only one.
    if game is not None:
        chosen = [x for x in chosen if x.game == as_played(find_game(game), variant).name]
    chosen = list(about(variant, tuple(chosen)))
    if headline:
        chosen = [each for each in chosen if each.headline]
    if rule is not None:
        chosen = [each for each in chosen if _can_reach(each, rule)]
    if not chosen:
        raise InvalidInput("no theorem matches this selection")
    if shard is not None:
        found = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", shard)
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise InvalidInput(f"--shard takes I/N with I from 1 to N, such as 2/3, not {shard!r}")
        chosen = chosen[int(found[1]) - 1 :: int(found[2])]
    return tuple(chosen)


def without_repeats(names: Sequence[str]) -> list[str]:
    """A file is run once, however often and however it is named."""
    return list({Path(name).resolve() if is_file(name) else name: name for name in names}.values())


def is_file(name: str) -> bool:
    return name.endswith(".py")


def _named(name: str) -> Sequence[Theorem]:
    found = [each for each in catalogue(game_in(name)) if fnmatchcase(each.name, name.lower())]
    if not found:
        hint = did_you_mean(name, [each.name for each in catalogue(game_in(name))])
        raise InvalidInput(f"there is no theorem {name!r}{hint}")
    return found


def _can_reach(theorem: Theorem, rule_id: str) -> bool:
    """Read off the names in the code, so it may include a rule that no case turns out to enter."""
    game = theorem.of
    rule = find_rule(rule_id, game if game.house_rules else None)
    if theorem.needs_a_game:
        replayed = rules_replayed([read_kept_record(text, game) for text in theorem.records])
        return rule.id in replayed
    claims: list[Any] = [
        c for each in (theorem, *lemmas(theorem)) for c in (each.claim, *each.also)
    ]
    if any(len(subject(claim)) > 1 for claim in claims):
        claims.append(game.apply)
    if theorem.kind in ("invariant", "question"):
        claims += [game.rules.against_setup, game.rules.deal, game.apply]
    reached: list[Any] = list(filter(None, claims))
    for function in reached:
        reached += [each for each in dict.fromkeys(_callees(game, function)) if each not in reached]
    house = game.house_rules
    if house and rule in house.rules and rule not in house.replaced.values():  # An added check.
        return game.rules.objections in reached
    return any(rule in rules_of(each) for each in reached)


def _callees(game: AnyGame, function: Any, code: CodeType | None = None) -> Iterator[Any]:
    if code is None:
        held = getclosurevars(function).nonlocals.values() if function.__closure__ else ()
        yield from (each for each in held if isinstance(each, FunctionType | MethodType))
    code = code or function.__code__
    for name in code.co_names:
        found = function.__globals__.get(name)
        if found is None:  # An attribute, perhaps of the game.
            is_method = isinstance(function, MethodType)
            found = getattr(game.rules, name, None) if is_method else None
            found = found or getattr(game, name, None)
        if isinstance(found, FunctionType | MethodType) and not found.__module__.startswith("attr"):
            yield found
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _callees(game, function, constant)
