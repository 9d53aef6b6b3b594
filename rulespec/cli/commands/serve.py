import sys

from rulespec.cli.inputs import EditionFile, GameFiles, load_edition, takes_house_rules
from rulespec.core.errors import InvalidInput


@takes_house_rules
def command(game: GameFiles = None, edition: EditionFile = None) -> None:
    """Answer the port protocol as the reference: JSON lines on standard input and output."""
    from rulespec.game_files import find_game
    from rulespec.porting.protocol.server import serve

    for name in game or ():
        find_game(name)
    if sys.stdin is None:
        raise InvalidInput("standard input is closed")
    serve(sys.stdin.buffer, sys.stdout.buffer, load_edition(edition))
