"""The parts of tools/mutation.py. Nothing here imports rulespec until it is inside a fork."""
