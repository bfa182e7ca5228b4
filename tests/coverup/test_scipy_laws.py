"""SciPy's laws, against exact decks, closed forms and sums that use none of the same code."""

import math
import warnings
from dataclasses import replace
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest
import scipy.stats as ss

from parlour import LimitError, coverup
from parlour._base import limits

NORMAL = (math.sqrt(2) - 1) / math.sqrt(math.pi)
EXPONENTIAL = 1 / 2 + 2 / math.e

newer = pytest.mark.skipif(not hasattr(ss, "Mixture"), reason="came with SciPy 1.15")


def own(kind, support=(), **methods):
    """A subclass of one's own, with these functions for its methods."""

    def method(function):
        return lambda self, x: function(x)

    members = {name: method(function) for name, function in methods.items()}
    return type("Own", (kind,), members)(**dict(zip("ab", support, strict=False)))


def atoms(chances, support=()):
    return own(
        ss.rv_discrete, support, _pmf=lambda k: sum(p * (k == x) for x, p in chances.items())
    )


def poisson_with_jackpot(chance, prize, end):
    return own(
        ss.rv_discrete,
        (0, end),
        _pmf=lambda k: (1 - chance) * ss.poisson.pmf(k, 2) + chance * (k == prize),
    )


def normal_with_jackpot(chance, prize):
    parts = [ss.Normal(mu=2, sigma=1), ss.Normal(mu=prize, sigma=abs(prize) / 100)]
    return ss.Mixture(parts, weights=[1 - chance, chance])


def pareto_value(a):
    mean = a / (a - 1)
    return 2 * a / (2 * a - 1) + 2 * mean ** (1 - a) / (a - 1)


def histogram_value(counts, edges):
    """E min + E|X - mean| in Fractions, bin by bin."""
    bins = [
        (F(int(count), int(sum(counts))), F(a), F(b))
        for count, (a, b) in zip(counts, pairwise(edges), strict=True)
    ]
    mean, above, value = sum(p * (a + b) / 2 for p, a, b in bins), 1, 0
    for p, a, b in bins:
        above -= p
        value += p * above * (a + b) + p * p * (2 * a + b) / 3
        value += p * ((b - mean) * abs(b - mean) - (a - mean) * abs(a - mean)) / (2 * (b - a))
    return float(value)


@pytest.mark.parametrize(
    ("law", "deck"),
    [
        (ss.rv_discrete(values=([1, 2, 10], [0.25, 0.5, 0.25])), [1, 2, 2, 10]),
        (ss.rv_discrete(values=([1, 2, 10], [0.25, 0.5, 0.25]))(loc=0.5), [1.5, 2.5, 2.5, 10.5]),
        (
            ss.rv_discrete(values=(np.int16([-20000, 0, 20000]), [0.25, 0.5, 0.25])),
            [-20000, 0, 0, 20000],
        ),
        (ss.rv_discrete(values=(range(1000001, 1000004), [0.333333] * 3)), range(1000001, 1000004)),
        (atoms(dict.fromkeys([0, 100, 200], 1 / 3)), [0, 100, 200]),
        (atoms(dict.fromkeys([0, 100, 200], 0.333333), (0, 200)), [0, 100, 200]),
        (atoms({0: 0.99999, 50_000: 0.00001}), {0: 99_999, 50_000: 1}),
        (ss.randint(1, 7, loc=0.1), [1.1, 2.1, 3.1, 4.1, 5.1, 6.1]),
        (ss.poisson(3, 0.1), {k + F(1, 10): F(3**k, math.factorial(k)) for k in range(40)}),
        (ss.poisson(0), [0]),
    ],
)
def test_a_discrete_law_is_worth_its_deck(law, deck):
    assert coverup.value(law) == pytest.approx(float(coverup.value(deck)), rel=1e-11)


