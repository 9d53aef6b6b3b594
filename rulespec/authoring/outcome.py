"""A ready-made outcome, for a game with no more to say about how it ended."""

from attrs import frozen

from rulespec.core.bounds import Count


@frozen
class Outcome:
    """The winners in seat order, of whom a draw has none, and a score for each seat."""

    winners: tuple[Count, ...]
    scores: tuple[int, ...]
