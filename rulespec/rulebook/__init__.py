"""The rulebook: worked examples, explanations, the look-up and the site."""