@pytest.mark.parametrize(
    ("law", "expected"),
    [
        (ss.pareto(1.01), pareto_value(1.01)),
        (ss.pareto(1.5), pareto_value(1.5)),
        (ss.expon(3, scale=2), 3 + 2 * EXPONENTIAL),
        (ss.truncexpon(1e200), EXPONENTIAL),
        (ss.beta(0.5, 0.5), 1 / 2 - 2 / math.pi**2 + 1 / math.pi),
        (ss.vonmises(1e-9, loc=7), 7 + math.tau / 12),
        (own(ss.rv_continuous, (0, 1), _pdf=lambda x: 2 * x), 296 / 405),
        (own(ss.rv_continuous, (0,), _cdf=lambda x: 1 - np.exp(-x)), EXPONENTIAL),
        # P(X > k) = 2 / ((k + 1)(k + 2)): E min is the sum of its squares, and E|X - 2| = 4/3.
        (ss.yulesimon(2), 4 * math.pi**2 / 3 - 12 + 4 / 3),
    ],
)
def test_long_tails_poles_and_laws_of_ones_own(law, expected):
    assert coverup.value(law) == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("bins", [20, 50, 1000])
@pytest.mark.parametrize("source", ["standard_normal", "standard_cauchy"])
def test_a_histogram_of_data(source, bins):
    histogram = np.histogram(getattr(np.random.default_rng(0), source)(1000), bins)
    found = coverup.value(ss.rv_histogram(histogram, density=False))
    assert found == pytest.approx(histogram_value(*histogram), rel=1e-8)


@pytest.mark.parametrize(("mean", "scale"), [(0, 1e-30), (0, 1e30), (1e9, 1e-3)])
def test_any_origin_and_unit(mean, scale):
    edge = coverup.value(ss.norm(mean, scale)) - mean
    assert edge / scale == pytest.approx(NORMAL, rel=1e-3)


@newer
def test_the_newer_distributions_of_scipy():
    normal, blocks = ss.Normal(), [ss.Uniform(a=0, b=1), ss.Uniform(a=10, b=11)]
    assert coverup.value(ss.truncate(normal, lb=0, ub=2)) == pytest.approx(0.857752, abs=1e-6)
    for law, expected in [
        (ss.Normal(mu=1, sigma=2), 1 + 2 * NORMAL),
        (ss.Normal(mu=1e20, sigma=1), 1e20),
        (ss.Mixture(blocks), 95 / 12),
        (abs(normal), coverup.value(ss.halfnorm)),
        (ss.exp(normal), coverup.value(ss.lognorm(1))),
        (ss.order_statistic(blocks[0], r=2, n=2), 296 / 405),
        (ss.make_distribution(ss.binom)(n=2, p=0.5), float(coverup.value([0, 1, 1, 2]))),
    ]:
        assert coverup.value(law) == pytest.approx(expected, rel=1e-8)


@newer
def test_a_rare_and_distant_prize_is_not_missed():
    law = ss.Mixture([ss.Normal(), ss.Normal(mu=1e9, sigma=1)], weights=[1 - 1e-7, 1e-7])
    # The mean is 100, so the chooser takes the prize if it is dealt, and else the lower card.
    assert coverup.value(law) == pytest.approx(200 - 1 / math.sqrt(math.pi), rel=1e-6)


def test_a_jackpot_at_the_end_of_the_support():
    law = poisson_with_jackpot(9e-10, 10**7, end=10**7)
    assert coverup.value(law) == pytest.approx(2.323357, abs=1e-6)


@newer
def test_a_jackpot_with_a_chance_of_one_in_a_trillion():
    # The mean is 3, so the value is E min(X, Y) + E|X - 3| for N(2, 1), and 1 for the jackpot.
    distance = 2 * ss.norm.pdf(1) + 2 * ss.norm.cdf(1) - 1
    expected = 2 - 1 / math.sqrt(math.pi) + distance + 1
    assert coverup.value(normal_with_jackpot(1e-12, 1e12)) == pytest.approx(expected, rel=1e-7)


@newer
@pytest.mark.parametrize(("chance", "prize"), [(1e-20, 1e20), (1e-14, -1e14)])
def test_a_jackpot_that_shows_only_in_the_mean_is_refused(chance, prize):
    with pytest.raises(ValueError, match="mean by SciPy's formula"):
        coverup.value(normal_with_jackpot(chance, prize))


