"""One run against a port: the vectors, then random games, then the blame."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import Factory, define

from rulespec.contract.house_rules import HouseRules
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.conformance.blame.grouping import Group, blame
from rulespec.porting.conformance.choosing import Patterns
from rulespec.porting.conformance.client import Client, Failure, Verdict
from rulespec.porting.conformance.random_play import RandomPlay, shrink
from rulespec.porting.protocol.messages import Question
from rulespec.porting.vectors.vector import Vector

Track = Callable[[Sequence[Any], str], Iterable[Any]]
"""Goes through items under a label, perhaps with a progress bar."""


@define
class ConformanceRun:
    """All that a run has found so far. It can be reported on even after a fault."""

    port: str = "the port"
    house_rules: HouseRules | None = None
    passed: list[Verdict] = Factory(list)
    failed: list[Failure] = Factory(list)
    known: list[Verdict] = Factory(list)
    fixed: list[Verdict] = Factory(list)
    """Those among `passed` that are listed as known failures."""
    skipped: list[tuple[Vector, str]] = Factory(list)
    groups: list[Group] = Factory(list)
    seed: int = 0
    games: int = 0
    questions: int = 0
    discovery: Verdict | None = None
    """The first disagreement of the random games, shrunk."""
    saved: str | None = None
    unsaved: str | None = None
    fault: str | None = None
    fault_on: Question | None = None

    @property
    def ok(self) -> bool:
        return bool(self.passed) and not (self.failed or self.discovery or self.fault)

    def examine(self, client: Client, vectors: list[Vector], known: Patterns, track: Track) -> None:
        self.port = client.abilities.name
        for vector in track(vectors, "Vectors"):
            if lack := client.abilities.lack(vector.question):
                self.skipped.append((vector, lack))
                continue
            verdict = client.examine(vector)
            if verdict.wrong is None:
                self.passed.append(verdict)
                self.fixed += [verdict] if vector.id in known.exact else []
            elif vector.id in known:
                self.known.append(verdict)
            else:
                self.failed.append(Failure(verdict, verdict))
                self.failed[-1] = Failure(verdict, client.cause(verdict))

    def play(self, client: Client, codecs: list[Codec], games: int, track: Track) -> None:
        for codec in codecs:
            play = RandomPlay(codec, client.abilities.games[codec.game.name], self.seed)
            for _ in track(range(games), f"Random games of {codec.game.title}"):
                asked = [each for each in play.questions() if not client.abilities.lack(each)]
                self.games += bool(asked)
                for question in asked:
                    self.questions += 1
                    if verdict := client.failure(question):
                        self.discovery = verdict
                        small = shrink(client, verdict)
                        vector = Vector(small.question, (f"random play, seed {self.seed}",))
                        self.discovery = Verdict(vector, small.found, small.wrong)
                        return

    def conclude(self) -> None:
        found = [Failure(self.discovery, self.discovery)] if self.discovery else []
        self.groups = blame(self.failed + found, self.passed)
