"""The rules of Défifoo Orange, by family, in the subset of Python that the prover reads."""

# Rules are listed in the order they are declared, so this fixes it, whatever is imported first.
from rulespec.defifoo.rules import legality, rounds, scoring, secrets, series, setup  # noqa: F401
