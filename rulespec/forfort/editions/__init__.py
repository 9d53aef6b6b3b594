"""Editions: the cards, arrows and powers board of a box, as a file that its owner fills in."""
