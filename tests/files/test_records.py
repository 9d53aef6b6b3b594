import re
import unicodedata
from textwrap import fill

import pytest

from rulespec import InvalidInput, Record, defifoo, forfort, load_record, read_record, write_record
from rulespec.contract.play import varied_game
from rulespec.games import all_games


def numbered(form):
    def change(text):
        numbers = iter(range(1, 999))
        return re.sub(r"(?m)^(?=P\d )", lambda _: form.format(next(numbers)), text)

    return change


def titled(title):
    return lambda text: f"{title}\n{text}"


def wrapped(width):
    return lambda text: re.sub(r"(?m)^P\d:.*", lambda line: fill(line[0], width), text)


def french(text):
    words = {
        **{"game:": "jeu :", "straw": "Paille", "wood": "maison en bois", "stone": "pierre"},
        **{"fire": "feu", "lightning": "éclair", " forfeit ": " défausse ", "army": "armée"},
        **{"protected-angle": "angle protégé", "protected-straight": "droit protégé"},
        **{
            "straight": "ligne droite",
            "ram": "bélier",
            "siege": "tour de siège",
            " use ": " utilise ",
        },
        **{"mason": "maçon", "drawbridge": "pont-levis", " build ": " construit ", " NW": " NO"},
        **{" invade ": " envahit ", " east": " est", " SW": " sud-ouest", "\nP1": "\nJ1"},
    }
    return re.sub("|".join(words), lambda found: words[found[0]], text)


