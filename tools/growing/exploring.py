"""Filling the pool by varied play, and by playing again from near the rarest things seen."""

from collections import defaultdict

from growing.pool import Position
from rulespec.contract.play import random_options
from rulespec.core.bounds import classes_of
from rulespec.porting.vectors.near_misses import NearMisses
from rulespec.search import find


class Explorer:
    def __init__(self, pool, random, editions=()):
        self.pool, self.random, self.editions = pool, random, editions
        self.game = pool.codec.game
        self.near_misses = NearMisses(pool.codec, random)

    def choices(self):
        """Options and an edition. The defaults come up often, as every port has those."""
        random, kind = self.random, self.game.options_type
        chosen = {"options": kind() if random.random() < 0.3 else random_options(kind, random)}
        if self.editions and random.random() < 0.5:
            chosen["edition"] = random.choice(self.editions)
        return chosen

    def dealt(self, setup):
        return Position(setup, self.game.rules.deal(setup))

    def new_game(self):
        start = self.dealt(self.game.dealing.varied_setup(self.random, **self.choices()))
        self.pool.offer(start, "start")
        self.play_on(start, attention=0.2)

    def seek(self, distance, players, budget):
        """Send the directed search for a position, and look closely at it. Returns if it came."""
        seed = self.random.getrandbits(32)
        record = find(self.game, distance, budget, seed=seed, players=players, **self.choices())
        if record is None:
            return False
        here = self.dealt(record.setup)
        for move in record.moves:
            here = here.after(self.game, move)
        legal = self.game.legal_moves(here.state)
        for move in self.random.sample(legal, min(len(legal), 60)):
            self.pool.offer(here, "apply", move)
        for back in (0, 0, 1, 2):
            self.play_on(here.back(back), patience=4)
        return True

    def revisit(self):
        random, pool = self.random, self.pool
        keys = list(pool.places)
        (rare,) = random.choices(keys, [1 / (pool.times[each] + 30) ** 1.5 for each in keys])
        here = random.choice(pool.places[rare])
        if random.random() < 0.2:
            here = self._under_other_options(here)
        self.play_on(here.back(int(random.expovariate(0.3))), patience=random.choice([2, 4, 12]))

    def _under_other_options(self, position):
        """As much of the same game as is legal."""
        here = self.dealt(self.game.with_options(position.setup, self.choices()["options"]))
        for move in position.moves:
            if not self.game.is_legal(here.state, move):
                break
            here = here.after(self.game, move)
        return here

    def play_on(self, here, attention=1.0, patience=None):
        """To the end, or until `patience` moves in a row have shown nothing."""
        idle, choose = 0, self.player()
        while patience is None or idle < patience:
            legal = self.game.legal_moves(here.state)
            move = choose(here.state, legal) if legal else None
            if not legal or not idle or self.random.random() < attention:
                idle = -1 if self._look(here, legal, move) else idle
            if not legal:
                return
            here, idle = here.after(self.game, move), idle + 1

    def player(self):
        """Each seat has a policy that it mostly keeps to, and its own taste in kinds of move."""
        random = self.random
        policies = defaultdict(lambda: random.choice(list(self.game.policies.values())))
        loyalty = defaultdict(lambda: random.choice([0, 0.5, 0.9, 1]))
        tastes = defaultdict(lambda: random.lognormvariate(0, 2))

        def choose(state, legal):
            seat = random.choice(legal).seat
            own = [move for move in legal if move.seat == seat]
            if random.random() < loyalty[seat]:
                return policies[seat](state, own, random)
            kinds = _by_kind(own)
            (kind,) = random.choices(list(kinds), [tastes[seat, each] for each in kinds])
            return random.choice(kinds[kind])

        return choose

    def _look(self, here, legal, move):
        """Ask a little of a position, and more for as long as that finds anything."""
        random, offer = self.random, self.pool.offer
        kinds = list(_by_kind(legal).values())
        is_new = offer(here, "apply", move) if legal else offer(here, "outcome")
        if not is_new and random.random() < 0.85:
            return False
        seat = random.randrange(self.game.player_count(here.state))
        is_new |= offer(here, "view", seat) | offer(here, "outcome")
        if random.random() < 0.3:
            is_new |= offer(here, "legal")
        for _ in range(4):
            moves = [random.choice(each) for each in kinds]
            missing = self.near_misses.around(here.state, moves, 30)
            reasons = {
                (self.game.rules.objections(here.state, x), classes_of(x)): x for x in missing
            }
            moves += [x for (broken, _), x in reasons.items() if len(broken) == 1]
            if not sum(offer(here, "apply", each) for each in moves):
                break
            is_new = True
        return is_new


def _by_kind(moves):
    kinds = defaultdict(list)
    for move in moves:
        kinds[classes_of(move)].append(move)
    return kinds
