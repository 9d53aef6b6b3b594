"""A session as text that a player can keep, and back. A dealt game is an ordinary record."""

from typing import Any

from attrs import evolve

from rulespec.book.tabletop import number_in
from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.options import changed_options, option_values
from rulespec.core.words import quoted
from rulespec.files.reading import expect_length
from rulespec.games import find_game
from rulespec.notation.header import at_line
from rulespec.notation.lines import Line, record_lines
from rulespec.records import MOST_RECORD, Record, read_record, write_record
from rulespec.rulebook.examples import Worked
from rulespec.rulebook.table.position import Table
from rulespec.rulebook.table.session import ANSWERED, MOVING, SCORE, SETTING, TRY, Session
from rulespec.rulebook.table.words import Say

_POSITION = "position"
"""The header that tells a laid-out position from a record."""


def edition_text(game: AnyGame, edition: Any) -> str:
    """An edition's file without its comments, to keep links short. Empty for the built-in one."""
    if game.editions is None or edition in (None, game.edition_of(game.new_setup(seed=0))):
        return ""
    lines = game.editions.write(edition).splitlines()
    return "\n".join(line for line in lines if line and not line.startswith("#"))


def from_record(record: Record) -> Session:
    """A game with its cards face up, at its last move."""
    game = record.game
    return Session(
        game=game.name,
        stage=MOVING,
        edition=edition_text(game, game.edition_of(record.setup)),
        deal=write_record(evolve(record, moves=())),
        moves=tuple(map(str, record.moves)),
        at=len(record.moves),
    )


def from_example(worked: Worked) -> Session:
    """At the move on show, with its answer. A refused set-up opens as that refusal."""
    game = find_game(worked.example.game)
    if worked.record is None:
        return Session(game=game.name, deal=worked.text, edition=edition_text(game, worked.edition))
    if worked.seat is not None:
        return evolve(from_record(worked.record), viewer=worked.seat)
    return evolve(from_record(worked.record), stage=ANSWERED)


def saved(table: Table) -> str:
    game, session = table.game, table.session
    moves = session.moves[: session.at]
    if session.deal:
        return write_record(evolve(table.record, moves=map(game.read_move, moves)))
    notes = filter(None, [Say.ONLY_FOR_THE_TABLE(), game.notice(table.now.state)])
    header = {"game": game.name, _POSITION: session.mode, "players": table.players}
    header |= {"edition": table.edition.name} if table.edition else {}
    header |= changed_options(table.options)
    lines = [*(f"# {note}" for note in notes), *(f"{k}: {v}" for k, v in header.items())]
    return "\n".join([*lines, *session.facts, "", *moves]).rstrip() + "\n"


def opened(table: Table, text: str) -> Session:
    """A record, or a position that `saved` wrote. The table's edition is offered to either."""
    expect_length(text, "the record", MOST_RECORD)
    lines = list(record_lines(text))
    if any(line.key == _POSITION and line.value in (TRY, SCORE) for line in lines):
        return _position(table, lines)
    return from_record(read_record(text, table.edition, game=table.game))


def _position(table: Table, lines: list[Line]) -> Session:
    game, facts, moves = table.game, dict[str, str](), []
    for line in lines:
        with at_line(line.number):
            if line.key is None:
                moves.append(str(game.read_move(line.text)))
            elif line.key in facts:
                raise InvalidInput(Say.TWICE(key=quoted(line.key)))
            else:
                facts[line.key] = line.value
    if find_game(facts.pop("game", game.name)) is not game:
        raise InvalidInput(Say.OTHER_GAME(title=game.title))
    edition = facts.pop("edition", None)
    if edition is not None and not (table.edition and table.edition.name == edition):
        raise InvalidInput(Say.NEEDS_EDITION(name=quoted(edition)))
    mode = facts.pop(_POSITION)
    players = facts.pop("players", str(game.players[0]))
    options = [name for name in option_values(game.options_type) if name in facts]
    return Session(
        game=game.name,
        mode=mode,
        stage=ANSWERED if moves else SETTING,
        players=number_in(players, game.players),
        options=tuple(f"{name}={facts.pop(name)}" for name in options),
        edition=table.session.edition if edition else "",
        facts=tuple(f"{key}: {value}" for key, value in facts.items()),
        moves=tuple(moves),
        at=len(moves),
    )
