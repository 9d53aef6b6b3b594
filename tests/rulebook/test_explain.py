import re
from collections import Counter
from random import Random

import pytest
from attrs import evolve

from rulespec import InvalidInput, Record
from rulespec.book.examples import Plays
from rulespec.contract.play import varied_game
from rulespec.core.tracing import trace
from rulespec.games import all_games, find_game
from rulespec.rulebook.examples import all_examples, find_example, run_example
from rulespec.rulebook.explain import explain_deal, explain_move, explain_record

GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
SEEDS = pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 120), marks=pytest.mark.slow)], ids=["few", "many"]
)


def told(id, **change):
    worked = run_example(evolve(find_example(id), **change))
    return explain_move(worked.before, worked.move)


SENTENCES = {
    "defifoo-wood-covers-straw": (
        "P2's wood becomes the house on A1, covering P1's straw. [defifoo.wood]"
    ),
    "defifoo-lightning-strikes-stone": (
        "Lightning may go on stone, whoever played there. [defifoo.lightning,"
    ),
    "defifoo-lightning-clears-a-fire": (
        "set aside with P2's fire and P1's wood. The space is free. [defifoo.lightning]"
    ),
    "defifoo-misplaced-card-wasted": (
        "wasted and set aside: straw can only go on a free space. [defifoo.wasted-card (our "
        "ruling),"
    ),
    "defifoo-draw-after-the-reveal": "P1 draws fire and P2 draws straw. [defifoo.draw]",
    "defifoo-nothing-left-to-draw": "nobody draws. [defifoo.empty-pile (inferred)]",
    "defifoo-two-straws-beat-a-stone": (
        "A goes to P2 with 2 houses to P1's 1. [defifoo.most-houses]"
    ),
    "defifoo-stone-breaks-a-tie": (
        "A goes to P2 on stone: level with P1 at 2 houses, but with 1 of stone to P1's 0."
    ),
    "defifoo-wood-breaks-a-tie": (
        "A goes to P2 on wood: level with P1 at 2 houses, but with 1 of wood to P1's 0."
    ),
    "defifoo-youngest-is-not-tied": "A goes to P2 on age: level with P1 at 1 house",
    "defifoo-empty-continent-youngest": "B goes to P2, the youngest: no house is visible there.",
    "defifoo-game-tie-youngest": "P1 and P2 are tied at 1 continent, and P2 wins as the youngest.",
    "defifoo-card-not-held": "The hand holds straw, straw, straw, wood and wood.",
    "forfort-army-razes-a-stack": (
        "steps to N and destroys a straight wall (mason/blank) and the builder camp. "
        "[forfort.march]"
    ),
    "forfort-army-walks-off": (
        "because it has reached the end of its edge. [forfort.army-leaves-at-end]"
    ),
    "forfort-watchtower-in-the-way": (
        "is discarded, because N has a watchtower. [forfort.watchtower-stops-army]"
    ),
    "forfort-army-in-the-way": (
        "because another Army stands on N. [forfort.army-blocks-army (our ruling)]"
    ),
    "forfort-army-repelled": "P2 spends an Army to repel P1's Army on NW.",
    "forfort-building-on-a-camp": "No arrow points to SW, but a camp waives the arrows there.",
    "forfort-no-arrow-points-there": (
        "P1's arrows point to N, NE, E and SE. [forfort.follow-the-arrows,"
    ),
    "forfort-both-ends-combine": (
        "The ram on its right end meets the one on E, which triggers that power."
    ),
    "forfort-siege-power-twice": "which triggers that power 2 times.",
    "forfort-siege-power": "P1 plays the siege tower's power. [forfort.other-powers (stand-in)]",
    "forfort-watchtower-falls": "The watchtower on N is no defence against the trebuchet's power.",
    "forfort-ram-power-lapses": "lapses: ram. [forfort.powers-lapse (our ruling)]",
    "forfort-hit-top-card": "destroys an angle wall, uncovering the builder camp.",
    "forfort-ramming-an-army": "an Army cannot be hit.",
    "forfort-siege-on-the-last-card": "would lose 2 cards, but it has only 1",
    "forfort-two-turns-in-a-row": "P2's dungeon is empty, so P2 is out.",
    "forfort-out-player-is-skipped": "The turn goes to P3, since P2 is out.",
    "forfort-one-dungeon-left": "Only P2's dungeon has cards left, so P2 takes one last turn.",
    "forfort-win-before-the-power": "what was waiting is not played: siege tower.",
    "forfort-counting-points": (
        "P2 scores 9: 4 for walls, 1 for Armies, 2 for the dungeon and 2 for the reserve."
    ),
    "forfort-out-player-cannot-win": "P1 cannot win, being out before the last turn.",
    "forfort-last-turn-without-a-draw": "the last turn ends without a draw.",
}


