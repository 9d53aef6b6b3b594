"""A game that the reader steps through. Its pictures are fetched at the first step."""

import json
from hashlib import sha256
from random import Random
from typing import ClassVar

from attrs import evolve
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.environment import BuildEnvironment

from rulespec.book.narration import Sentence, citation
from rulespec.book.svg import plain
from rulespec.contract.play import playout
from rulespec.core.language import N_, _
from rulespec.games import find_game, policy_name
from rulespec.records import Record, write_record
from rulespec.rulebook.explain import explain_record
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive, book
from rulespec.rulebook.sphinx.game_table import opening
from rulespec.rulebook.table.saving import from_record

_BUTTONS = {"first": N_("Start"), "back": N_("Back"), "next": N_("Next"), "last": N_("End")}


def stepper(env: BuildEnvironment, record: Record, opens_at: int | None = None) -> nodes.Node:
    """Opens at the last position, unless told how many moves in."""
    frames, total = _frames(record, "../" * env.docname.count("/")), len(record.moves)
    step = total if opens_at is None else min(opens_at, total)
    buttons = "".join(
        f'<button type="button" data-go="{go}">{_(text)}</button>' for go, text in _BUTTONS.items()
    )
    failed = _("The game could not be loaded. Check the connection and try again.")
    played = _("Moves played")
    shown = markup.html(
        markup=f'<div class="rs-stepper" data-game="{_store(env, frames)}" '
        f'data-failed="{plain(failed)}">'
        f'<div class="rs-controls">{buttons}<input type="range" min="0" max="{total}" '
        f'value="{step}" aria-label="{played}" autocomplete="off"></div>'
        f'<p class="rs-step" aria-live="polite">{frames[step][0]}</p>'
        f'<div class="rs-frame rs-boards">{"".join(frames[step][1:])}</div></div>'
    )
    text = markup.folded(_("The game as a record"), markup.code(write_record(record), "text"))
    return markup.group("rs-example", shown, opening(evolve(from_record(record), at=step)), text)


def _frames(record: Record, root: str) -> list[list[str]]:
    """For each position: its caption, then its picture and its story, as pieces of markup."""
    draw = book(record.game.name, "draw_state")
    states, frames = list(record.states()), []
    for number, told in enumerate(explain_record(record)):
        fields = {"number": number, "total": len(record.moves), "move": told.move}
        caption = _("Move {number} of {total}: {move}", **fields) if number else _("The deal")
        picture = draw(states[number], before=states[max(number - 1, 0)])
        story = (_sentence(event, root) for event in told.events)
        frames.append([plain(caption), *picture.parts(), '<ul class="rs-told">', *story, "</ul>"])
    return frames


def _sentence(event: Sentence, root: str) -> str:
    links = (f' <a href="{root}rule/{r.id}.html">{plain(citation(r))}</a>' for r in event.rules)
    return f"<li>{plain(event.text)}{','.join(links)}</li>"


def _store(env: BuildEnvironment, frames: list[list[str]]) -> str:
    """Successive frames share most of their pieces, so each piece is stored once."""
    pieces: dict[str, int] = {}
    numbered = [[pieces.setdefault(piece, len(pieces)) for piece in frame] for frame in frames]
    data = json.dumps({"pieces": list(pieces), "frames": numbered}, separators=(",", ":"))
    key = sha256(data.encode()).hexdigest()[:16]
    script = env.doctreedir / "games" / f"{key}.js"
    script.parent.mkdir(exist_ok=True, parents=True)
    script.write_text(f'rulebookGame("{key}",{data});\n', encoding="utf-8")
    return key


class SampleGame(Directive):
    """`{sample-game} GAME POLICY`: a whole game for the fewest players, played by a policy."""

    required_arguments = 2
    option_spec: ClassVar = {"seed": directives.nonnegative_int, "at": directives.nonnegative_int}

    def build(self) -> list[nodes.Node]:
        game, seed = find_game(self.arguments[0]), self.options.get("seed", 1)
        policy = game.policies[policy_name(game, self.arguments[1])]
        setup = game.new_setup(game.players[0], seed=seed)
        moves = tuple(move for move, _ in playout(game, game.start(setup), policy, Random(seed)))
        return [stepper(self.env, Record(setup, moves), self.options.get("at", 0))]
