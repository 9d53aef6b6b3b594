"""Mutation testing of the games' rule modules. docs/proving/mutation.md gives the method."""

import argparse
import json
import os
import subprocess
import sys
import tomllib
from collections import Counter, defaultdict
from enum import Enum
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from mutating import judges, theorems
from mutating.forks import HarnessError, in_fork
from mutating.mutants import Members, Mutant, mutants_of
from mutating.trial import OUT_OF_TIME, Verdicts, try_mutants

ROOT = Path(__file__).resolve().parents[1]
GAMES = sorted(path.parent.name for path in ROOT.glob("rulespec/*/game.py"))
TARGETS = {"tests": 0.95, "vectors": 0.95, "theorems": 0.90}
JUDGES = tuple(TARGETS)
DECISIVE = {
    "defifoo": ("scoring", "series", "placement", "cards"),
    "forfort": ("scoring", "building"),
}
"""The scoring, placement and winning rules, where the theorems must kill every mutant."""


def rule_modules(game: str) -> list[Path]:
    package = ROOT / "rulespec" / game
    return sorted([*package.glob("rules/*.py"), *package.glob("geometry.py")])


def enumerations(game: str) -> Members:
    return {
        name: [member.name for member in value]
        for name, value in vars(import_module(f"rulespec.{game}")).items()
        if isinstance(value, type) and issubclass(value, Enum)
    }


def equivalents(game: str) -> set[str]:
    text = (ROOT / "tools/mutating/equivalent.toml").read_text(encoding="utf-8")
    return {name for group in tomllib.loads(text).get(game, ()) for name in group["mutants"]}


def run(game: str, judge: str, mutants: list[Mutant]) -> Verdicts:
    if judge == "tests":
        return try_mutants(partial(judges.by_tests, game, ROOT / "tests/games" / game), mutants)
    # A survivor costs a pass over the whole suite, so known equivalents survive untried.
    known = equivalents(game)
    others = [mutant for mutant in mutants if mutant.name not in known]
    if judge == "theorems":
        original = in_fork(partial(theorems.answers, game))
        verdicts = try_mutants(partial(theorems.by_theorems, game, original), others)
        return {each.name: verdicts.get(each.name) for each in mutants}
    with TemporaryDirectory() as scratch:
        suite = Path(scratch) / "vectors"
        command = [sys.executable, "-m", "rulespec", "vectors", str(suite), "--game", game]
        written = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        if written.returncode:
            raise HarnessError(f"the vectors could not be written: {written.stderr}")
        verdicts = try_mutants(partial(judges.by_vectors, game, suite / game), others)
    return dict.fromkeys(known) | verdicts


def must_die(game: str, judge: str, name: str) -> bool:
    return judge == "tests" or (judge == "theorems" and name.split(".")[0] in DECISIVE[game])


def rule_functions(game: str) -> dict[str, tuple[str, str]]:
    """For each rule that has a function, its file and its name."""
    rules = (rule for rule in import_module("rulespec").all_rules(game) if rule.function)
    return {r.id: (r.function.__code__.co_filename, r.function.__name__) for r in rules}


def write_guards(game: str, mutants: list[Mutant], verdicts: Verdicts) -> None:
    """For each rule, the theorems that a mutant of it makes false, with how many do."""
    found = defaultdict(Counter)
    for mutant in mutants:
        if kill := verdicts[mutant.name]:
            found[str(mutant.path), mutant.function].update(kill.theorems)
    guards = {
        rule: dict(sorted(found[place].items()))
        for rule, place in sorted(in_fork(partial(rule_functions, game)).items())
    }
    text = json.dumps(guards, indent=1) + "\n"
    (ROOT / "proofs" / game / "guards.json").write_text(text, encoding="utf-8")


def report(game: str, judge: str, mutants: list[Mutant], verdicts: Verdicts) -> bool:
    """Prints the scores and the survivors, and says whether all is well."""
    explained, well = equivalents(game), True
    for family in sorted({mutant.family for mutant in mutants}, reverse=True):
        killers = {each.name: verdicts[each.name] for each in mutants if each.family == family}
        survivors = {name for name, killer in killers.items() if killer is None}
        killed = len(killers) - len(survivors)
        print(
            f"{game}, {judge}, {family} operators: {killed} of {len(killers)} killed "
            f"({killed / len(killers):.1%}), {list(killers.values()).count(OUT_OF_TIME)} by time; "
            f"{len(survivors & explained)} of {len(survivors)} survivors are listed as equivalent"
        )
        for name in sorted(survivors - explained):
            print(f"  survived: {name}")
        well &= killed >= TARGETS[judge] * len(killers) or family != "mutmut"
        well &= not any(must_die(game, judge, name) for name in survivors - explained)
    for name in sorted(name for name in explained if verdicts.get(name)):
        print(f"  listed as equivalent, but killed by {verdicts[name].by}: {name}")
        well = False
    return well


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--judge", choices=JUDGES, help="only this judge")
    parser.add_argument("--match", default="", help="only mutants whose name holds this text")
    parser.add_argument("--verbose", action="store_true", help="say what killed each mutant")
    arguments = parser.parse_args()
    sys.path.insert(0, str(ROOT))
    os.nice(10)
    # Forks import the game hundreds of times. A mutant's own bytecode is never written.
    sys.dont_write_bytecode = False
    well, tried = True, 0
    for game in [arguments.game] if arguments.game else GAMES:
        members = in_fork(partial(enumerations, game))
        mutants = [each for path in rule_modules(game) for each in mutants_of(path, members)]
        for name in sorted(equivalents(game) - {mutant.name for mutant in mutants}):
            print(f"{game}: listed as equivalent, but no longer a mutant: {name}")
            well = False
        mutants = [mutant for mutant in mutants if arguments.match in mutant.name]
        tried += len(mutants)
        for judge in [arguments.judge] if arguments.judge else JUDGES:
            if mutants:
                print(f"{game}: trying {len(mutants)} mutants against the {judge}")
                verdicts = run(game, judge, mutants)
                for name, killer in verdicts.items():
                    if killer and arguments.verbose:
                        print(f"  killed by {killer.by} {sorted(killer.theorems) or ''}: {name}")
                if judge == "theorems" and not arguments.match:
                    write_guards(game, mutants, verdicts)
                well &= report(game, judge, mutants, verdicts)
    if not tried:
        parser.error(f"no mutant's name holds {arguments.match!r}")
    return 0 if well else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except HarnessError as error:
        print(f"mutation testing could not run: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
