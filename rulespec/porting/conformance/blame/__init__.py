"""Finding the rule that a port most likely got wrong."""
