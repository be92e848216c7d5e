"""95% confidence intervals."""

import bisect
import itertools
import math
import statistics
from collections.abc import Sequence

CONFIDENCE = 0.95
_Z = statistics.NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

Interval = tuple[float, float]


def wilson(successes: int, trials: int) -> Interval:
    """For a rate. Unlike the normal approximation it holds near 0 and 1, and with few trials."""
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z / (trials + _Z**2) * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0, middle - half), min(1, middle + half)


def student(scores: Sequence[float], most: float) -> Interval:
    """For the mean of two or more scores from 0 to `most`."""
    mean = statistics.fmean(scores)
    half = _critical_t(len(scores) - 1) * statistics.stdev(scores) / math.sqrt(len(scores))
    return max(0, mean - half), min(most, mean + half)


def _critical_t(freedom: int, slices: int = 20_000) -> float:
    """With t = sqrt(freedom) * tan(angle), the angle's density is proportional to a power of its cosine."""
    angles = [(n + 0.5) * math.pi / 2 / slices for n in range(slices)]
    masses = list(itertools.accumulate(math.cos(angle) ** (freedom - 1) for angle in angles))
    return math.sqrt(freedom) * math.tan(angles[bisect.bisect(masses, CONFIDENCE * masses[-1])])
