"""Checking the logs that a port writes against the rules and the theorems."""
