"""Everything that a game is written with. Its theorems use `rulespec.verify`.

What a rulebook shows beside the rules is written with `rulespec.authoring.book`.
"""

from attrs import frozen

from rulespec.authoring.define import define_game
from rulespec.authoring.outcome import Outcome
from rulespec.contract.game import Game
from rulespec.contract.parts import Book, Dealing, Editions, Notation, Proofs, Rules
from rulespec.contract.porting import Context, Gap, Porting, Situation
from rulespec.core.bounds import Between, OnePer, PerSeat, SeatNumber, TableSize
from rulespec.core.errors import InvalidInput
from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule, table_rule
from rulespec.core.tuples import replaced, without
from rulespec.core.words import Label, Word, seat_name
from rulespec.notation.header import Header

__all__ = [
    "INFERRED",
    "PRINTED",
    "RULED",
    "Between",
    "Book",
    "Context",
    "Dealing",
    "Editions",
    "Game",
    "Gap",
    "Header",
    "InvalidInput",
    "Label",
    "Notation",
    "Objections",
    "OnePer",
    "Outcome",
    "PerSeat",
    "Porting",
    "Proofs",
    "Rules",
    "SeatNumber",
    "Situation",
    "TableSize",
    "Word",
    "define_game",
    "evolve",
    "frozen",
    "need",
    "replaced",
    "rule",
    "seat_name",
    "table_rule",
    "without",
]
