from rulespec.defifoo import State, outcome
from rulespec.verify import question


@question("age-decides-five-continents")
def age_decides_five_continents(state: State) -> bool:
    """Can age alone decide five of the continents that have houses round them?"""
    result = outcome(state)
    if result is None:
        return False
    by_age = 0
    for continent in result.continents:
        if continent.winner is not None:
            best = continent.tallies[continent.winner]
            level = sum(
                t.houses == best.houses and t.stone == best.stone and t.wood == best.wood
                for t in continent.tallies
            )
            if best.houses > 0 and level >= 2:
                by_age += 1
    return by_age >= 5
