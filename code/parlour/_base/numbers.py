"""The one reader of numbers."""

import math
import numbers
import re
import sys
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, cast

import numpy as np
from flint import fmpq, fmpz

from parlour._base import limits
from parlour._base.exact import Rational, count_digits, digits_in, fraction
from parlour._base.limits import Limit
from parlour._base.text import describe

_MINUS_SIGNS = str.maketrans("\u2212\u2013\u2044", "--/")
_RATIO = re.compile(r"([+-]?)([0-9]+)\s*/\s*([0-9]+)")
_DECIMAL = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([+-]?[0-9]+))?")

# A fraction is simple if its numerator times its denominator is at most this. Fewer than one
# random float in a million lies near such a fraction.
_SIMPLE = 10**9

Ratio = tuple[int, int]  # in lowest terms, and far cheaper to make than a Fraction


def read_number(value: object, where: str, digits: Limit = limits.DIGITS) -> Rational:
    """The exact value of anything that stands for a rational. Errors start with `where`."""
    number = _convert(value, where, digits)
    numerator, denominator = number.as_integer_ratio()
    size = max(abs(numerator), denominator)
    if size.bit_length() > 3 * digits.most:
        digits.check(count_digits(size), where)
    return numerator if denominator == 1 else number


def is_number(value: object) -> bool:
    """Whether `read_number` would take this."""
    try:
        read_number(value, "")
    except (TypeError, ValueError):
        return False
    return True


