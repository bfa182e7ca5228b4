"""Square systems with very long entries, solved modulo many primes.

FLINT would take one long call, which Ctrl-C cannot stop. By Cramer's rule, the determinant times
the solution is whole, so it can be put together by the Chinese remainder theorem. If the solution
is much shorter in its lowest terms, fewer primes will do.
"""

import math
from itertools import count, islice

from flint import fmpz, fmpz_mat, nmod_mat

from parlour._base.progress import Advance

PRIME = 2**61 - 1

_Residues = tuple[list[fmpz], fmpz]  # some numbers, and the modulus to which they are known


def solve_both(block: fmpz_mat, bits: int, advance: Advance) -> tuple[list[fmpz], list[fmpz]]:
    """Positive multiples of the x with x B = 1 and of the y with B y = 1.

    B must be invertible, and have entries of at most `bits` bits.
    """
    size, entries = block.nrows(), block.entries()
    growth = bits + size.bit_length() + 2  # the bits that a product with B can add, and a sign
    primes = (fmpz(p) for p in count(PRIME, -2) if fmpz(p).is_prime())
    parts: list[_Residues] = []
    for share in (64, 16, 4, 1):  # by Hadamard's bound, the whole is enough for any determinant
        while 60 * len(parts) * share <= (size + 1) * growth:
            # Most of the time goes in reducing the entries, so several primes share the first step.
            product = math.prod(batch := list(islice(primes, 32)))
            shorter = fmpz_mat(size, size, [entry % product for entry in entries])
            parts += filter(None, (_cramer(nmod_mat(shorter, int(prime))) for prime in batch))
            advance(0)
        residues, modulus = _combine(parts)
        scale = _to_lowest_terms(residues, modulus) if share > 1 else 1
        paid, *both = ((scale * x + modulus // 2) % modulus - modulus // 2 for x in residues)
        if max(map(abs, [paid, *both])) < modulus >> growth:
            break  # between numbers so short, a congruence is an equation
    both = both if paid > 0 else [-x for x in both]
    return both[:size], both[size:]


def _to_lowest_terms(residues: list[fmpz], modulus: fmpz) -> fmpz:
    """A factor that makes all the residues short, if they are in the ratios of short numbers."""
    inverse, denominator = pow(residues[0], -1, modulus), fmpz(1)
    for residue in residues:
        if denominator**2 > modulus:
            break  # they are not
        ratio = residue * inverse * denominator % modulus
        if min(ratio, modulus - ratio) ** 2 > modulus:
            # This lattice's shortest vector is the simplest fraction with that residue.
            denominator *= fmpz_mat([[modulus, 0], [ratio, 1]]).lll()[0, 1]
    return inverse * denominator % modulus


def _cramer(block: nmod_mat) -> _Residues | None:
    """The determinant, and then x and y times it, unless the prime divides it."""
    if not (determinant := block.det()):
        return None
    right = nmod_mat([[determinant]] * block.nrows(), block.modulus())
    both = [*block.transpose().solve(right).entries(), *block.solve(right).entries()]
    return [fmpz(int(x)) for x in (determinant, *both)], fmpz(block.modulus())


def _combine(parts: list[_Residues]) -> _Residues:
    if len(parts) == 1:
        return parts[0]
    (first, m), (second, n) = _combine(parts[::2]), _combine(parts[1::2])
    inverse = pow(m, -1, n)
    return [a + m * ((b - a) * inverse % n) for a, b in zip(first, second, strict=True)], m * n
