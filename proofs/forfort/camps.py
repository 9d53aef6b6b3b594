"""Where the camps are.

That none is lost follows from `forfort.cards-are-conserved`. It is proved apart because a claim
that brings it in would wait far longer for that.
"""

from rulespec.forfort import BUILDER_CAMP, HELPING_CAMP, Army, Card, Player, State
from rulespec.forfort.invariant import has_camp_to_place
from rulespec.forfort.rules.setup import faces
from rulespec.verify import invariant, lemma

from .steps import a_march, a_step


def laid_or_lost(player: Player, camp: Card) -> int:
    return sum(stack.count(camp) for stack in player.fort) + player.discards.count(camp)


def is_never_drawn(player: Player, camp: Card) -> bool:
    return camp not in player.hand and camp not in faces(player.dungeon)


def same_camps(position: State, after: State) -> bool:
    return all(
        laid_or_lost(now, camp) == laid_or_lost(was, camp)
        for was, now in zip(position.players, after.players)
        for camp in (BUILDER_CAMP, HELPING_CAMP)
    )


@lemma("forfort.a-step-keeps-camps", a_step)
def a_step_keeps_camps(position: State, army: Army, after: State) -> bool:
    """One Army's step loses no camp."""
    return same_camps(position, after)


@lemma("forfort.a-march-keeps-camps", a_march, using=(a_step_keeps_camps,))
def a_march_keeps_camps(position: State, after: State) -> bool:
    """Nor does a whole march."""
    return same_camps(position, after)


@invariant("forfort.helping-camps-stay", using=(a_march_keeps_camps,), split=("move", "move.aim"))
def helping_camps_stay(state: State) -> bool:
    """A player's 3 helping camps are always in the reserve, the fort or the discard pile, and
    never in the hand or the dungeon.
    """
    return all(
        player.reserve + laid_or_lost(player, HELPING_CAMP) == 3
        and is_never_drawn(player, HELPING_CAMP)
        for player in state.players
    )


@invariant("forfort.builder-camp-stays", using=(a_march_keeps_camps,), split=("move", "move.aim"))
def builder_camp_stays(state: State) -> bool:
    """Once it is placed, a player's one builder camp is always in the fort or the discard pile, and
    never in the hand or the dungeon.
    """
    return all(
        has_camp_to_place(state, seat) + laid_or_lost(player, BUILDER_CAMP) == 1
        and is_never_drawn(player, BUILDER_CAMP)
        for seat, player in enumerate(state.players)
    )