def is_missing(value: object) -> bool:
    """Whether this is one of the things that stand for an empty cell."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    if isinstance(value, str):
        return not value.strip()
    return value is None or value is getattr(sys.modules.get("pandas"), "NA", None)


def are_small_integers(values: Sequence[Any]) -> bool:
    """Whether these are plain ints, which need no reading and so cost a twentieth as much."""
    return set(map(type, values)) == {int} and bool(max(map(abs, values)) < 2**64)


def read_count(value: object, where: str, least: int = 0) -> int:
    """A whole number from `least` up."""
    number = read_number(value, where)
    if not isinstance(number, int):
        raise ValueError(f"{where}: expected a whole number, got {describe(number)}")
    if number < least:
        raise ValueError(f"{where}: must be at least {least}, got {describe(number)}")
    return number


def _convert(value: object, where: str, digits: Limit) -> Rational:
    if type(value) is int:
        return value
    # A Fraction keeps NumPy's integers if it is made from them, and those overflow.
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value
    if isinstance(value, float) and math.isfinite(value):
        return Fraction(*_float_ratio(float(value)))
    if is_missing(value):
        raise ValueError(f"{where}: expected a number, got the empty value {describe(value)}")
    if isinstance(value, bool | np.bool_):
        raise TypeError(f"{where}: expected a number, got the truth value {value}; use 0 or 1")
    if isinstance(value, numbers.Rational | fmpz | fmpq):
        return fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | float | Decimal | np.floating):
        return _parse(str(value), where, digits)
    if getattr(value, "is_Float", False) is True:  # SymPy's, which prints only 15 digits of a float
        double = float(cast(float, value))
        return _convert(double if double and value == double else str(value), where, digits)
    if getattr(value, "is_number", False) is True:
        raise ValueError(f"{where}: {describe(value)} is not a finite rational number")
    raise TypeError(f"{where}: expected a number, got {type(value).__name__} {describe(value)}")


def _float_ratio(value: float) -> Ratio:
    """The simple fraction that a float was computed from, or else its shortest decimal."""
    if 0.5 / _SIMPLE < abs(value) < 2 * _SIMPLE:
        q = _likely_denominator(abs(value))
        p = round(value * q)
        if abs(p * q) <= _SIMPLE and (ulps := abs(p / q - value) / math.ulp(value)) <= 4:
            may_be_typed = float(f"{value:.15g}") == value
            if ulps <= 1 or not may_be_typed:
                return Fraction(p, q).as_integer_ratio()
    return Decimal(repr(value)).as_integer_ratio()


def _likely_denominator(size: float) -> int:
    """The q of the simple fraction p / q that is next to `size`, if there is one.

    Euclid's algorithm on p / q and 1 ends at 1 / q, after which only rounding error remains.
    """
    negligible = math.sqrt(size / _SIMPLE) / 2  # half of the least 1 / q
    divisor, remainder = 1.0, size
    while abs(remainder) > negligible:
        divisor, remainder = remainder, math.remainder(divisor, remainder)
    # The divisor has enough correct digits to give only the smaller of p and q.
    return round(1 / abs(divisor)) if size > 1 else round(round(size / abs(divisor)) / size)


def _parse(given: str, where: str, digits: Limit) -> Rational:
    text = given.strip().translate(_MINUS_SIGNS)
    digits.check(len(text) // 2 - 2, where, partial=True)
    if ratio := _RATIO.fullmatch(text):
        sign, top, bottom = ratio[1], fmpz(ratio[2]), fmpz(ratio[3])
        if not bottom:
            raise ValueError(f"{where}: {describe(given)} divides by zero")
    elif decimal := _DECIMAL.fullmatch(text):
        sign, whole, tail, exponent = decimal.groups("")
        top = fmpz(whole + tail)
        shift = int(fmpz(exponent.lstrip("+") or "0")) - len(tail) if top else 0
        digits.check(abs(shift) - len(text), where, partial=True)
        top, bottom = top * fmpz(10) ** max(shift, 0), fmpz(10) ** max(-shift, 0)
    elif "," in text:
        raise ValueError(
            f"{where}: the comma in {describe(given)} is ambiguous; "
            "write decimals with a point, and thousands with no separator"
        )
    elif re.fullmatch(r"[+-]?(s?nan|inf|infinity|∞)", text.lower()):
        raise ValueError(f"{where}: {text} is not a finite number")
    else:
        raise ValueError(
            f"{where}: cannot read {describe(given)} as a number; "
            "write an integer, a decimal, or a fraction such as 2/3"
        )
    return fraction(-top if sign == "-" else top, bottom)


class NumberReader:
    """Reads the numbers of one argument, and stops before their digits fill the memory."""

    def __init__(self, argument: str, digits: Limit = limits.DIGITS) -> None:
        self._argument, self._digits, self._bits = argument, digits, 0

    def __call__(self, value: object, where: str) -> Rational:
        number = read_number(value, where, self._digits)
        numerator, denominator = number.as_integer_ratio()
        self._bits += max(numerator.bit_length(), denominator.bit_length())
        limits.TOTAL_DIGITS.check(digits_in(self._bits), self._argument, partial=True)
        return number

    def ratio(self, value: object, where: str) -> Ratio:
        """The same number as a ratio. A float is too short to count towards the limit."""
        if type(value) is float and math.isfinite(value):
            return _float_ratio(value)
        return self(value, where).as_integer_ratio()


def over_common_denominator(values: Sequence[Rational], where: str) -> tuple[list[int], int]:
    """Integer numerators of the values, and the least denominator that they can share."""
    if are_small_integers(values):
        return list(cast(Sequence[int], values)), 1
    return scale_ratios([(value.numerator, value.denominator) for value in values], where)


def scale_ratios(ratios: Sequence[Ratio], where: str) -> tuple[list[int], int]:
    """The numerators of the ratios over their least common denominator, and that denominator."""
    denominators = {denominator for _, denominator in ratios}
    common = fmpz(1)
    for denominator in denominators:
        common = common.lcm(denominator)
        digits = digits_in(common.bit_length())
        limits.LONG_DIGITS.check(digits, where, partial=True)
        limits.TOTAL_DIGITS.check(digits * len(ratios), where, partial=True)
    factors = {denominator: int(common // denominator) for denominator in denominators}
    return [numerator * factors[denominator] for numerator, denominator in ratios], int(common)
