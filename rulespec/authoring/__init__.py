"""Writing a game of your own."""
