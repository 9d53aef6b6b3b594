"""Declaring claims, finding them, and refusing those that cannot be settled as written."""
