"""The whole screen as HTML: the board, and a panel that asks for the next tap or answers."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from attrs import frozen

from rulespec.authoring.notation import field_lines
from rulespec.book.tabletop import Area, Face, Tabletop
from rulespec.core.errors import InvalidInput
from rulespec.core.language import spoken
from rulespec.core.words import seat_name
from rulespec.rulebook.table import settings
from rulespec.rulebook.table.markup import Content, Html, button, doing, drawn, joined, tag
from rulespec.rulebook.table.position import Step, Table
from rulespec.rulebook.table.questions import Progress, composing, editing, follow, results
from rulespec.rulebook.table.session import ANSWERED, PLAY, SCORE, TRY
from rulespec.rulebook.table.telling import Teller
from rulespec.rulebook.table.words import Say


@frozen(eq=False, slots=False)
class Screen:
    """A table, and what is on the screen but not in the link."""

    table: Table
    root: str
    picks: Sequence[str] = ()
    seat: int | None = None
    problem: tuple[str, InvalidInput] | None = None
    remark: str = ""
    refused: Step | None = None
    shows_record: bool = False

    def html(self) -> Html:
        table = self.table
        lists = settings.settings_of(table)
        fields: list[Content] = []
        if table.is_undealt or table.is_laying_out:
            fields += [settings.player_count(table), settings.lists(lists, None)]
        keeping = settings.keeping(table, self.shows_record)
        if table.is_undealt:
            form = tag("div.rt-fields", fields, settings.who_plays(table)), settings.options(table)
            deal = tag("p", button(Say.DEAL(), "deal", style="rt-main"))
            said = tag("div", self._messages(), id="rt-said", tabindex=-1)
            return joined([self._modes(), form, self._notice(), said, deal, keeping])
        panel = tag("section.rt-panel", self._panel())
        board = tag("div.rt-board", self._notice(), tag("div.rt-fields", fields), self._board())
        rest = tag("div.rt-rest", self._prose(), settings.options(table), keeping)
        return joined([self._modes(), tag("div.rt-layout", panel, board, rest)])

    def _modes(self) -> Html:
        names = {TRY: Say.TRY(), SCORE: Say.SCORE(), PLAY: Say.PLAY()}
        modes = names if self.table.tabletop else [PLAY]
        chosen = self.table.session.mode
        tabs = (button(names[x], "mode", x, aria_pressed=_true(x == chosen)) for x in modes)
        return tag("div.rt-modes", tabs)

    def _notice(self) -> Html | None:
        table, game = self.table, self.table.game
        shown = table.edition or game.new_setup(seed=0) if table.is_undealt else table.now.state
        notices = game.notice(shown), table.inferred.notice if table.inferred else None
        return tag("p.rt-note", " ".join(filter(None, notices))) if any(notices) else None

    @cached_property
    def _shown(self) -> list[int]:
        return [] if self.table.is_undealt else self.table.shown(self.seat)

    @cached_property
    def _teller(self) -> Teller:
        has_secrets = self.table.game.view_type is not self.table.game.state_type
        is_open = len(self._shown) == self.table.players or not has_secrets
        return Teller(self.table, self.root, is_open)

    @property
    def _is_over(self) -> bool:
        return not self.table.game.to_move(self.table.now.state)

    @property
    def _is_answering(self) -> bool:
        table = self.table
        return table.now.is_refused or (table.session.stage == ANSWERED and table.at > 0)

    @cached_property
    def _progress(self) -> Progress:
        table = self.table
        if table.is_laying_out:
            return follow(editing(table), self.picks, has_palette=True)
        if self._is_answering or (seat := table.acting(self.seat)) is None:
            return Progress((), ())
        return follow(composing(table, seat), self.picks)

    @cached_property
    def _legal(self) -> set[str]:
        """The answers to the open question that can lead to a legal move."""
        table, progress = self.table, self._progress
        if table.is_laying_out or not progress.questions:
            return set()
        seat = table.acting(self.seat)
        assert seat is not None
        script, state = composing(table, seat), table.now.state
        return {
            key
            for key in progress.questions[-1].choices
            if any(table.game.is_legal(state, x) for x in results(script, [*progress.picks, key]))
        }

    def _messages(self) -> Iterator[Content]:
        yield self._teller.problem(*self.problem) if self.problem else None
        yield tag("p.rt-note", self.remark) if self.remark else None
        yield self._teller.answer(self.refused) if self.refused else None

    def _panel(self) -> Iterator[Content]:
        table, questions = self.table, self._progress.questions
        said: list[Content] = list(self._messages())
        if self._is_answering:
            said.append(self._teller.answer(table.now))
        elif self._is_over:
            said.append(self._teller.winners())
        elif not table.is_laying_out and not any(said):
            said.append(self._teller.last_move())
        said.append(tag("p.rt-question", self._prompt()))
        yield tag("div", said, id="rt-said", tabindex=-1)
        yield self._seats()
        for depth, question in enumerate(questions):
            show = question.show or (lambda value: None)
            faces = {key: face for key, value in question.choices.items() if (face := show(value))}
            chips = [self._choice(depth, key, face, "rt-chip") for key, face in faces.items()]
            yield (
                tag("div.rt-chips", chips, role="group", aria_label=question.text)
                if chips
                else None
            )
        yield tag("div.rt-row", self._buttons())

    def _prompt(self) -> str:
        table, questions = self.table, self._progress.questions
        if table.is_laying_out:
            # A drawing does not say its name to a finger.
            chosen = zip(questions, self._progress.picks)
            faces = (each.show(each.choices[key]) for each, key in chosen if each.show)
            words = [face.words for face in faces if face]
            prompt = " · ".join([*words, questions[-1].text])
            return prompt[:1].upper() + prompt[1:]
        if questions and (seat := table.acting(self.seat)) is not None:
            return f"{seat_name(seat)} · {questions[-1].text}"
        if table.is_bots_turn:
            return Say.THINKING()
        is_covered = table.session.mode == PLAY and table.people_to_move(table.now)
        return Say.PASS_THE_DEVICE() if is_covered else ""

    def _seats(self) -> Html | None:
        """Who moves: asked where hands are hidden, and offered where several may."""
        table = self.table
        if table.is_laying_out or self._is_answering:
            return None
        seats, acting = table.people_to_move(table.now), table.acting(self.seat)
        if table.session.mode == PLAY:
            words = {n: Say.UNCOVER(seat=seat_name(n)) for n in seats if acting is None}
            chips = [button(words[n], "seat", n, style="rt-main") for n in words]
            return tag("div.rt-row", chips)
        seats = [seat for seat in seats if table.acting(seat) == seat]
        chips = [button(seat_name(n), "seat", n, aria_pressed=_true(n == acting)) for n in seats]
        return tag("div.rt-chips", chips) if len(chips) > 1 else None

    def _buttons(self) -> Iterator[Content]:
        table, session = self.table, self.table.session
        if table.is_laying_out:
            yield button(Say.LAID_OUT(), "go", 0, style="rt-main") if session.mode == TRY else None
            return
        at, last = table.at, len(table.steps) - 1
        if self._is_answering:
            yield button(Say.ANOTHER(), "go", at - 1, style="rt-main", id="rt-back")
            yield None if table.now.is_refused else button(Say.GO_ON(), "go", at)
        else:
            # A step back or on passes over the computer's moves.
            stops = [n for n, x in enumerate(table.steps) if table.people_to_move(x) or n == last]
            stops = stops if "" in table.bots else list(range(last + 1))
            back = max((n for n in stops if n < at), default=None)
            on = min((n for n in stops if n > at), default=None)
            words = (Say.UNDO, Say.REDO) if session.mode == PLAY else (Say.BACK, Say.NEXT)
            if last:
                yield button(words[0](), "go", back, id="rt-back", disabled=back is None)
                yield button(words[1](), "go", on, id="rt-on", disabled=on is None)
        yield None if session.deal else button(Say.LAY_OUT(), "lay-out")
        if session.mode == PLAY and self._is_over:
            yield button(Say.NEW_GAME(), "mode", PLAY, style="rt-main")

    def _choice(self, depth: int, key: str, face: Face, style: str, more: str = "") -> Html:
        picks, is_open = self._progress.picks, depth == len(self._progress.questions) - 1
        is_legal = is_open and key in self._legal
        return button(
            drawn(face),
            *("pick", depth, key),
            style=f"{style}.{'rt-legal' if is_legal else ''}",
            aria_label=", ".join(filter(None, [face.words, more, Say.LEGAL() * is_legal])),
            aria_pressed=None if is_open else _true(picks[depth] == key),
            title=face.words if face.shapes else None,
        )

    def _areas(self, step: Step) -> Sequence[Area]:
        guessed = self.table.inferred.seats if self.table.inferred else ()
        seats = tuple(seat for seat in self._shown if seat not in guessed)
        return _areas(self.table.tabletop, step, seats, spoken())

    def _board(self) -> Iterator[Content]:
        table, game, now = self.table, self.table.game, self.table.now
        if table.tabletop is None:
            views = (field_lines(game, game.view(now.state, seat)) for seat in self._shown)
            texts = [game.describe(now.state)] if self._teller.is_open else map("\n".join, views)
            yield (tag("pre.rs-text-board", text) for text in texts)
            return
        lists = settings.settings_of(table)
        for area, earlier in zip(self._areas(now), self._areas(now.before or now)):
            before, places = set(earlier.places.values()), []
            for number, (key, face) in enumerate(area.places.items(), start=1):
                is_side = area.has_side and number % area.columns == 0
                places.append(self._place(key, face, face not in before, is_side))
            yield tag(
                "section.rt-area",
                tag("h2", area.title),
                tag("div.rt-grid", places, style=f"--columns:{area.columns}"),
                tag("p.rt-note", " ".join(area.notes)) if area.notes else None,
                None
                if area.seat is None
                else tag("div.rt-fields", settings.lists(lists, area.seat)),
                aria_label=area.title,
            )

    def _place(self, key: str, face: Face, is_new: bool, is_side: bool) -> Html:
        has_changed = is_new and bool(face.words and face.shapes)
        marks = {"rt-changed": has_changed, "rt-wide": not face.shapes, "rt-side": is_side}
        style = ".".join(["rt-place", *(name for name in marks if marks[name])])
        change = Say.CHANGED() if has_changed else ""
        for depth, question in reversed(list(enumerate(self._progress.questions))):
            if key in question.choices and face.words:
                return self._choice(depth, key, face, style, change)
        words = ", ".join(filter(None, [face.words, change]))
        is_picture = face.shapes and face.words
        image = {"role": "img", "aria_label": words, "title": face.words} if is_picture else {}
        return tag(f"div.{style}", drawn(face), **image)

    def _prose(self) -> Iterator[Content]:
        table, session = self.table, self.table.session
        if session.deal and session.mode != PLAY and session.moves:
            last = len(table.steps) - 1
            slider = tag("input", type="range", max=last, value=table.at, **doing("go"))
            yield tag(
                "label.rt-slider", Say.MOVE_COUNT(at=table.at, count=len(session.moves)), slider
            )
        if self._progress.questions and not table.is_laying_out and table.tabletop:
            yield tag("p.rt-note", Say.MARKED())
        if self._is_over:
            yield self._teller.scoring()
        elif table.tabletop and not session.deal:
            yield tag("p.rt-note", table.tabletop.filled_in())
        if not table.is_laying_out:
            yield None if self._is_answering else self._teller.story()
            yield settings.typing()


@lru_cache(maxsize=8)  # Most taps leave the board as it was.
def _areas(tabletop: Tabletop, step: Step, seats: tuple[int, ...], language: str) -> Sequence[Area]:
    views = {seat: step.game.view(step.state, seat) for seat in seats}
    return tabletop.board(step.game.view(step.state, 0), views)


def _true(holds: bool) -> str:
    return "true" if holds else "false"
