"""Where the helping camps are.

That none is lost follows from `forfort.cards-are-conserved`. It is proved apart because a claim
that brings it in would wait far longer for that.
"""

from rulespec.forfort import HELPING_CAMP, Army, Player, State
from rulespec.forfort.rules.setup import faces
from rulespec.verify import invariant, lemma

from .steps import a_march, a_step


def in_play(player: Player) -> int:
    in_the_fort = sum(stack.count(HELPING_CAMP) for stack in player.fort)
    return player.reserve + in_the_fort + player.discards.count(HELPING_CAMP)


def same_camps(position: State, after: State) -> bool:
    return all(in_play(now) == in_play(was) for was, now in zip(position.players, after.players))


@lemma("forfort.a-step-keeps-camps", a_step)
def a_step_keeps_camps(position: State, army: Army, after: State) -> bool:
    """One Army's step loses no helping camp."""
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
        in_play(player) == 3
        and HELPING_CAMP not in player.hand
        and HELPING_CAMP not in faces(player.dungeon)
        for player in state.players
    )
