from typing import Annotated

import typer

from rulespec.cli.inputs import Language, house_rules_key, takes_house_rules
from rulespec.cli.output import say, say_json
from rulespec.core.language import _


@takes_house_rules
def command(
    id: Annotated[
        str | None,
        typer.Argument(metavar="[ID|GAME]", help="A rule's id, or a game to list its rules."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help='Print the rule as an object, or {"rules": [...]}.')
    ] = False,
    lang: Language = None,
) -> None:
    """Print one rule with its standing and an example, or list the rules."""
    from rulespec.games import all_rules, as_played, find_game, find_rule, variant_in_force
    from rulespec.rulebook.lookup.ids import is_game, rule_by_id
    from rulespec.rulebook.lookup.showing import as_full_object, describe, listing

    variant = variant_in_force()
    if id is None or is_game(id):
        game = variant if id is None else as_played(find_game(id))
        rules = sorted(all_rules(game), key=lambda each: each.id)
        if as_json:
            say_json({"rules": [as_full_object(each) for each in rules], **house_rules_key()})
        else:
            say(listing(rules))
    else:
        rule = find_rule(id, variant) if variant else rule_by_id(id)
        if as_json:
            say_json({**as_full_object(rule), **house_rules_key()})
        else:
            say(describe([rule]))
    if variant and variant.house_rules and not as_json:
        say(f"\n{variant.house_rules.notice}")
        for old, new in variant.house_rules.replaced.items():
            say(_("{new} replaces {old}.", new=new.id, old=old))
