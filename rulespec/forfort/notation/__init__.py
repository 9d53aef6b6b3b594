"""Moves, set-ups and boards as text."""
