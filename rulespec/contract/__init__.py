"""What a game gives the tools, which know no game by name."""
