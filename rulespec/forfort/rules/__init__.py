"""The rules of Forfort, by family, in the subset of Python that the prover reads."""
