import sys

from rulespec.cli.inputs import EditionFile, load_edition


def command(edition: EditionFile = None) -> None:
    """Answer the port protocol as the reference: JSON lines on standard input and output."""
    from rulespec.porting.server import serve

    serve(sys.stdin.buffer, sys.stdout.buffer, load_edition(edition))
