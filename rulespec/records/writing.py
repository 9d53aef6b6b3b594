"""A record's canonical text."""

from attrs import evolve

from rulespec.core.errors import InvalidInput
from rulespec.core.integers import with_ints
from rulespec.core.validation import expect_move
from rulespec.core.words import seat_name
from rulespec.record import Record
from rulespec.records.headers import HOUSE_RULES, UNNOTED
from rulespec.records.moves import interned


def write_record(record: Record) -> str:
    """A record's canonical text. Its set-up must be valid; its moves may be illegal.

    A shuffle that was inferred is left out, so that nobody takes it for the real one.
    """
    if not isinstance(record, Record):
        raise InvalidInput(f"record must be a Record, not a {type(record).__name__}")
    game = record.game
    game.start(record.setup)
    moves = [expect_move(move, game.move_type) for move in record.moves]
    record = evolve(record, setup=with_ints(record.setup, game.setup_type), moves=moves)
    for move in moves:
        try:
            interned(game, str(move))
        except InvalidInput as error:
            raise InvalidInput(f"the notation cannot spell this move: {error.message}") from None
    notice = game.notice(record.setup)
    lines = [f"# {notice}"] if notice else []
    lines += [
        f"game: {game.name}",
        *([f"{HOUSE_RULES}: {game.house_rules}"] if game.house_rules else []),
        *_header(record),
        "",
        *map(str, record.moves),
    ]
    return "\n".join(lines) + "\n"


def _header(record: Record) -> list[str]:
    guessed = [seat_name(seat) for seat in record.inferred.seats] if record.inferred else []
    return [
        f"{key}: {UNNOTED[0]}" if (key := line.partition(":")[0]) in guessed else line
        for line in record.game.notation.write_header(record.setup)
    ]
