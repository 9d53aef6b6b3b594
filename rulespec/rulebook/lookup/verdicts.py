"""Answering yes or no, by playing the game that a book gives for two pieces."""

import re
from collections.abc import Callable

from attrs import field, frozen

from rulespec.book.examples import Example, Refused, WrongExample
from rulespec.book.lookup import Trial
from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.core.rules import Rule, rules_of
from rulespec.games import find_rule, in_force
from rulespec.rulebook.lookup.pairs import read_pair
from rulespec.rulebook.lookup.reading import ParsedQuestion

# Signs that carry meaning are lost when text is cut into words: "wood != straw", "🚫".
_PLAIN_TEXT = re.compile(r"[\w\s,'\u2019\"«»“”:-]*[\s?!.\"»”]*")


@frozen
class Verdict:
    is_yes: bool
    rule: Rule
    """The one that decided."""
    assumed: Callable[[], str] = field(repr=False)
    ran: tuple[str, ...] = field(repr=False)
    """The ids of all the rules that the move met."""


def verdict_on(text: str, question: ParsedQuestion, game: AnyGame) -> Verdict | None:
    """None unless the whole question was read, and every reading of it has the same answer."""
    if game.book.trials is None or not _PLAIN_TEXT.fullmatch(text):
        return None
    if (reading := read_pair(question, game.name)) is None:
        return None
    trials = filter(None, map(loaded(game.book.trials), reading.pairs))
    verdicts = [tried(each, game, reading.is_inverted) for each in trials]
    answers = {each and each.is_yes for each in verdicts}
    return verdicts[-1] if len(answers) == 1 else None


def tried(trial: Trial, game: AnyGame, is_inverted: bool = False) -> Verdict | None:
    # Imported here because most questions play no game, and start-up is most of the wait.
    from rulespec.core.tracing import trace
    from rulespec.records import read_record
    from rulespec.rulebook.examples.scripts import facts_of, header_text, played

    example = Example(game.name, (), "", trial.script, Refused(), players=trial.players)
    with in_force(None):  # A record under house rules would have to name them.
        setup = read_record(header_text(game, example, trial.script, None)).setup
    try:
        *moves, last = played(game, setup, trial.script).moves
        state = game.start(setup)
        for move in moves:
            state = game.apply(state, move)
    except (IllegalMove, InvalidInput, WrongExample):
        if game.house_rules:
            return None  # They forbid the way to this position.
        raise
    meant = [find_rule(f"{game.name}.{each}", game) for each in trial.rules.split()]
    run = trace(game.apply, state, last)
    ran = [rule for call in run.walk() for rule in call.rules]
    if refusing := game.broken_rules(state, last):
        rule, house = refusing[0], game.house_rules
        if house and rule in house.rules and rule not in house.replaced.values():
            return None  # An added check may turn on something that the trial does not state.
        # One check may carry several rules, of which the trial knows the most apt.
        apt = [each for each in meant if rule.function and each in rules_of(rule.function)]
        return Verdict(is_inverted, apt[0] if apt else rule, trial.assumed, run.rule_ids)
    # If the standard game would refuse the move, a house rule is what allows it.
    deciding = [*game.standard.broken_rules(state, last)[:1], *(x for x in ran[::-1] if x in meant)]
    if not deciding:
        if game.house_rules:
            return None
        raise WrongExample(f"none of {trial.rules} ran in the trial {trial.script!r}")
    facts = facts_of(game, run.result)
    succeeds = all(facts[key] == value for key, value in trial.success.items())
    rule = find_rule(deciding[0].id, game)
    return Verdict(succeeds != is_inverted, rule, trial.assumed, run.rule_ids)
