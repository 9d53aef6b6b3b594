"""The parts of the screen that are forms: players, options, editions, saving and opening."""

from collections.abc import Iterator

from rulespec.book.tabletop import Setting
from rulespec.core.options import changed_options, chosen_options, option_values
from rulespec.core.wording import worded
from rulespec.core.words import seat_name
from rulespec.games import all_rules
from rulespec.rulebook.table.markup import Content, Html, button, doing, folded, select, tag
from rulespec.rulebook.table.position import Table
from rulespec.rulebook.table.saving import saved
from rulespec.rulebook.table.session import EVERYONE, PLAY
from rulespec.rulebook.table.words import Say, computer


def settings_of(table: Table) -> list[Setting]:
    if table.tabletop and table.is_undealt:
        return list(table.tabletop.deal_settings(table.sketch))
    if table.tabletop and table.is_laying_out:
        return list(table.tabletop.settings(table.sketch))
    return []


def lists(settings: list[Setting], seat: int | None) -> list[Html]:
    chosen = (each for each in settings if each.seat == seat)
    return [select(x.label, x.values, x.chosen, "setting", x.key) for x in chosen]


def player_count(table: Table) -> Html:
    counts = {str(count): str(count) for count in table.game.players}
    return select(Say.PLAYERS(), counts, str(table.players), "players")


def who_plays(table: Table) -> Iterator[Html]:
    kinds = {"": Say.PERSON(), **{name: computer(name) for name in table.game.policies}}
    for seat, policy in enumerate(table.bots):
        yield select(seat_name(seat), kinds, policy, "player", seat)


def options(table: Table) -> Html:
    """Folded, under a line that names whatever is not the default."""
    changed = [f"{name}: {value}" for name, value in changed_options(table.options).items()]
    edition = [Say.EDITION(name=table.edition.name)] if table.edition else []
    summary = " · ".join([Say.OPTIONS(), *changed, *edition])
    return folded("options", summary, _options(table), style="rt-fold")


def _options(table: Table) -> Iterator[Content]:
    game, session = table.game, table.session
    is_under_way = session.mode == PLAY and bool(session.deal)
    if is_under_way:
        yield tag("div.rt-fields", who_plays(table))
    elif session.deal:
        seats = {str(seat): seat_name(seat) for seat in range(table.players)}
        viewers = {str(EVERYONE): Say.EVERYONES(), **seats}
        yield select(Say.CARDS_SHOWN(), viewers, str(session.viewer), "viewer")
    chosen, rules = chosen_options(table.options), all_rules(game)
    for name, values in option_values(game.options_type).items():
        rule = next((worded(each) for each in rules if each.option == name), None)
        listed = {value: value for value in values}
        choice = select(rule.title if rule else name, listed, chosen[name], "option", name)
        wording = tag("p.rt-note", rule.text) if rule else None
        yield tag("fieldset", choice, wording, disabled=is_under_way)
    if game.editions and not is_under_way:
        yield _file(Say.OPEN_EDITION(), "edition")
        yield button(Say.STANDARD_EDITION(), "edition") if table.edition else None


def _file(label: str, action: str) -> Html:
    return tag("label.rt-file", label, tag("input", type="file", **doing(action)))


def typing() -> Html:
    box = tag("input", id="rt-move", aria_label=Say.TYPE_A_MOVE(), autocapitalize="off")
    form = tag("form.rt-row", box, tag("button", Say.TRY_IT()), **doing("type"))
    return folded("typing", Say.TYPE_A_MOVE(), form, style="rt-fold")


def keeping(table: Table, shows_record: bool) -> Html:
    parts: list[Content] = []
    if not table.is_undealt:
        copy = tag("button", Say.COPY_LINK(), type="button", id="rt-copy")
        parts.append(tag("div.rt-row", copy, button(Say.SHOW_RECORD(), "record")))
        parts.append(tag("p.rt-note", Say.GIVES_AWAY()) if table.session.mode == PLAY else None)
    if shows_record:
        text = saved(table)
        parts.append(tag("textarea", text, id="rt-record", readonly=True, aria_label=Say.RECORD()))
        parts.append(tag("button", Say.SAVE(), type="button", id="rt-save"))
    box = tag("label", Say.PASTE(), tag("textarea", id="rt-paste", spellcheck="false"))
    parts.append(tag("form", box, tag("button", Say.OPEN_PASTED()), **doing("paste")))
    return folded("keeping", Say.KEEP(), parts, _file(Say.OPEN_FILE(), "file"), style="rt-fold")
