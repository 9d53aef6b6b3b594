from pathlib import Path
from typing import Annotated

import typer

from rulespec.cli.inputs import EditionFile, Overwrite, load_edition, takes_house_rules
from rulespec.cli.output import say
from rulespec.games import BUILT_IN, as_played, find_game, policy_name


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
    games: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="How many games.")] = 1,
    policy: Annotated[
        str, typer.Option(metavar="NAME", help="How moves are chosen. 'list' names the choices.")
    ] = "random",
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
) -> None:
    """Play seeded games, and print or save their records.

    The same arguments always give the same games.
    """
    from rulespec.cli.simulating import Simulation, save_games, setup_choices

    found = as_played(find_game(game))
    if policy == "list":
        say("\n".join(found.policies))
        return
    players = found.players[0] if players is None else players
    box = load_edition(edition)
    choices = setup_choices(found, option or [], continents=continents, edition=box)
    simulation = Simulation(found, players, policy_name(found, policy), choices)
    seeds = range(seed, seed + games)
    if out is not None:
        save_games(simulation, seeds, out, overwrite)
        return
    for each in seeds:
        say(("" if each == seed else "\n") + simulation.play(each)[0].rstrip())
