"""Running claims in CPython: on sampled games, on kept ones and on sampled arguments."""