TYPED = {
    "French": french,
    "wrapped shuffles": wrapped(60),
    "narrowly wrapped shuffles": wrapped(32),
    "names in brackets": lambda text: re.sub(r"P(\d)", r"P\1 (Zoé \1)", text),
    "names before colons": lambda text: re.sub(r"(?m)^(P\d):? ", r"\1 Jean-Luc : ", text),
    "bare names": lambda text: re.sub(r"(?m)^(P\d)", r"\1 Ann", text),
    "long names": lambda text: re.sub(r"(?m)^(P\d) ", r"\1 - Mary Ann O'Neil - ", text),
    "a player named Pierre": lambda text: re.sub(r"(?m)^J1 ", "J1 Pierre ", french(text)),
    "a name with two capitals": lambda text: re.sub(r"(?m)^(P\d):", r"\1 McCoy:", text),
    "sentences": lambda text: re.sub(r"(?m)^(P\d) (.*) (\w+)$", r"\1 plays a \2 -> \3", text),
    "French sentences": lambda text: re.sub(
        r"(?m)^([PJ]\d) (.*) ([A-Z]\w?)$", r"\1 : pose une \2 en \3", french(text)
    ),
    "wrapped French shuffles": lambda text: re.sub(
        r"(?m)^[PJ]\d:.*", lambda line: fill(line[0], 45), french(text)
    ),
    "names in quotes": lambda text: re.sub(r"(?m)^(P\d):", r"\1 “Ann”:", text),
    "curly quotes": lambda text: re.sub(r"(?m)^P\d .*|defifoo|forfort", r"“\g<0>”", text),
    "the number of players": lambda text: (
        f"Players: {len(read_record(text).setup.shuffles)} (Ann...)\nDate: today\n{text}"
    ),
    "upper case": str.upper,
    "title case": str.title,
    "accents": lambda text: text.replace("defifoo", "Défifoo").replace("siege", "sie\u0300ge"),
    "the game's title": lambda text: text.replace("defifoo", "Défifoo Orange"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "spaces of no width": lambda text: text.replace(" ", "\u200b "),
    "French colons": lambda text: text.replace(":", "\u202f: "),
    "tight colons": lambda text: text.replace(": ", ":"),
    "spaced signs": lambda text: text.replace("/", " / ").replace("@", " @ "),
    "dashes": lambda text: text.replace("-", "\u2013"),
    "commas": lambda text: re.sub(r"(?<=@\d) |(?<=wood) (?=wood)", ", ", text),
    "spaces in keys": lambda text: text.replace("youngest-first", "Youngest first"),
    "blank lines and indents": lambda text: text.replace("\n", "  \n\n   "),
    "comments": lambda text: text.replace("\n", "# P1: why not\n"),
    "a colon after the mover": lambda text: re.sub(r"(?m)^(P\d) ", r"\1: ", text),
    "full stops": lambda text: text.replace("\n", ".\n").replace("\n.", ""),
    "a fence": lambda text: f"```text\n{text}```\n",
    "a fence on lines that hold text": lambda text: f"```{text.rstrip()}```",
    "each move fenced": lambda text: re.sub(r"(?m)^P\d .*", r"```\g<0>```", text),
    "a fence of tildes": lambda text: f"~~~\n{text}~~~\n",
    "Ctrl-Z": lambda text: text + "\x1a",
    "Unicode line ends": lambda text: text.replace("\n", "\u2028"),
    **{
        form: numbered(form)
        for form in (
            *("{}. ", "{}.", "{}) ", "{}: ", "{}\t", "({}) ", "{};", "{}, ", "{}/ ", "{}.1 "),
            *("Move {}: ", "Round {}: ", "Coup {} : ", "N°{} ", "- ", "\u2013 "),
            *("a) ", "iv.\t", "\u2610 ", "\u21d2\t"),
            *("#{} ", "\uf0b7\t", "\u2022", "o\t", "\u00b7 ", "\u25aa ", "\u27a2 {}. "),
        )
    },
    **{
        title: titled(title)
        for title in (
            "Friday night\n============",
            "Game 3: the rematch",
            "Game: Friday night",
            "Défifoo : la revanche",
            "Title: final\nDate: 2026-03-01\nName: club",
            "P1 vs P2",
            "Format: knock-out",
            "Players: P1, P2",
            "P1 = Ann, P2 = Bob",
            "=== Final ===",
            "3 continents, 2 players",
            "2026 championship",
        )
    },
}


@pytest.mark.parametrize("how", TYPED)
def test_a_record_as_typed_reads_like_the_clean_one(defifoo_text, forfort_text, how):
    for text in (defifoo_text, forfort_text):
        assert read_record(TYPED[how](text)) == read_record(text)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_record_as_saved_reads_like_the_clean_one(tmp_path, defifoo_text, encoding, end):
    text = defifoo_text.replace("game: defifoo", "game\xa0: Défifoo # cœur… 5 €")
    (tmp_path / "a").write_bytes(text.replace("\n", end).encode(encoding))
    record = load_record(tmp_path / "a")
    assert record == read_record(defifoo_text)
    assert record.lines == tuple(range(8, 42))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("game: defifoo", "game: defifo", 1, "did you mean 'defifoo'?"),
        ("game: defifoo", "gmae: defifoo", 1, "did you mean 'game: defifoo'?"),
        ("game: defifoo", "game defifoo", 1, "did you mean 'game: defifoo'?"),
        ("game: defifoo", "", 2, "no line says 'game: defifoo'"),
        ("game:", "game-ti: youngest\ngame:", 1, "did you mean 'game-tie'?"),
        ("game:", "tie: youngest\ngame:", 1, "'tie' is not a header"),
        ("game:", "youngest: P2 P1\ngame:", 1, "did you mean 'youngest-first'?"),
        ("game:", "option: game-tie=youngest\ngame:", 1, "'option' is not a header"),
        ("game:", "tie = youngest\ngame:", 1, "neither a move nor a header"),
        ("game:", "hit: top-card\ngame:", 1, "'hit' is not a header of Défifoo"),
        ("game:", "game-tie youngest\ngame:", 1, "needs a colon"),
        ("game:", "Game tie youngest\ngame:", 1, "needs a colon"),
        ("game:", "P1 straw A1\ngame:", 2, "after the first move"),
        ("continents", "continets", 3, "did you mean 'continents'?"),
        ("continents: 1", "continents = 1", 3, "needs a colon"),
        ("continents: 1", "continents: 0", 3, "1 to 7"),
        ("continents: 1", "continents:", 3, "1 to 7"),
        ("continents: 1", "continents: A A", 3, "different continents"),
        ("continents: 1", "continents: 1\ncontinents: 2", 4, "twice, first on line 3"),
        ("refused", "refuse", 2, "did you mean 'refused'?"),
        ("refused", "", 2, "(refused, wasted)"),
        ("P2 P1", "P2 P2", 4, "every player once"),
        ("P1: straw", "P1:", 5, "has 6 straw"),
        ("P2: ", "P3: ", 4, "every player once"),
        ("P2: ", "P9: ", 6, "is missing"),
        ("P2: ", "players: 1\nP2: ", 6, "a number from 2 to 6"),
        ("P2: ", "players: 2\nP3: ", 6, "there is a line for P3"),
        ("P1 straw A3", "P1 Wood straw A3", 9, "not a move"),
        ("P1 straw A3", "P1 straw not on A3", 9, "not a move"),
        ("P1 straw A3", "P1 Ann straw A3\nP1 Not straw A3", 10, "not a move"),
        *(
            ("game:", f"{title}\ngame:", 1, "could be a setting")
            for title in (
                *(
                    "Youngest: P2",
                    "Ties go to the youngest",
                    "P2 is the youngest",
                    "Le plus jeune : J2",
                ),
                *("Options: game-tie youngest", "Variante : aucune", "Played with game-tie on"),
                *("Forfeits only when stuck", "Table: 3 continents", "First player: P2"),
                *("Game ties go to Bob", "Tiebreak: P2", "Ordre : J2 puis J1"),
            )
        ),
        ("P2: ", "P1: ", 6, "twice"),
        ("P1 straw A3", "P1 straww A3", 9, "did you mean 'straw'?"),
        ("P1 straw A3", "P1: straww A3", 9, "did you mean 'straw'?"),
        ("P1 straw A3", "P1 straw A9", 9, "not a space"),
        ("P1 straw A3", "P1 straw A3!", 9, "did you mean 'A3'?"),
        ("P1 straw A3", "P0 straw A3", 9, "not a seat"),
        ("P1 straw A3", "P1 straw", 9, "not a move"),
        ("P1 straw A3", "game-tie: youngest", 9, "after the first move"),
        ("P1 straw A3", "game: defifoo", 9, "a second game"),
        ("P1 straw A3", f"P{'1' * 5000} straw A3", 9, "the limit is 100 digits"),
    ],
)
def test_what_cannot_be_read_gets_its_line_and_cause(defifoo_text, old, new, line, cause):
    with pytest.raises(InvalidInput) as raised:
        read_record(defifoo_text.replace(old, new, 1))
    assert cause in raised.value.message
    assert raised.value.line == line
    assert len(str(raised.value)) < 200


