"""Runs a subset of Python on terms for z3. It knows nothing of games.

Branches are merged, not forked: one run of a function gives its value on every input.

Modules here defer their annotations, which a nested function would evaluate at each call.
"""
