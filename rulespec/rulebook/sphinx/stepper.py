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
from rulespec.contract.play import playout
from rulespec.core.language import N_, _
from rulespec.games import find_game, policy_name
from rulespec.records import Record, write_record
from rulespec.rulebook.explain import explain_record
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive, book
from rulespec.rulebook.sphinx.game_table import opening
from rulespec.rulebook.table.markup import Html, tag
from rulespec.rulebook.table.saving import from_record

_BUTTONS = {"first": N_("Start"), "back": N_("Back"), "next": N_("Next"), "last": N_("End")}


def stepper(
    env: BuildEnvironment, record: Record, id: str, opens_at: int | None = None
) -> nodes.Node:
    """Opens at the last position, unless told how many moves in. `#ID-move-3` links to a move."""
    frames, total = _frames(record, "../" * env.docname.count("/"), id), len(record.moves)
    step = total if opens_at is None else min(opens_at, total)
    buttons = (tag("button", _(text), type="button", data_go=go) for go, text in _BUTTONS.items())
    slider = tag(
        "input",
        type="range",
        min=0,
        max=total,
        value=step,
        aria_label=_("Moves played"),
        autocomplete="off",
    )
    caption = tag("p.rs-step", Html(frames[step][0]), aria_live="polite")
    shown = tag(
        "div.rs-stepper",
        tag("div.rs-controls", buttons, caption, slider),
        tag("div.rs-frame.rs-boards", map(Html, frames[step][1:])),
        id=id,
        data_game=_store(env, frames),
        data_loading=_("Loading the game…"),
        data_failed=_("The game could not be loaded. Check the connection and try again."),
    )
    text = markup.folded(_("In notation"), markup.code(write_record(record), "text"))
    more = markup.group("rs-more", opening(evolve(from_record(record), at=step)), text)
    return markup.group("rs-example", markup.html(markup=str(shown)), more)


def _frames(record: Record, root: str, id: str) -> list[list[str]]:
    """For each position: its caption, then its move, picture and story, as pieces of markup."""
    draw = book(record.game.name, "draw_state")
    states, frames = list(record.states()), []
    for number, told in enumerate(explain_record(record)):
        count = _("Move {number} of {total}", number=number, total=len(record.moves))
        caption = tag("a", count if number else _("The deal"), href=f"#{id}-move-{number}")
        lead = tag("p.rs-lead", (each.text for each in told.events[: bool(number)]))
        picture = draw(states[number], before=states[max(number - 1, 0)])
        story = [_sentence(event, root) for event in told.events]
        story += [tag("li.rs-aside", _("The move: "), tag("code", str(told.move)))] * bool(number)
        pieces = [caption, lead, *picture.parts(), '<ul class="rs-told">', *story, "</ul>"]
        frames.append(list(map(str, pieces)))
    return frames


def _sentence(event: Sentence, root: str) -> str:
    links = (
        [", " if n else " ", tag("a", citation(r, by_title=True), href=f"{root}rule/{r.id}.html")]
        for n, r in enumerate(event.rules)
    )
    return tag("li", event.text, links)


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
        id = f"game-{self.env.new_serialno('sample-game') + 1}"
        return [stepper(self.env, Record(setup, moves), id, self.options.get("at", 0))]