def test_a_continuous_jackpot_needs_a_density_to_confirm_it():
    chance, far = 1e-11, 1e10

    def cdf(x):
        return 1 - (1 - chance) * np.exp(-x) - chance * np.exp(-x / far)

    def pdf(x):
        return (1 - chance) * np.exp(-x) + chance * np.exp(-x / far) / far

    # The jackpot adds 0.1 to the mean of an exponential law, and as much to E|X - mean|.
    expected = 1 / 2 + (0.1 + 2 * math.exp(-1.1)) + 0.1
    found = coverup.value(own(ss.rv_continuous, (0,), _cdf=cdf, _pdf=pdf))
    assert found == pytest.approx(expected, rel=1e-6)
    with pytest.raises(ValueError, match="not confirmed by its quantiles"):
        coverup.value(own(ss.rv_continuous, (0,), _cdf=cdf))


def test_wide_discrete_laws():
    n = 9 * 10**6 - 1  # E min = (n + 1)(2n + 1) / 6n, and E|X - mean| = (n^2 - 1) / 4n for odd n
    expected = (n + 1) * (2 * n + 1) / (6 * n) + (n * n - 1) / (4 * n)
    assert coverup.value(ss.randint(1, n + 1)) == pytest.approx(expected, rel=1e-9)
    # So large a Poisson law is all but normal, with a standard deviation of 10^4.
    assert coverup.value(ss.poisson(1e8)) - 1e8 == pytest.approx(1e4 * NORMAL, rel=1e-6)


def test_warnings_are_not_silenced_even_during_the_call():
    def pmf(k):
        warnings.warn("from the user's own law", stacklevel=1)
        return np.ones_like(k)

    with pytest.warns(UserWarning, match="own law"):
        coverup.value(own(ss.rv_discrete, (0, 0), _pmf=pmf))


def test_a_wrong_formula_for_the_mean_does_no_harm_where_nothing_can_hide():
    law = own(ss.rv_continuous, (0, 1), _pdf=np.ones_like, _cdf=lambda x: x, _munp=lambda n: 0.9)
    assert law.mean() == 0.9
    assert coverup.value(law) == pytest.approx(7 / 12, rel=1e-12)


@pytest.mark.parametrize(
    ("law", "error", "message"),
    [
        (ss.cauchy(), ValueError, "no finite mean"),
        (ss.zipf(2), ValueError, "no finite mean"),
        (ss.invweibull(0.4), ValueError, "no finite mean"),
        (ss.norm(0, -1), ValueError, "invalid"),
        (ss.norm([0, 1]), ValueError, "one distribution"),
        (ss.gamma, TypeError, r"gamma\(a\)"),
        (ss.randint(0, 10**9), LimitError, "within 300,000 terms of a discrete law"),
        (poisson_with_jackpot(9e-10, 10**7, end=10**7), ValueError, "add up to 0.9999999991"),
        (poisson_with_jackpot(1e-12, 10**12, end=np.inf), ValueError, "from the median"),
        (
            own(ss.rv_continuous, (0,), _pdf=ss.expon.pdf, _cdf=ss.expon.cdf, _munp=lambda n: 1.01),
            ValueError,
            "mean by SciPy's formula",
        ),
        (atoms({0: 0.5, 100: 0.25}, (0, 200)), ValueError, "add up to 0.75"),
        (own(ss.rv_continuous, (0, 1), _pdf=lambda x: 1.99999 * x), ValueError, "add up to 1"),
        (own(ss.rv_continuous, (0, 1), _pdf=lambda x: 3 * x), ValueError, "add up to 1"),
        (own(ss.rv_continuous, _pdf=lambda x: np.exp(-x * x)), ValueError, "add up to 1"),
        (own(ss.rv_continuous, _pdf=lambda x: np.exp(-x * x) / 2), ValueError, "add up to 1"),
        (
            own(ss.rv_continuous, (0, 1), _pdf=np.ones_like, _cdf=np.square),
            ValueError,
            "not confirmed by its density",
        ),
        (
            own(
                ss.rv_continuous, (1,), _pdf=lambda x: 2 / x**3, _cdf=lambda x: 1 - (x < 500) / x**2
            ),
            ValueError,
            "not confirmed",
        ),
    ],
)
def test_refusals(law, error, message, monkeypatch):
    monkeypatch.setattr(limits, "LAW_TERMS", replace(limits.LAW_TERMS, most=300_000))  # for speed
    with pytest.raises(error, match=f"^law: .*{message}"):
        coverup.value(law)
