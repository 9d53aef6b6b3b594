from typing import Annotated

import typer

from rulespec.cli.inputs import Language, house_rules_key, takes_house_rules
from rulespec.cli.output import say, say_json
from rulespec.core.language import _, speaking
from rulespec.games import as_played, find_game, variant_in_force


@takes_house_rules
def command(
    question: Annotated[
        list[str],
        typer.Argument(metavar="QUESTION...", help="In English or French, quoted or not."),
    ],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Look in this game's rules only.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help='Print one object, {"answers": [...]}.')
    ] = False,
    lang: Language = None,
) -> None:
    """Find the rules that answer a question, best first.

    A question on putting one card on another is also answered yes or no.
    The answer is in the question's language. JSON is English unless --lang says otherwise.
    If these rules do not answer it, the command says so, and still exits with 0.
    """
    from rulespec.rulebook.lookup.answers import language_of, look_up
    from rulespec.rulebook.lookup.showing import as_answer, as_object, describe, no_answer

    if variant := variant_in_force():
        game = as_played(find_game(game or variant.name)).name
    found = look_up(" ".join(question), game, variant)
    house = variant and variant.house_rules
    # An added check may bear on any answer, so every one is shown.
    added = [x for x in house.rules if x not in house.replaced.values()] if house else []
    if as_json:
        more = {"added_checks": list(map(as_object, added))} if house else {}
        say_json({**as_answer(found.rules, found.verdict), **more, **house_rules_key()})
        return
    with speaking(lang or language_of(" ".join(question))):
        say(describe(found.rules, found.verdict) if found.rules else no_answer(game))
        if house:
            adding = " " + _("They add:") + f"\n\n{describe(added)}" if added else ""
            say(f"\n{house.notice}{adding}")