@pytest.mark.parametrize("id", SENTENCES)
def test_a_consequence_is_told_with_its_rule(id):
    explanation = told(id)
    assert SENTENCES[id] in "\n".join(map(str, explanation.reasons + explanation.events))


def test_the_closest_rival_decides_how_a_continent_was_won():
    script = "P1 stone A1; P2 stone A2; P3 wood A3; P1 wood A4; P2 straw A5; P3 wood A6; ..."
    events = told(
        "defifoo-wood-breaks-a-tie", players=3, script=script, expect=Plays({"A goes to": "P1"})
    ).events
    assert (
        "A goes to P1 on wood: level with P2 and P3 at 2 houses, but with 1 of wood to P2's 0."
        in [each.text for each in events]
    )


def test_a_game_can_end_with_no_dungeon_left():
    script = (
        "P1 camp S; P2 camp S; " + "P1 pass; P2 pass; " * 23 + "P1 use straight:siege/- siege P2"
    )
    events = told("forfort-tie-on-points", script=script, expect=Plays({"scores": "3 3"})).events
    assert "No dungeon is left, so the points are counted." in [each.text for each in events]


def test_a_power_aimed_at_a_dungeon_is_not_said_to_be_in_range():
    state = run_example(find_example("forfort-watchtower-falls")).before
    move = find_game("forfort").read_move("P1 power trebuchet P2 dungeon")
    assert explain_move(state, move).reasons[0].text.endswith("A dungeon is not a location.")


def test_the_rule_that_lets_a_power_past_a_watchtower_decides():
    assert told("forfort-watchtower-falls").rule.id == "forfort.trebuchet-power-beats-watchtower"


def test_waiting_powers_are_listed_only_if_there_are_some():
    def refusal(id):
        move = find_game("forfort").read_move("P1 power drawbridge E")
        return explain_move(run_example(find_example(id)).before, move).reasons[0].text

    assert refusal("forfort-siege-power") == "No such power is waiting. Waiting: siege tower."
    assert refusal("forfort-both-ends-combine") == "No such power is waiting."


def test_the_arrows_last_told_are_the_arrows_in_force():
    game = find_game("forfort")
    for seed in range(6):
        setup, moves, _ = varied_game(game, seed)
        arrows = {}
        for each in explain_record(Record(setup, moves)):
            for event in each.events:
                if found := re.match(r"P(\d).* arrows (?:now )?point to (.*)\.", event.text):
                    arrows[int(found[1]) - 1] = re.findall("[NESW]+", found[2])
            for seat, player in enumerate(game.view(each.after, 0).players):
                assert not player.arrows or arrows[seat] == list(map(str, player.arrows))


def test_what_was_only_tried_is_not_told():
    # Looking for a use of the ram's power tries every target, and finds none.
    assert [each.rules[0].id for each in told("forfort-ram-power-lapses").events] == [
        "forfort.build",
        "forfort.combination",
        "forfort.powers-lapse",
        "forfort.draw",
    ]
    # Whether a player is stuck is found by trying every card on every space.
    stuck = told("defifoo-forfeit-when-stuck")
    assert [each.rules[0].id for each in stuck.reasons] == ["defifoo.when-to-forfeit"]
    assert not {"defifoo.first-come", "defifoo.continent-on-table"} & {r.id for r in stuck.passed}


def test_the_verdict_on_every_example():
    for worked in map(run_example, all_examples()):
        if worked.move is not None:
            explanation = explain_move(worked.before, worked.move)
            assert explanation.after == worked.after
            assert explanation.legal == (worked.kind != "refused") == bool(explanation.events)
            assert explanation.legal or explanation.rule == worked.refused_by
            assert explanation.rule is not None


