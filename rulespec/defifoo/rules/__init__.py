"""The rules of Défifoo Orange, by family, in the subset of Python that the prover reads."""
