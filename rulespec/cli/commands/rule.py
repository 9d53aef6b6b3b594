from typing import Annotated

import typer

from rulespec.cli.output import say, say_json


def command(
    id: Annotated[
        str | None,
        typer.Argument(metavar="[ID|GAME]", help="A rule's id, or a game to list its rules."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help='Print the rule as an object, or {"rules": [...]}.')
    ] = False,
) -> None:
    """Print one rule with its standing and an example, or list the rules."""
    from rulespec.games import all_rules
    from rulespec.rulebook.lookup.ids import is_game, rule_by_id
    from rulespec.rulebook.lookup.showing import as_full_object, describe, listing

    if id is None or is_game(id):
        rules = sorted(all_rules(id), key=lambda each: each.id)
        if as_json:
            say_json({"rules": [as_full_object(each) for each in rules]})
        else:
            say(listing(rules))
    elif as_json:
        say_json(as_full_object(rule_by_id(id)))
    else:
        say(describe([rule_by_id(id)]))
