"""What a simulation shows: a mean with its interval, or a test of fit."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from parlour.article import expect
from parlour.article.typeset import LEVEL, Estimate


def margin(standard_error: Any, degrees_of_freedom: int) -> Any:
    """The half-width of Student's interval at `LEVEL`."""
    return scipy.stats.t.ppf(float(1 + LEVEL) / 2, degrees_of_freedom) * standard_error


def estimate(results: NDArray[Any], exact: Fraction, seed: int) -> Estimate:
    """The mean of the results. The running check fails if its interval misses the exact mean."""
    width = float(margin(results.std(ddof=1) / len(results) ** 0.5, len(results) - 1))
    found = Estimate(exact, float(results.mean()), width, len(results), seed)
    expect(abs(found.mean - exact) <= width, at=f"seed {seed}")
    return found


def fit(scores: NDArray[np.int64], law: Mapping[int, Fraction]) -> float:
    """The p-value of the chi-square test of scores against a law, with rare scores pooled."""
    seen = Counter(scores.tolist())
    if not seen.keys() <= law.keys():
        return 0.0
    bins = [np.zeros(2)]
    for score, chance in law.items():
        if bins[-1][1] >= 10:
            bins.append(np.zeros(2))
        bins[-1] += seen[score], float(chance) * len(scores)
    if bins[-1][1] < 10:
        last = bins.pop()
        bins[-1] += last
    return float(scipy.stats.chisquare(*np.transpose(bins)).pvalue)
