"""What a game's rulebook is written with: examples, narration, pictures and tables."""
