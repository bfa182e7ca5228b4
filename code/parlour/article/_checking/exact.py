"""What is asked of SymPy: signs, zeros, and closed forms that a numerical method must confirm."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

import mpmath
import sympy

UNDONE = (sympy.Sum, sympy.Product, sympy.Integral, sympy.Limit)


class UndecidedError(ValueError):
    """A statement was neither shown to be true nor refuted."""


def sign(gap: Any) -> int:
    """The sign of a real number: -1, 0 or 1."""
    if gap.is_Rational:
        return int(gap.p > 0) - int(gap.p < 0)
    if gap.is_number and not gap.has(*UNDONE):
        with suppress(sympy.PrecisionExhausted):  # if no digit can be trusted, as for a hidden zero
            if rounded := gap.evalf(15, strict=True):
                return 1 if rounded > 0 else -1
        if (simple := sympy.simplify(gap)).is_Rational:
            return sign(simple)
    raise UndecidedError(f"The sign of {gap} is not known.")


def is_zero(gap: Any) -> bool:
    """Whether SymPy's algebra reduces an expression to zero. The dearest method comes last."""
    return any(way(gap) == 0 for way in (sympy.cancel, sympy.gammasimp, sympy.simplify))


@cache
def zeros(edge: Any) -> list[Any]:
    """The real zeros that SymPy finds of an expression in one letter: if endless, those near 0."""
    if len(edge.free_symbols) != 1:
        return []
    found = sympy.solveset(edge, *edge.free_symbols, sympy.S.Reals)
    parts = [*found.atoms(sympy.FiniteSet), *(islice(s, 21) for s in found.atoms(sympy.ImageSet))]
    return [zero for part in parts for zero in part if zero.is_real]


def integral(whole: Any) -> Any:
    from scipy.integrate import quad

    *inner, (x, first, last) = whole.limits
    term = sympy.Integral(whole.function, *inner) if inner else whole.function

    def numerically() -> Any:
        height = sympy.lambdify(x, term, "mpmath")
        options = {"epsabs": 0, "epsrel": 1e-11, "limit": 200, "full_output": True}
        return quad(lambda t: float(height(mpmath.mpf(t))), float(first), float(last), **options)[0]

    return _confirmed(whole, numerically)


def series(whole: Any, term: Callable[[int], Any]) -> Any:
    """An endless sum or product, of which `term` gives each term."""
    _, first, last = whole.limits[-1]
    combine, neutral = (mpmath.nsum, 0) if isinstance(whole, sympy.Sum) else (mpmath.nprod, 1)

    def numerically() -> Any:
        # Extrapolation would give a value to 1 - 2 + 4 - ... too.
        way = 1 if last.is_infinite else -1
        near, far = (abs(term(way * k) - neutral) for k in (100, 1000))
        if far and far >= near:
            raise ArithmeticError("its terms do not die away")
        return combine(lambda k: term(int(k)).evalf(mpmath.mp.dps), [float(first), float(last)])

    return _confirmed(whole, numerically)


def limit(whole: Any) -> Any:
    """The limit from both sides."""
    term, x, end, _ = whole.args

    def numerically() -> Any:
        tiny = sympy.Rational(1, 10**30)
        places = [sympy.sign(end) / tiny] if end.is_infinite else [end - tiny, end + tiny]
        height = sympy.lambdify(x, term, "mpmath")
        with mpmath.workdps(300):
            heights = [height(mpmath.mpf(place.evalf(300))) for place in places]
        return heights[0] if abs(heights[0] - heights[-1]) < 1e-12 else math.nan

    return _confirmed(whole, numerically)


def _confirmed(whole: Any, numerically: Callable[[], Any]) -> Any:
    """SymPy's closed form, if a numerical method finds the same value to nine digits."""
    with suppress(ArithmeticError, NameError, NotImplementedError, TypeError, ValueError):
        closed = whole.doit()
        if closed.is_finite and not closed.has(*UNDONE, sympy.AccumBounds):
            found = float(numerically())
            if math.isclose(closed, found, rel_tol=1e-9) or (closed == 0 and abs(found) < 1e-14):
                return closed
    raise UndecidedError(f"SymPy has no closed form for {whole} that a numerical method confirms.")
