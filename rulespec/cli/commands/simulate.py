from pathlib import Path
from typing import Annotated

import typer

from rulespec.cli.inputs import EditionFile, Overwrite, cores, load_edition, takes_house_rules
from rulespec.cli.output import complain, say
from rulespec.cli.stopping import stopping_cleanly
from rulespec.core.errors import InvalidInput
from rulespec.games import BUILT_IN, as_played, find_game

_GAMES_IN_A_REPORT = 1000


@takes_house_rules
def command(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help=f"{', '.join(BUILT_IN)} or one of your own.")
    ],
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play. Default: the fewest.")
    ] = None,
    seed: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=10**18, help="The first game's. The next has N + 1."),
    ] = 1,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=10**6, help="How many. Default: 1, or 1000 in a report."
        ),
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME[,NAME...]",
            help="How moves are chosen, by all seats or by each. 'list' names the choices, and "
            "FILE.py:FUNCTION is your own function of (view, moves, random). Default: random.",
        ),
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="An option of the game. May be repeated."),
    ] = None,
    continents: Annotated[
        str | None, typer.Option(metavar="TABLE", help="For Défifoo: a count, or letters as A,C,F.")
    ] = None,
    edition: EditionFile = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help="Write GAME-SEED.txt files in this directory, or one NAME.txt."
        ),
    ] = None,
    overwrite: Overwrite = False,
    report: Annotated[
        bool, typer.Option("--report", help="Report wins, lengths and endings instead of records.")
    ] = False,
    compare: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT",
            help="Report on two rulings, on the same deals: OPTION, OPTION=A,B, or 'house-rules' "
            "for those of --house-rules beside the standard game.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Give the report as JSON.")] = False,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", min=1, max=256, help="A report's workers. Default: one a core."
        ),
    ] = None,
) -> None:
    """Play seeded games, and print or save their records, or report on them.

    The same arguments always give the same games.
    """
    from rulespec.cli import simulating
    from rulespec.studies.policies import read_policies
    from rulespec.studies.simulation import Simulation

    found = as_played(find_game(game))
    *unused, named = policy or ["random"]
    if unused:
        complain("only the last --policy counts. To give each seat its own, write --policy A,B")
    if named == "list":
        say("\n".join(found.policies))
        return
    report = report or as_json or bool(compare)
    if report and out:
        raise InvalidInput("a report is printed instead of records, so leave out --out")
    if jobs and not report:
        raise InvalidInput("--jobs applies only to a report: add --report")
    if compare and len(compare) > 1:
        raise InvalidInput("--compare takes one thing at a time")
    players = found.players[0] if players is None else players
    box = load_edition(edition)
    choices = simulating.setup_choices(found, option or [], continents=continents, edition=box)
    found.new_setup(players, seed=seed, **choices)  # Refuses a wrong table before any work.
    simulation = Simulation(found, read_policies(found, named, players), choices)
    seeds = range(seed, seed + (games or (_GAMES_IN_A_REPORT if report else 1)))
    with stopping_cleanly():
        if report:
            sides = simulating.compared(simulation, compare[0], option or []) if compare else None
            simulating.print_report(sides or [simulation], seeds, jobs or cores(most=256), as_json)
        elif out is not None:
            simulating.save_games(simulation, seeds, out, overwrite)
        else:
            for each in seeds:
                text, _ = simulating.recorded(simulation, each)
                say(("" if each == seed else "\n") + text.rstrip())
