"""Listing legal moves: every value of the move type that `objections` accepts.

docs/reference/speed.md says how this is made fast, and what it assumes.
"""
