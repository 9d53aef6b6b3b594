"""Kuhn poker, a very small game with chance, secrets and bluffing."""

from kuhn import rules
from kuhn.model import Bet, Card, Move, Pass, Setup, State, View
from rulespec.authoring import Book, Proofs, Rules, define_game

__all__ = ["GAME", "Bet", "Card", "Move", "Pass", "Setup", "State", "View"]

GAME = define_game(
    name="kuhn",
    title="Kuhn poker",
    players=2,
    rules=Rules(
        deal=rules.deal,
        to_move=rules.to_move,
        objections=rules.objections,
        resolve=rules.resolve,
        outcome=rules.outcome,
        against_setup=rules.against_setup,
        invariant=rules.is_possible,
    ),
    seen_by=rules.seen_by,
    book=Book(examples="kuhn.examples:EXAMPLES"),
    proofs=Proofs(module="kuhn.theorems"),
)
