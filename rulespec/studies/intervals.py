"""Means with 95% confidence intervals. A sample says how often each value came up."""

from collections import Counter
from math import fsum, sqrt
from statistics import NormalDist
from typing import TypedDict

CONFIDENCE = 0.95
FEWEST_FOR_A_MEAN = 30
"""Below this many values, the normal approximation is not trusted."""

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

Sample = Counter[float]


class Estimate(TypedDict):
    mean: float
    interval: tuple[float, float] | None


def share(sample: Sample) -> Estimate:
    """For values from 0 to 1: Wilson's interval.

    It is made for values that are all 0 or 1. Those between vary less, so it errs on the wide side.
    """
    size, found = sample.total(), _mean(sample)
    pull = _Z**2 / size
    middle = (found + pull / 2) / (1 + pull)
    reach = _Z * sqrt((found * (1 - found) + pull / 4) / size) / (1 + pull)
    return _estimate(found, max(0, middle - reach), min(1, middle + reach))


def change_of_share(sample: Sample) -> Estimate:
    """For paired differences from -1 to 1: Bonett and Price's interval.

    It is the normal one with a pair added each way, so it has width even if no pair differed.
    """
    padded = sample + Counter({-1: 1, 1: 1})
    middle, reach = _mean(padded), _Z * sqrt(_variance(padded) / padded.total())
    return _estimate(_mean(sample), max(-1, middle - reach), min(1, middle + reach))


def mean(sample: Sample) -> Estimate:
    """For any numbers, or their paired differences: the normal interval."""
    size, found = sample.total(), _mean(sample)
    if size < FEWEST_FOR_A_MEAN:
        return {"mean": _rounded(found), "interval": None}
    reach = _Z * sqrt(_variance(sample) / (size - 1))
    return _estimate(found, found - reach, found + reach)


def _mean(sample: Sample) -> float:
    return fsum(value * times for value, times in sample.items()) / sample.total()


def _variance(sample: Sample) -> float:
    middle = _mean(sample)
    return fsum((value - middle) ** 2 * times for value, times in sample.items()) / sample.total()


def _estimate(found: float, low: float, high: float) -> Estimate:
    return {"mean": _rounded(found), "interval": (_rounded(low), _rounded(high))}


def _rounded(number: float) -> float:
    return round(number, 6) + 0.0  # Adding zero drops the sign of -0.0.
