"""Invading, repelling and marching. An Army marches as the turn before its owner's ends."""

from rulespec.book.examples import Plays, Refused
from rulespec.forfort.book.examples.writing import alone, example

INVADED = "P1 invade P2 NW east; "

EXAMPLES = (
    example(
        "army-enters",
        "invade army-enters-empty army-heading",
        "P1 puts an Army on the empty NW of P2's fort, facing east along the edge.",
        INVADED,
        Plays({"P1 armies": "P2 NW east"}),
    ),
    example(
        "army-waits",
        "army-waits-a-turn",
        "P1's Army enters on NW, facing P2's camp on N. The camp is safe until P1's next turn.",
        INVADED,
        Plays({"P1 armies": "P2 NW east", "P2 N": "builder-camp", "to-move": "P2"}),
        camps="S N",
    ),
    example(
        "entering-on-a-camp",
        "army-enters-empty",
        "P2's builder camp is on S, so P1's Army cannot enter there.",
        "P1 invade P2 S east",
        Refused(),
    ),
    example(
        "facing-the-dungeon",
        "army-heading",
        "From N, south leads into the dungeon. P1's Army must face east or west instead.",
        "P1 invade P2 N south",
        Refused(),
    ),
    example(
        "army-repelled",
        "repel repel-is-an-action repel-needs-invader",
        "P2 gives up an Army from hand to repel P1's on NW. Both are discarded, and that was P2's "
        "action for the turn.",
        INVADED + "P2 repel NW",
        Plays({"P1 armies": "none", "P1 discards": "army", "P2 discards": "army", "to-move": "P1"}),
    ),
    example(
        "nothing-to-repel",
        "repel-needs-invader",
        "The Army on NW is in P3's fort, not P2's, so P2 cannot repel it.",
        "P1 invade P3 NW east; P2 repel NW",
        Refused(),
        players=3,
    ),
    example(
        "army-razes-a-stack",
        "march",
        "P2 builds over the camp on N, and P1's turn begins. P1's Army steps from NW to N and "
        "destroys both cards.",
        INVADED + "P2 build straight:mason/- N",
        Plays(
            {
                "P1 armies": "P2 N east",
                "P2 N": "no card",
                "P2 discards": "straight:mason/- builder-camp",
            }
        ),
        camps="S N",
    ),
    example(
        "army-walks-off",
        "army-leaves-at-end",
        "P1's Army has reached NE, facing east. As P1's turn begins there is nowhere to step, so "
        "it is discarded.",
        "P1 invade P2 N east; P2 pass; P1 pass; P2 pass",
        Plays({"P1 armies": "none", "P1 discards": "angle army"}),
        given={"P1 armies": "P2 NE east"},
    ),
    example(
        "watchtower-in-the-way",
        "watchtower-stops-army judged-at-the-step",
        "N was empty when P1's Army entered on NW, but P2 now builds a watchtower there. As P1's "
        "turn begins the Army is discarded, and the wall stands.",
        INVADED + "P2 build protected-straight N",
        Plays({"P1 armies": "none", "P1 discards": "army", "P2 N": "protected-straight"}),
        given={"P2 N": "no card"},
    ),
    example(
        "army-in-the-way",
        "army-blocks-army",
        "P3's Army enters P2's fort on N, just in front of P1's. As P1's turn begins, P1's Army is "
        "discarded and P3's stays.",
        INVADED + "P2 pass; P3 invade P2 N east",
        Plays({"P1 armies": "none", "P1 discards": "army", "P3 armies": "P2 N east"}),
        players=3,
    ),
    example(
        "older-army-goes-first",
        "march-order",
        "Both of P1's Armies face NW as P1's turn begins. The one on W entered first and steps "
        "there; the one on N then finds its way blocked, and is discarded.",
        alone("P1 invade P2 SW north", "P1 invade P2 N west", ""),
        Plays({"P1 armies": "P2 NW north", "P1 discards": "army"}),
        given={"P1 armies": "P2 W north, P2 N west"},
    ),
)