def test_a_move_of_another_game_is_refused():
    state = find_game("defifoo").start(find_game("defifoo").new_setup(2, seed=1))
    with pytest.raises(InvalidInput):
        explain_move(state, find_game("forfort").read_move("P1 camp N"))
    with pytest.raises(InvalidInput):
        explain_deal(state)
    with pytest.raises(InvalidInput):
        explain_move(
            find_game("defifoo").new_setup(2), find_game("defifoo").read_move("P1 wood A1")
        )


def test_a_record_is_told_up_to_its_first_illegal_move():
    record = run_example(find_example("defifoo-fire-on-stone")).record
    explanations = list(explain_record(Record(record.setup, record.moves * 2)))
    assert [each.legal for each in explanations] == [True, True, True, True, False]


@GAMES
@SEEDS
def test_only_rules_that_ran_are_cited_and_the_story_adds_up(game, seeds):
    for seed in seeds:
        setup, moves, states = varied_game(game, seed)
        ran = {*trace(game.start, setup).rule_ids, *trace(game.view, states[0], 0).rule_ids}
        for before, move in zip(states, moves):
            ran |= {*trace(game.rules.objections, before, move).rule_ids}
            ran |= {*trace(game.rules.resolve, before, move).rule_ids}
        ran |= {*trace(game.outcome, states[-1]).rule_ids}
        explanations = list(explain_record(Record(setup, moves)))
        assert [each.after for each in explanations] == states
        sentences = [s for each in explanations for s in each.reasons + each.events]
        assert all(each.rules and each.text.endswith(".") for each in sentences)
        assert {rule.id for each in sentences for rule in each.rules} <= ran
        story = "\n".join(s.text for each in explanations for s in each.events)
        assert not re.search(r"None|\w\.[A-Z]|  |nothing\.", story)
        ADDS_UP[game.name](story, states[-1], game.outcome(states[-1]))


def defifoo_adds_up(story, state, outcome):
    assert len(
        re.findall(
            r"becomes the house|burns|strikes|(?:forfeited \w+ is|wasted and) set aside", story
        )
    ) == 17 * len(state.players)
    assert story.count(" draws ") == 12 * len(state.players)
    assert re.findall(r"^(\w) goes to (\w+)", story, re.M) == [
        (str(each.continent), "nobody" if each.winner is None else f"P{each.winner + 1}")
        for each in outcome.continents
    ]


def forfort_adds_up(story, state, outcome):
    entered = Counter(re.findall(r"(P\d)'s Army enters", story))
    gone = Counter(re.findall(r"(P\d)'s Army on \w+(?: of P\d's fort is discarded|\. Both)", story))
    for seat, player in enumerate(state.players):
        name = f"P{seat + 1}"
        assert entered[name] - gone[name] == len(player.armies)
        assert story.count(f"so {name} is out") == (not player.dungeon)
    assert story.count("A helping camp goes") == sum(3 - each.reserve for each in state.players)
    assert story.count("takes one last turn") == state.last_turn
    (winners,) = re.findall(r"((?:P\d(?:, | and )?)+) wins?\b", story)
    assert re.findall(r"\d", winners) == [str(seat + 1) for seat in outcome.winners]


ADDS_UP = {"defifoo": defifoo_adds_up, "forfort": forfort_adds_up}


@GAMES
@SEEDS
def test_any_move_in_any_position_gets_the_verdict_of_the_rules(game, seeds):
    for seed in seeds:
        random = Random(seed)
        states = varied_game(game, seed)[2]
        moves = list(game.notation.expressible_moves(states[0]))
        for state in (states[0], *random.sample(states, 3), states[-1]):
            movers = [move for move in moves if move.seat in game.to_move(state)]
            legal = list(game.legal_moves(state))
            for some, count in ((moves, 5), (movers, 30), (legal, 5)):
                for move in random.sample(some, min(count, len(some))):
                    explanation, broken = explain_move(state, move), game.broken_rules(state, move)
                    assert explanation.legal == (move in legal)
                    assert not set(explanation.passed) & set(broken)
                    if broken:
                        assert tuple(each.rules[0] for each in explanation.reasons) == broken
