"""What the rulebook needs of Forfort: examples, narration, pictures and words."""
