"""What each tap does. `respond` is the one function that the page calls."""

from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from attrs import evolve

from rulespec.book.tabletop import Sketch
from rulespec.core.errors import InvalidInput
from rulespec.core.language import ENGLISH, LANGUAGES, speaking
from rulespec.core.options import changed_options, chosen_options, make_options
from rulespec.files.reading import read_text
from rulespec.files.titles import LOG
from rulespec.games import find_game
from rulespec.records import MOST_RECORD, Record, write_record
from rulespec.rulebook.table import saving
from rulespec.rulebook.table.position import Table, step_after
from rulespec.rulebook.table.questions import composing, editing, follow, palette_of
from rulespec.rulebook.table.screen import Screen
from rulespec.rulebook.table.session import (
    ANSWERED,
    MOVING,
    PLAY,
    SETTING,
    TRY,
    fresh,
    read_link,
    write_link,
)
from rulespec.rulebook.table.settings import settings_of
from rulespec.rulebook.table.words import Say


def respond(page: dict[str, Any], action: list[Any] | None = None) -> dict[str, Any]:
    """What the page shows after an action, which is a name in `_ACTIONS` and its arguments.

    `page` has the `game`, the `language`, the site's `root` and the `link`. It may have what a link
    must not keep, from the last response: the `picks` of a half-made move, and the moving `seat`.
    """
    with speaking(page["language"] if page["language"] in LANGUAGES else ENGLISH):
        return _respond(page, action)


def _respond(page: dict[str, Any], action: list[Any] | None) -> dict[str, Any]:
    game = find_game(page["game"])
    blank = Screen(Table(game, fresh(game, TRY)), page["root"])
    try:
        table = Table(game, read_link(game, page["link"]))
        screen = evolve(blank, table=table, picks=page.get("picks", ()), seat=page.get("seat"))
        if action is None:
            return _response(screen)
    except InvalidInput as error:
        return _response(evolve(blank, problem=(Say.CANNOT_OPEN(), error)))
    name, *arguments = action
    try:
        return _response(_ACTIONS[name](screen, *arguments))
    except InvalidInput as error:
        lead = Say.CANNOT_READ if name in ("type", "paste", "file", "edition") else Say.IMPOSSIBLE
        picks = screen.picks
        if table.is_laying_out:
            picks = palette_of(follow(editing(table), picks, has_palette=True))
        return _response(evolve(screen, picks=picks, problem=(lead(), error)))


def _response(screen: Screen) -> dict[str, Any]:
    return {
        "html": screen.html(),
        "link": write_link(screen.table.session),
        "picks": list(screen.picks),
        "seat": screen.seat,
        "next": ["bot"] if screen.table.is_bots_turn and not screen.problem else None,
    }


def _with(screen: Screen, **changes: Any) -> Screen:
    table = screen.table
    return evolve(screen, table=evolve(table, session=evolve(table.session, **changes)), picks=())


def _mode(screen: Screen, mode: str) -> Screen:
    """A clear table, with the same players, options and edition."""
    table = screen.table
    session = evolve(
        fresh(table.game, mode),
        players=table.players,
        options=_spelled(table.options),
        edition=table.session.edition,
        bots=table.session.bots if mode == PLAY else (),
    )
    return Screen(Table(table.game, session), screen.root)


def _spelled(options: Any) -> tuple[str, ...]:
    return tuple(f"{name}={value}" for name, value in changed_options(options).items())


def _pick(screen: Screen, depth: int, key: str) -> Screen:
    table, picks = screen.table, [*screen.picks[:depth], key]
    if table.is_laying_out:
        palette = palette_of(follow(editing(table), screen.picks, has_palette=True))
        picks = [*[*palette, *screen.picks[len(palette) :]][:depth], key, *palette[depth + 1 :]]
        progress = follow(editing(table), picks, has_palette=True)
        if progress.result is None:
            return evolve(screen, picks=progress.picks)
        return evolve(_sketched(screen, progress.result), picks=palette_of(progress))
    if (seat := table.acting(screen.seat)) is None:
        return screen
    progress = follow(composing(table, seat), picks)
    if progress.result is None:
        return evolve(screen, picks=progress.picks)
    return _move(screen, progress.result)


def _sketched(screen: Screen, sketch: Sketch) -> Screen:
    return _with(screen, facts=tuple(f"{key}: {value}" for key, value in sketch.facts.items()))


def _type(screen: Screen, text: str) -> Screen:
    table = screen.table
    move = table.game.read_move(text)
    if table.session.mode == PLAY and move.seat != table.acting(screen.seat):
        raise InvalidInput(Say.NOT_YOUR_SEAT())
    return _move(screen, move)


def _move(screen: Screen, move: Any) -> Screen:
    table = screen.table
    at = table.at - table.now.is_refused
    step, is_playing = step_after(table.steps[at], str(move)), table.session.mode == PLAY
    if is_playing and step.is_refused:
        # The reason may give a hand away, so it stays out of the link.
        return evolve(screen, refused=step)
    moves = (*table.session.moves[:at], str(move))
    moved = _with(screen, moves=moves, at=at + 1, stage=MOVING if is_playing else ANSWERED)
    # A hand is covered again unless its owner alone moves on.
    moves_on = moved.table.people_to_move(step) == [move.seat]
    return moved if moves_on or not is_playing else evolve(moved, seat=None)


