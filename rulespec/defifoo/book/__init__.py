"""What the rulebook needs of Défifoo Orange: examples, narration, pictures and words."""
