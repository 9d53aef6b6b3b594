"""Any game's positions as pictures: its own if it declares them, and otherwise its text board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rulespec.contract.game import DECLARED, AnyGame
from rulespec.contract.parts import loaded
from rulespec.core.errors import InvalidInput
from rulespec.core.validation import expect_move
from rulespec.games import as_played

if TYPE_CHECKING:
    from rulespec.book.svg import Picture


def draw_state(
    state: Any, *, before: Any = None, move: Any = None, game: AnyGame | None = None
) -> Picture:
    """A position of any game, with every hand shown. `str()` of the result is an SVG file.

    The picture marks what differs from the state `before`, and what `move` aims at. A game with no
    pictures gets its text board, without marks. Under house rules, give the variant as `game`.
    """
    played = _game_drawing("state", state, before, game)
    if move is not None:
        move = expect_move(move, played.move_type)
    if played.book.draw_state is None:
        return text_picture(played, played.describe(state))
    return _own(played, played.book.draw_state, state, before=before, move=move)


def draw_view(view: Any, *, before: Any = None, game: AnyGame | None = None) -> Picture:
    """What one seat may know. It is drawn from the view alone, so it can show no secret.

    The picture marks what differs from the view `before`.
    """
    played = _game_drawing("view", view, before, game)
    if played.view_type is played.state_type and played.book.draw_view is None:
        return draw_state(view, before=before, game=game)
    if played.book.draw_view is None:
        return text_picture(played, as_text(played, view))
    return _own(played, played.book.draw_view, view, before=before)


def as_text(game: AnyGame, position: Any) -> str:
    """A state or a view as a text board."""
    if isinstance(position, game.state_type):
        return game.describe(position)
    # Not through `describe`, which refuses a view that house rules have taken out of bounds.
    return game.notation.describe_view(position)


def text_picture(game: AnyGame, text: str) -> Picture:
    from rulespec.book.text_board import text_board

    return text_board(game.title, text)


def game_showing(position: object) -> AnyGame | None:
    """The game that a state or a view belongs to."""
    games = DECLARED.values()
    return next((x for x in games if isinstance(position, (x.state_type, x.view_type))), None)


def _game_drawing(kind: str, position: object, before: object, given: AnyGame | None) -> AnyGame:
    game, name = game_showing(position), type(position).__name__
    if game is None:
        raise InvalidInput(f"a {name} is not a {kind} of any game")
    wanted = game.state_type if kind == "state" else game.view_type
    if not isinstance(position, wanted):
        other = "view" if kind == "state" else "state"
        raise InvalidInput(f"this is a {other}, not a {kind}: use draw_{other}")
    if before is not None and not isinstance(before, wanted):
        raise InvalidInput(f"before must be a {kind} of {game.title} too")
    if before is not None and game.player_count(before) != game.player_count(position):
        raise InvalidInput(f"before is a {kind} of a game with another number of players")
    return as_played(game, given)


def _own(game: AnyGame, part: Any, position: Any, **marks: Any) -> Picture:
    draw = game.house_rules.rebind(loaded(part)) if game.house_rules else loaded(part)
    picture: Picture = draw(position, **{name: x for name, x in marks.items() if x is not None})
    return picture
