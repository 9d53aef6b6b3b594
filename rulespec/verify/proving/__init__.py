"""From a claim to questions for the solver, and their answers."""
