from typing import Annotated

import typer

from rulespec.cli.output import say, say_json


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
) -> None:
    """Find the rules that answer a question, best first.

    If these rules do not answer it, the command says so, and still exits with 0.
    """
    from rulespec.rulebook.lookup import ask
    from rulespec.rulebook.lookup.showing import as_object, describe, no_answer

    answers = ask(" ".join(question), game)
    if as_json:
        say_json({"answers": [as_object(each) for each in answers]})
    else:
        say(describe(answers) if answers else no_answer(game))
