"""Many seeded games, and what they show: who wins, and whether a ruling matters."""
