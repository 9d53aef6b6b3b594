"""A game that the reader steps through. Its pictures are fetched at the first step."""

import json
from hashlib import sha256
from random import Random
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.environment import BuildEnvironment

from rulespec.core.play import playout
from rulespec.core.svg import plain
from rulespec.core.words import read_word, spellings
from rulespec.games import find_game
from rulespec.records import Record, write_record
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive, book

_BUTTONS = {"first": "Start", "back": "Back", "next": "Next", "last": "End"}


def stepper(env: BuildEnvironment, record: Record, opens_at: int | None = None) -> nodes.Node:
    """Opens at the last position, unless told how many moves in."""
    draw = book(record.game.name, "picture").draw_state
    states, total = list(record.states()), len(record.moves)
    pictures = [draw(state, before=old) for old, state in zip([None, *states], states)]
    captions = ["The deal", *(f"Move {n} of {total}: {m}" for n, m in enumerate(record.moves, 1))]
    # Successive pictures share most of their shapes, so each shape is stored once.
    shapes: dict[str, int] = {}
    frames = [[shapes.setdefault(part, len(shapes)) for part in each.parts()] for each in pictures]
    data = json.dumps(
        {"shapes": list(shapes), "frames": frames, "captions": captions}, separators=(",", ":")
    )
    key = sha256(data.encode()).hexdigest()[:16]
    script = env.doctreedir / "games" / f"{key}.js"
    script.parent.mkdir(exist_ok=True, parents=True)
    script.write_text(f'rulebookGame("{key}",{data});\n', encoding="utf-8")
    step = total if opens_at is None else min(opens_at, total)
    buttons = (
        f'<button type="button" data-go="{go}">{text}</button>' for go, text in _BUTTONS.items()
    )
    shown = markup.html(
        markup=f'<div class="rs-stepper" data-game="{key}"><div class="rs-controls">'
        f'{"".join(buttons)}<input type="range" min="0" max="{total}" value="{step}" '
        'aria-label="Moves played" autocomplete="off"></div>'
        f'<p class="rs-step" aria-live="polite">{plain(captions[step])}</p>'
        f'<div class="rs-frame">{"".join(pictures[step].parts())}</div></div>'
    )
    text = markup.folded("The game as a record", markup.code(write_record(record), "text"))
    return markup.group("rs-example", shown, text)


class SampleGame(Directive):
    """`{sample-game} GAME POLICY`: a whole game for the fewest players, played by a policy."""

    required_arguments = 2
    option_spec: ClassVar = {"seed": directives.nonnegative_int, "at": directives.nonnegative_int}

    def build(self) -> list[nodes.Node]:
        game, seed = find_game(self.arguments[0]), self.options.get("seed", 1)
        policy = game.policies[read_word(self.arguments[1], spellings(game.policies), "a policy")]
        setup = game.new_setup(game.players[0], seed=seed)
        moves = tuple(move for move, _ in playout(game, game.start(setup), policy, Random(seed)))
        return [stepper(self.env, Record(setup, moves), self.options.get("at", 0))]
