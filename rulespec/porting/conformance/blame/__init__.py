"""Finding the rule that a port most likely got wrong, by spectrum-based fault localisation.

`evidence` says what one step shows about each rule, `ranking` scores the rules from the steps that
failed and those that passed, and `grouping` makes one bug read as one bug.
"""
