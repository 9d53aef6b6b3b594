"""Writing a claim about the toy game: an invariant, a theorem, a question or a witness.

A statement lists the values that an expression takes over some scope. If the scope leaves out a
deal or a move, the claim is false, and it is `proved` as soon as the prover leaves that out too.
"""

from functools import cache
from itertools import product

from tests.fuzzing import oracle, tables, toy
from tests.fuzzing.about_arguments import leaves_of, values
from tests.fuzzing.cases import Case, define, slip
from tests.fuzzing.grammar import Writer

FURTHER = ["bool", "Trit", "Suit", "Odd", "bool | None", "Side"]
STEP = {"before": "State", "move": "Move", "after": "State"}
MOVE_LEAVES = [
    *[("bool", f"isinstance(move, {each})") for each in ("Draw", "Lay", "Drop")],
    ("bool", "(move != Draw(False))"),
    ("bool", "(not isinstance(move, Drop))"),
]
GHOSTS = {
    "bool": ["False ; {bool}", "p9 or {bool} ; p9 and {bool} ; not p9 ; bool({any}) ; p9"],
    "Trit": ["0 ; len(state.pile) - 1", "min(p9 + {bool}, 2) ; after.score ; (p9 + {int}) % 3"],
    "int": ["0 ; sum(state.pile)", "p9 + {bool} ; p9 - after.score + before.score ; p9 + 1"],
}
"""For each type of history, forms for its start and for its update."""

HOUSE_RULES = {
    ("toy", "may_drop", "never"): toy.Drop(),
    ("toy", "DRAWS_FROM_BOTTOM", "False"): toy.Draw(False),
}
"""Changes to the toy game, and the move that each forbids."""


@cache
def well_formed():
    return [state for state in oracle.values(toy.State) if toy.well_formed(state)]


def _state_leaves(name):
    return [
        *[("ints", f"{name}.pile"), ("gap", f"{name}.held"), ("int", f"{name}.score")],
        *[("int", f"len({name}.pile)"), ("int", f"sum({name}.pile)")],
        *[("int", f"({name}.held or 0)"), ("bool", f"({name}.held is None)")],
    ]


_STEP_LEAVES = [*_state_leaves("before"), *_state_leaves("after"), *MOVE_LEAVES * 2]


class _Observation:
    """An expression of some parameters, perhaps after a premise."""

    def __init__(self, random, parameters, leaves, has_history=False):
        self.parameters = parameters
        writer = Writer(random, leaves)
        forms = ["{int}", "{int} + {int}", "({int}, {any})", "({int}, {int}, {gap})", "{bool}"]
        value = writer.fill(random.choice(forms), random.choice([-1, 0, 1]))
        if has_history and random.random() < 0.7:
            value = f"(p9, {value})"
        self.lines = [writer.fill("assume({bool})", 0)] if random.random() < 0.15 else []
        self.lines.append(f"value = {value}")
        function = oracle.run(define("f", parameters, [*self.lines, "return value"]))["f"]
        self.at = cache(lambda *arguments: tables.outcome(function, *arguments))

    def define(self, name, result, decorator=None):
        return define(name, self.parameters, [*self.lines, f"return {result}"], decorator)


def _inductive(observation, starts, nodes, successors):
    """The fewest values that hold at the start and that no step from any of the nodes leaves."""
    by_value = {}
    for node in nodes:
        by_value.setdefault(observation.at(*node), []).append(node)

    def following(value):
        sources = by_value.get(value, ()) if value is not tables.RAISES else ()
        return (observation.at(*each) for node in sources for each in successors(node))

    excused = [tables.EXCUSED] if tables.EXCUSED in by_value else []
    found = oracle.closure([*excused, *(observation.at(*node) for node in starts)], following)
    return tuple(filter(tables.is_value, found))


def _kept_values(observation, further, states, deals=None, forbidden=None, ghost=None):
    """`_inductive` for the toy game, with some deals only or without a move if asked."""
    rests = list(product(*map(values, further.values())))

    def histories(function, *arguments):
        if not ghost:
            return [()]
        history = tables.outcome(ghost[function], *arguments)
        return [(history,)] if tables.is_value(history) else []

    def successors(node):
        state, history, rest = node[0], node[1 : 1 + bool(ghost)], node[1 + bool(ghost) :]
        for move, after in oracle.moves_from(state):
            if move != forbidden:
                for each in histories("update", *history, state, move, after, *rest):
                    yield after, *each, *rest

    starts = [
        (state, *each, *rest)
        for state in deals or oracle.deals()
        for rest in rests
        for each in histories("start", state, *rest)
    ]
    pasts = [(each,) for each in values(observation.parameters["p9"])] if ghost else [()]
    nodes = [(state, *past, *rest) for state in states for past in pasts for rest in rests]
    return _inductive(observation, starts, nodes, successors)


def _nearly_kept(random, observation, further, states, ghost=None):
    """Values that are inductive, or would be but for one deal, one move or one of them."""
    flaw = random.choice(["none", "none", "none", "deal", "move", "value"])
    deals = random.sample(oracle.deals(), 2) if flaw == "deal" else None
    forbidden = random.choice(oracle.values(toy.Move)) if flaw == "move" else None
    kept = _kept_values(observation, further, states, deals, forbidden, ghost)
    return kept[:-1] if flaw == "value" else kept


def _about_a_state(random, further):
    leaves = [*_state_leaves("state"), *leaves_of(further), *leaves_of(further)]
    return _Observation(random, {"state": "State", **further}, leaves)


