"""Finding and settling one claim from Python."""

from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import as_int
from rulespec.core.words import read_word
from rulespec.games import game_in
from rulespec.records import Record
from rulespec.verify.claims.declaring import Theorem
from rulespec.verify.claims.discovery import about, catalogue
from rulespec.verify.proving.cache import FOLDER, Cache
from rulespec.verify.proving.support import with_support
from rulespec.verify.results import Result
from rulespec.verify.runner import ProofRun
from rulespec.verify.settings import Settings

# A test file with many claims proves the game's invariant once.
_remembered = Cache()
_proved: WeakValueDictionary[tuple[str, int], Theorem] = WeakValueDictionary()
# The interpreter's tables belong to the whole process.
_one_at_a_time = RLock()


def find_theorem(name: str) -> Theorem:
    """A game's own theorem, contract or lemma, to pass in `given` or `using`."""
    return read_word(name, with_support(catalogue(game_in(name))), "a theorem")


def prove(
    claim: Theorem | str,
    *,
    game: AnyGame | None = None,
    edition: Any = None,
    effort: int = Settings().effort,
    search: int = Settings().search,
    players: int | None = None,
    options: Any = None,
    witness: Record | None = None,
    cache: bool = False,
) -> Result:
    """Settle one claim, or one theorem of the catalogue by name, and all that it assumes.

    `effort` limits z3 on each question, and `search` the moves tried in looking for a game.
    `players` and `options` limit that search, and never a proof. A `witness` is a game of your
    own that answers the question or breaks the claim.
    With a variant as `game`, the claim is settled under its house rules.
    With `cache`, proofs are kept in `.rulespec_cache/`, and not only until Python exits.
    """
    with _one_at_a_time:
        claim = find_theorem(claim) if isinstance(claim, str) else claim
        if not isinstance(claim, Theorem) or claim.is_support:
            raise InvalidInput("prove() takes a function under @invariant, @theorem or @question")
        (claim,) = about(game, (claim,))
        settings = Settings(edition=edition, effort=as_int(effort), search=as_int(search))
        settings = settings.searching((claim,), as_int(players), options, witness)
        earlier = [each for each in _proved.values() if each.name != claim.name]
        run = ProofRun((claim,), settings, Cache(FOLDER) if cache else _remembered, earlier)
        if not cache:
            run.afresh(claim.name)
        for result in run.results_as_they_come():
            if result.name in run.refusals:
                raise InvalidInput(f"{result.name}: {run.refusals[result.name]}")
            if result.status == "proved":
                _proved[result.name, id(claim.of)] = run.theorems[result.name]
        return run.results[claim.name]
