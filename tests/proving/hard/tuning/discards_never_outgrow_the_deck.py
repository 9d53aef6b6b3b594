from rulespec.forfort import State
from rulespec.verify import assume, invariant


@invariant("discards-never-outgrow-the-deck")
def discards_never_outgrow_the_deck(state: State, seat: int) -> bool:
    """A discard pile never holds more cards than a whole deck."""
    assume(0 <= seat < len(state.players))
    return len(state.players[seat].discards) <= len(state.edition.deck)