def _bot(screen: Screen) -> Screen:
    table = screen.table
    if not table.is_bots_turn:
        return screen
    game, state = table.game, table.now.state
    random = Random(f"{table.at} {table.session.deal}")
    seat = random.choice(game.to_move(state))
    policy = game.policies[table.bots[seat]]
    return _move(screen, policy(state, game.legal_moves(state, seat), random))


def _go(screen: Screen, at: int | str) -> Screen:
    moved = _with(screen, at=max(0, min(int(at), len(screen.table.steps) - 1)), stage=MOVING)
    return evolve(moved, seat=None) if screen.table.session.mode == PLAY else moved


def _setting(screen: Screen, key: str, value: str) -> Screen:
    table = screen.table
    for setting in settings_of(table):
        if setting.key == key:
            change = setting.change or (lambda value: table.sketch.stating(key, value))
            return evolve(_sketched(screen, change(value)), picks=screen.picks)
    return screen


def _option(screen: Screen, name: str, value: str) -> Screen:
    """The moves stay, so that the same one can be seen under each value."""
    table = screen.table
    options: Any = make_options(
        table.game.options_type, {**chosen_options(table.options), name: value}
    )
    if not table.session.deal:
        return _with(screen, options=_spelled(options))
    setup = table.game.with_options(table.record.setup, options)
    return _with(screen, deal=write_record(evolve(table.record, setup=setup)))


def _refitted(screen: Screen, **changes: Any) -> Screen:
    """Under another number of players or edition, a sketch keeps the facts that still can hold."""
    facts = screen.table.session.facts
    screen = _with(screen, facts=(), deal="", moves=(), at=0, stage=SETTING, **changes)
    waiting = list(facts)
    # A fact may need another to be there first.
    for fact in (*facts, *facts):
        if fact in waiting:
            with suppress(InvalidInput):
                tried = _with(screen, facts=(*screen.table.session.facts, fact))
                tried.html()
                screen = tried
                waiting.remove(fact)
    return evolve(screen, remark=Say.DROPPED() if waiting else "")


def _edition(screen: Screen, name: str = "", data: str = "") -> Screen:
    game = screen.table.game
    if not name or game.editions is None:
        return _refitted(screen, edition="")
    edition = _from_file(name, data, game.editions.read)
    return _refitted(screen, edition=saving.edition_text(game, edition))


def _from_file(name: str, data: str, read: Callable[[str], Any]) -> Any:
    """A file that the page sent in base 64, read as the commands would read it."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "file")).write_bytes(b64decode(data))
        try:
            return read(read_text(path, MOST_RECORD))
        except InvalidInput as error:
            error.file = name
            raise


def _paste(screen: Screen, text: str) -> Screen:
    """Opened while playing, a game is played on with its hands hidden."""
    game, before = screen.table.game, screen.table.session
    passed_over = BufferingHandler(capacity=100)
    LOG.addHandler(passed_over)
    try:
        table = Table(game, saving.opened(screen.table, text))
    finally:
        LOG.removeHandler(passed_over)
    is_playable = not table.now.is_refused and table.session.deal and not table.inferred
    if is_playable and before.mode == PLAY:
        table = Table(game, evolve(table.session, mode=PLAY, bots=before.bots))
    remarks = (each.getMessage() for each in passed_over.buffer)
    return Screen(table, screen.root, remark="; ".join(remarks))


def _deal(screen: Screen, seed: int | None = None) -> Screen:
    table = screen.table
    if not table.is_undealt:  # The button was tapped twice.
        return screen
    choices = dict(table.tabletop.deal_choices(table.sketch)) if table.tabletop else {}
    choices |= {"edition": table.edition} if table.edition else {}
    setup = table.game.new_setup(table.players, seed=seed, options=table.options, **choices)
    deal = write_record(Record(setup, game=table.game))
    return _with(screen, deal=deal, facts=(), options=(), stage=MOVING)


def _player(screen: Screen, seat: int, policy: str) -> Screen:
    bots = list(screen.table.bots)
    bots[seat] = policy
    return _with(screen, bots=tuple(bots))


_ACTIONS: dict[str, Callable[..., Screen]] = {
    "mode": _mode,
    "players": lambda screen, count: _refitted(screen, players=int(count)),
    "player": _player,
    "option": _option,
    "setting": _setting,
    "edition": _edition,
    "deal": _deal,
    "lay-out": lambda screen: _with(screen, stage=SETTING, moves=(), at=0),
    "viewer": lambda screen, seat: _with(screen, viewer=int(seat)),
    "seat": lambda screen, seat: evolve(screen, seat=seat, picks=()),
    "pick": _pick,
    "type": _type,
    "bot": _bot,
    "go": _go,
    "record": lambda screen: evolve(screen, shows_record=True),
    "paste": _paste,
    "file": lambda screen, name, data: _from_file(name, data, lambda text: _paste(screen, text)),
}
