"""Finding a rule by its id, and suggesting what a wrong id may have meant."""

from rulespec.core.errors import InvalidInput
from rulespec.core.rules import Rule
from rulespec.core.words import closest, folded, quoted
from rulespec.games import all_rules, find_game, find_rule, game_in, game_names, has_game


def is_game(name: str) -> bool:
    if "." in name:  # An id, which needs no search among the plug-ins.
        return False
    try:
        find_game(name)
    except InvalidInput:
        return has_game(folded(name))  # A broken plug-in's, of which the caller will hear.
    return True


def rule_by_id(id: str) -> Rule:
    try:
        return find_rule(id)
    except InvalidInput:
        if game := game_in(id):
            find_game(game)  # If it is a broken plug-in, say so.
        meant = " or ".join(map(repr, _near(folded(id[:100]))))
    advice = (
        f"did you mean {meant}?"
        if meant
        else "`rulespec rule` lists the ids, and `rulespec ask` takes a question"
    )
    raise InvalidInput(f"there is no rule {quoted(id)}; {advice}")


def _near(id: str) -> list[str]:
    # The two halves are compared apart: a long game's name makes all its ids look alike.
    start, _, name = id.rpartition(".")
    if not start and (game := closest(name, game_names(), 0.8)):
        return [game]
    ids = [rule.id for rule in all_rules()]
    same_name = [each for each in ids if each.endswith(f".{name}")]
    if game := closest(start, game_names()):
        ids = [each for each in ids if each.startswith(f"{game}.")]
    if same_name:
        return [each for each in same_name if each in ids] or same_name
    names = [each.partition(".")[2] for each in ids]
    like = closest(name, names, 0.7)
    found = [each for each, other in zip(ids, names) if other == like]
    return found or [each for each, other in zip(ids, names) if name in other.split("-")][:3]