@pytest.mark.parametrize("title", ["Bob is younger", "Ann est l'aînée", "Sur trois continents"])
def test_a_title_is_refused_if_no_header_says_what_it_says(defifoo_text, title):
    assert read_record(f"{title}\n{defifoo_text}") == read_record(defifoo_text)
    with pytest.raises(InvalidInput, match="could be a setting: write it as the header"):
        read_record(f"{title}\ngame: defifoo\nP1 stone A1")


@pytest.mark.parametrize("blank", ["???", "\u2026", "-", "Pierre"])
def test_a_seats_line_may_give_no_shuffle(blank):
    assert read_record(f"game: defifoo\nP1: {blank}\nP1 stone A1").inferred.seats == (0, 1)


def test_a_french_title_may_name_the_game_too(defifoo_text):
    assert read_record(f"Jeu : Défifoo\n{defifoo_text}") == read_record(defifoo_text)


def test_what_is_passed_over_is_reported(caplog, defifoo_text):
    read_record("Friday night\n=====\n" + defifoo_text + "#35 P1 straw A1\n#36 P1 was slow\n")
    assert caplog.messages == [
        "line 1: 'Friday night' is passed over as a title",
        "line 44: 'P1 straw A1' is passed over as a comment",
    ]


def test_a_long_run_of_accents_is_never_normalised_whole(monkeypatch, defifoo_text):
    """That would take quadratic time."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, s: lengths.append(len(s)) or normalize(form, s)
    )
    title = "a" + "\u0301\u0316" * 1000 + ": b\n"
    assert read_record(title + defifoo_text) == read_record(defifoo_text)
    assert max(lengths) == 1


def test_continents_may_be_a_set():
    assert defifoo.new_game(seed=1, continents={"B", "A"}) == defifoo.new_game(seed=1, continents=2)


@pytest.mark.parametrize("game", all_games(), ids=str)
def test_a_written_record_reads_back(game):
    for seed in range(5):
        record = Record(*varied_game(game, seed)[:2])
        assert read_record(write_record(record)) == record


@pytest.mark.parametrize("game", all_games(), ids=str)
def test_every_expressible_move_reads_back(game):
    moves = list(game.notation.expressible_moves(game.start(game.new_setup(2, seed=1))))[::7]
    assert [game.read_move(str(move)) for move in moves] == moves


DECK = ["straw"] * 7 + ["wood"] * 5 + ["stone"] * 3 + ["fire", "lightning"]
SETUP = defifoo.new_setup(seed=1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: defifoo.new_game(9), "2 to 6 players"),
        (lambda: forfort.new_game(9), "2 to 4 players"),
        (lambda: forfort.new_game(True), "players must be a whole number"),
        (lambda: defifoo.new_game("3"), "players must be a whole number"),
        (lambda: defifoo.new_game(seed=1.5), "seed must be a whole number"),
        (lambda: defifoo.new_game(options=forfort.Options()), "must be a defifoo.Options"),
        (lambda: forfort.new_game(options=defifoo.Options()), "must be a forfort.Options"),
        (lambda: forfort.new_game(options=forfort.Options(hit="all")), "'top-card'"),
        (lambda: forfort.new_game(edition="box.toml"), "must be a forfort.Edition"),
        (lambda: defifoo.new_game(continents=True), "continents must be"),
        (lambda: defifoo.new_game(continents=10**5000), "1 to 7"),
        (lambda: defifoo.new_game(continents=[3]), "must be a defifoo.Continent"),
        (lambda: defifoo.new_game(youngest_first=[True, 0]), "whole number, not True"),
        (lambda: defifoo.new_game(youngest_first=[-1, 0]), "every player once"),
        (lambda: defifoo.new_game(shuffles=[DECK, DECK[1:]]), "P2's shuffle has 6 straw"),
        (lambda: defifoo.new_game(shuffles=[[0] * 17] * 2), "must be a defifoo.Card"),
        (lambda: defifoo.new_game(3, shuffles=[DECK] * 2), "3 players need 3 shuffles"),
        (lambda: defifoo.new_game(seed=1, shuffles=[DECK] * 2), "not both"),
        (lambda: forfort.new_game(shuffles=[["angle@0"] * 27] * 2), "22 angle too many"),
        (lambda: forfort.new_game(shuffles=SETUP.shuffles), "must be a forfort.DeckCard"),
        (lambda: defifoo.new_game(youngest_first={1, 0}), "not a set"),
        (lambda: defifoo.new_game(shuffles={0: DECK, 1: DECK}), "not a dict"),
        (lambda: defifoo.series(None), "outcomes must be a list"),
        (lambda: write_record(Record(SETUP, [defifoo.Forfeit(-1, defifoo.Card.WOOD)])), "spell"),
        (lambda: forfort.start(SETUP), "must be a forfort.Setup"),
        (lambda: forfort.read_card(3), "must be text"),
        (lambda: read_record(b"game: defifoo"), "must be text"),
        (lambda: load_record(0), "name must be text"),
        (lambda: Record(SETUP, 5), "moves must be a list"),
        (lambda: write_record(SETUP), "must be a Record"),
        (lambda: write_record(Record(SETUP, [forfort.read_move("P1 camp N")])), "defifoo.Place"),
    ],
)
def test_hand_built_nonsense_gets_a_clear_error(call, cause):
    with pytest.raises(InvalidInput, match=re.escape(cause)):
        call()
