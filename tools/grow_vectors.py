"""Add questions to the stored suite. It never removes or changes one, so every id stays.

    python tools/grow_vectors.py forfort --games 100 --searches 200 --kilobytes 300 --seed 7
    python tools/grow_vectors.py defifoo --record found.txt
    python tools/grow_vectors.py defifoo

Games and searches yield the questions that fill the most cells of the coverage table for their
size. A record yields its last move, which may be illegal, and what follows it. Its edition is taken
to be invented, and is stored as `stand-in-NAME` so that users are told so. In the end, or if
nothing is to be added, the coverage table of the docs is counted again.
"""

import argparse
import json
from itertools import islice
from pathlib import Path
from random import Random

from attrs import evolve
from growing import forfort
from growing.choosing import Choice
from growing.exploring import Explorer
from growing.pool import Pool

from rulespec.games import find_game, load_edition
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.protocol.messages import ask
from rulespec.porting.vectors.building import coverage_of
from rulespec.porting.vectors.mining import Miner
from rulespec.porting.vectors.stored import (
    StoredGame,
    read_stored_game,
    stored_cases,
    stored_lines,
    stored_questions,
)
from rulespec.records import Record, load_record

TABLES = Path(__file__).parents[1] / "docs" / "porting" / "coverage"
REVISITS = 30
"""For each new game, how often play starts again from near something rare."""
MOVES_A_SEARCH = 12_000


def as_stand_in(edition):
    named = edition.name.startswith("stand-in")
    return edition if named else evolve(edition, name=f"stand-in-{edition.name}")


def for_cells(codec, lines, arguments):
    pool, is_forfort = Pool(codec), codec.game.name == "forfort"
    for case in stored_cases(codec, lines):
        pool.note_stored(case)
    explorer = Explorer(pool, Random(arguments.seed), forfort.EDITIONS if is_forfort else ())
    for distance, players in islice(
        forfort.goals(explorer.random), arguments.searches * is_forfort
    ):
        explorer.seek(distance, players, MOVES_A_SEARCH)
    for _ in range(arguments.games):
        explorer.new_game()
        for _ in range(REVISITS if pool.finds else 0):
            explorer.revisit()
    choice, budget = Choice(pool), 1000 * arguments.kilobytes
    choice.for_steps(0.4 * budget, in_play=False)
    choice.for_main_cells(0.1 * budget, in_play=False)
    choice.for_main_cells(0.1 * budget, in_play=True)
    choice.for_all_cells(0.4 * budget, in_play=True)
    return [game.line(codec) for game in choice.stored_games()]


def from_record(codec, record):
    if codec.editions:
        setup = evolve(record.setup, edition=as_stand_in(record.setup.edition))
        record = Record(setup, record.moves)
    step, move = len(record.moves) - 1, record.moves[-1]
    before = list(Record(record.setup, record.moves[:-1]).states())[-1]
    probes = [(step, "apply", move), (step, "legal", None)]
    if not codec.game.broken_rules(before, move):
        probes += [(step + 1, "legal", None), (step + 1, "outcome", None)]
    else:
        record = Record(record.setup, record.moves[:-1])
    return StoredGame(record, tuple(probes)).line(codec)


def from_series(miner, lines, tries):
    """Runs of the stored games that reach their end, up to one game past a win."""
    game, random = miner.game, miner.random
    records = {
        n: read_stored_game(miner.codec, line).record
        for n, line in enumerate(lines)
        if "ask" in line
    }
    ends = {n: game.outcome(list(record.states())[-1]) for n, record in records.items()}
    finished = [n for n, outcome in ends.items() if outcome]
    for _ in range(tries):
        run = [random.choice(finished)]
        alike = [n for n in finished if len(ends[n].scores) == len(ends[run[0]].scores)]
        while len(run) < 8 and not game.series([ends[n] for n in run]).winners:
            run.append(random.choice(alike))
        run = random.choice([run, run, run[:-1] or run, [*run, random.choice(finished)]])
        if miner.is_new(ask(miner.codec, "series", outcomes=[ends[n] for n in run])):
            yield {"series": run}


def spoiled_setups(game):
    """Set-ups with one fault each, on both sides of every bound."""
    good, full = game.new_setup(2, seed=1), game.new_setup(game.players[-1], seed=2)
    first, second = good.shuffles
    if game.name == "defifoo":
        from rulespec.defifoo import Card, Continent

        yield evolve(good, shuffles=(first,), youngest_first=(0,))
        yield evolve(full, shuffles=(*full.shuffles, first), youngest_first=tuple(range(7)))
        for table in ((), (Continent.A, Continent.A), (Continent.A, Continent.C, Continent.C)):
            yield evolve(good, continents=table)
        for ages in ((0,), (0, 0), (1, 1), (1, 2), (0, 1, 0)):
            yield evolve(good, youngest_first=ages)
        yield evolve(good, shuffles=(first[1:], second))
        yield from (evolve(good, shuffles=(first, (*second, card))) for card in Card)
        swapped = tuple(Card.STONE if card == Card.FIRE else card for card in first)
        yield evolve(good, shuffles=(swapped, second))
    else:
        from rulespec.forfort.cards import ARMY, HELPING_CAMP

        yield evolve(good, shuffles=(first,))
        yield evolve(full, shuffles=(*full.shuffles, first))
        deck = good.edition.deck
        army, camp = (evolve(deck[0], card=card) for card in (ARMY, HELPING_CAMP))
        decks = [deck[:7], deck[:8], deck + deck[:5], deck + deck[:6]]
        for each in (*decks, (*deck, army), (*deck, army, army), (*deck, camp)):
            edition = evolve(good.edition, name="stand-in-odd-box", deck=each)
            yield evolve(good, edition=edition, shuffles=(each, each[::-1]))


def write_table(codec):
    file = TABLES / f"{codec.game.name}.json"
    table = coverage_of(codec.game)
    file.write_text(
        json.dumps(table.written(), indent=0, ensure_ascii=False) + "\n", "utf-8", newline="\n"
    )
    print(
        f"{len(table.counts):,} cells are filled. Check the change to {file} for any that emptied."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=0, help="games to play for empty cells")
    parser.add_argument("--searches", type=int, default=0, help="rare positions of Forfort to seek")
    parser.add_argument("--kilobytes", type=int, default=100, help="roughly what those may add")
    parser.add_argument("--series", type=int, default=0, help="series to try")
    parser.add_argument("--setups", action="store_true", help="add the faulty set-ups")
    parser.add_argument("--record", action="append", default=[])
    parser.add_argument("--edition", help="the edition of the records")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    game = find_game(arguments.game)
    codec, edition = codec_of(game), arguments.edition and load_edition(arguments.edition)
    old = stored_lines(codec)
    new = for_cells(codec, old, arguments) if arguments.games or arguments.searches else []
    new += [from_record(codec, load_record(path, edition)) for path in arguments.record]
    if arguments.series:
        miner = Miner(codec, Random(arguments.seed))
        for question in stored_questions(codec, old):
            if question.op == "series":
                miner.is_new(question)
        new += from_series(miner, old + new, arguments.series)
    if arguments.setups:
        new += [{"setup": codec.write("setup", setup)} for setup in spoiled_setups(game)]
    new = [line for line in new if line not in old]
    with codec.porting.cases.open("a", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{json_values.compact(line)}\n" for line in new)
    print(f"Added {len(new)} lines to {codec.porting.cases}")
    write_table(codec)


if __name__ == "__main__":
    main()
