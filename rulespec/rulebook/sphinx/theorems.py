"""Theorems on their pages."""

from rulespec.rulebook.sphinx.directive import Directive


class Theorems(Directive):
    pass


class TheoremIndex(Directive):
    pass
