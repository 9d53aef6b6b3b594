"""Arguments that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from rulespec import games
from rulespec.core.errors import InvalidInput

EditionFile = Annotated[
    Path | None,
    typer.Option(
        "--edition",
        metavar="FILE",
        help="A Forfort edition file. Without one Forfort uses the stand-in (invented data).",
    ),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files that already exist.")]


def load_edition(path: Path | None) -> Any:
    return None if path is None else games.load_edition(path)


_HouseRulesFile = Annotated[
    list[str] | None,
    typer.Option("--house-rules", metavar="FILE", help="A Python file of house rules to use."),
]


def takes_house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the option `--house-rules`, and run it with that file's variant in force."""

    @wraps(command)
    def run(*, house_rules: list[str] | None = None, **arguments: Any) -> None:
        if not house_rules:
            return command(**arguments)
        from rulespec.house_rules.loading import load_house_rules, playing

        file, *more = house_rules
        if more:
            raise InvalidInput("--house-rules takes one file, which may import rules from others")
        variant = load_house_rules(file)
        with games.in_force(variant), playing(variant):
            return command(**arguments)

    own = inspect.signature(command).parameters.values()
    added = inspect.Parameter(
        "house_rules", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_HouseRulesFile
    )
    vars(run)["__signature__"] = inspect.Signature([*own, added])
    run.__annotations__ = {**command.__annotations__, "house_rules": _HouseRulesFile}
    return run


def house_rules_key() -> dict[str, str]:
    """What a command adds to each JSON object that it prints: nothing, in the standard game."""
    variant = games.variant_in_force()
    return {"house_rules": str(variant.house_rules)} if variant else {}
