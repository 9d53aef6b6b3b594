from rulespec.cli.output import say
from rulespec.games import find_rule


def command(id: str) -> None:
    """Print one rule."""
    rule = find_rule(id)
    say(f"{rule.title} [{rule.id}, {rule.standing}]\n{rule.text}")
