"""What every game is built from. Nothing here imports a game."""
