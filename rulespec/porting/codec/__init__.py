"""A game's values as JSON: reading, writing, comparing, and their schemas."""
