"""The rules of Forfort, by family, in the subset of Python that the prover reads."""

# Rules are listed in the order they are declared, and this one's come first.
from rulespec.forfort.rules import legality  # noqa: F401