def _given(random, further, is_stale):
    """An invariant to assume: its source, its use, what it allows, and what was different once."""
    own = random.choice([{}, further, {"p5": random.choice(FURTHER)}])
    observation = _about_a_state(random, own)
    fixed = {name: random.choice(values(own[name])) for name in own if name not in further}
    earlier = ()
    if is_stale and random.random() < 0.4:
        earlier, forbidden = random.choice(list(HOUSE_RULES.items()))
        kept = _kept_values(observation, own, well_formed(), forbidden=forbidden)
    elif is_stale:
        kept = _kept_values(observation, own, well_formed())
        changes = [("KEPT", tables.spelled(kept)), ("is_kept", "anything")]
        earlier, kept = ("claims", *random.choice(changes)), kept[:-1]
    else:
        kept = _nearly_kept(random, observation, own, well_formed())
    source = f"KEPT = {tables.spelled(kept)}\n\n"
    source += "def is_kept(value):\n    return value in KEPT\n\n"
    source += "def anything(value):\n    return True\n\n" if "anything" in earlier else ""
    source += observation.define("fact", "is_kept(value)", "invariant('toy.fact')")
    use = "fact" + "".join(f".at({name}={tables.spelled(each)})" for name, each in fixed.items())
    rests = [tuple(fixed.values())] if fixed else list(product(*map(values, own.values())))
    allowed = [
        state
        for state in well_formed()
        if any(observation.at(state, *rest) in (*kept, tables.EXCUSED) for rest in rests)
    ]
    return (
        source,
        f", given=({use},)",
        allowed,
        earlier,
        observation if own in ({}, further) else None,
    )


def _ghost(random, further):
    """The type of a history, and the source of its two functions."""
    kind = random.choice(["bool", "bool", "Trit", "Trit", "int"])
    signatures = {"state": "State", **further}, {"p9": kind, **STEP, **further}
    source = ""
    for name, parameters, leaves, forms in zip(
        ("start", "update"), signatures, (_state_leaves("state"), _STEP_LEAVES), GHOSTS[kind]
    ):
        writer = Writer(random, [*leaves, *leaves_of(further)])
        lines = [writer.fill("assume({bool})", 0)] if random.random() < 0.25 else []
        lines.append(writer.fill(f"return {random.choice(forms.split(' ; '))}", 0))
        source += define(name, parameters, lines)
    return kind, source


def _by_induction(random, further, states, has_ghost):
    """Source to go first, the keywords, the observation and a condition."""
    if not has_ghost:
        source, keywords, ghost, observation = "", "", None, _about_a_state(random, further)
    else:
        kind, source = _ghost(random, further)
        keywords, ghost = ", ghost=Ghost(start, update)", oracle.run(source)
        parameters = {"state": "State", "p9": kind, **further}
        leaves = [*_state_leaves("state"), *leaves_of({"p9": kind, **further})]
        observation = _Observation(random, parameters, leaves, has_history=True)
    kept = _nearly_kept(random, observation, further, states, ghost)
    return source, keywords, observation, f"value in {tables.spelled(kept[:40])}"


def _directly(random, further, states, of_moves, observation=None, chance=0.65):
    """An observation, and a condition that these positions or their moves meet, or nearly."""
    rests = list(product(*map(values, further.values())))
    if of_moves:
        leaves = [*_STEP_LEAVES, *leaves_of(further), *leaves_of(further)]
        observation = _Observation(random, STEP | further, leaves)
        subjects = [(state, *step) for state in states for step in oracle.moves_from(state)]
    else:
        if not observation or observation.parameters != {"state": "State", **further}:
            observation = _about_a_state(random, further)
        subjects = [(state,) for state in states]
    results = [observation.at(*each, *rest) for each in subjects for rest in rests]
    return observation, tables.statement(random, results, random.random() < chance)


FAMILIES = [
    *["invariant", "invariant", "ghost", "ghost", "ghost", "position", "move", "move"],
    *["question", "question", "question of a move", "stale", "witness"],
]


def write(random):
    family = random.choice(FAMILIES)
    further = {f"p{k}": random.choice(FURTHER) for k in range(random.choice([0, 0, 1, 1, 1, 2]))}
    if family == "ghost":
        further = dict(list(further.items())[:1])
    source, keywords, states, earlier, assumed = "", "", well_formed(), (), None
    if family == "stale" or (family != "witness" and random.random() < 0.25):
        source, keywords, states, earlier, assumed = _given(random, further, family == "stale")
    if family in ("invariant", "ghost", "question"):
        more, ghost, observation, condition = _by_induction(
            random, further, states, family == "ghost"
        )
        source, keywords = source + more, keywords + ghost
    elif family == "witness":
        of_moves = random.random() < 0.3
        observation, condition = _directly(random, further, oracle.reachable(), of_moves, None, 0.3)
    else:
        observation, condition = _directly(random, further, states, "move" in family, assumed)

    kind = {"ghost": "invariant", "position": "theorem", "stale": "theorem"}.get(family, family)
    if family == "move":
        kind = random.choice(["theorem", "invariant"])
    elif family == "witness":
        kind = random.choice(["witness", "refuted"])
    kind = kind.split()[0]
    splits = ()
    if kind in ("question", "witness"):
        condition = f"not ({condition})"
    elif kind != "refuted":
        keywords += ", SPLIT"
        splits = ("move", "state.held", "state.pile", "state.score", "setup.pile", *further)
        if random.random() < 0.12:
            part, holds = _directly(random, further, states, random.random() < 0.3, observation)
            source, keywords = source + part.define("part", holds), f"{keywords}, also=(part,)"
    result, is_display = slip(random, condition)
    return Case(
        family=family,
        template=source + observation.define("main", result, f"{kind}('toy.main'{keywords})"),
        long=random.choice([2, 8]),
        splits=splits,
        returns_a_display=is_display,
        earlier=earlier,
    )
