"""Square systems with very long entries, solved modulo many primes.

FLINT would take one long call, which Ctrl-C cannot stop. By Cramer's rule, the determinant times
the solution is whole, so it can be put together by the Chinese remainder theorem.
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
    longest = size * (bits + size.bit_length())  # the bits of any determinant, by Hadamard's bound
    primes = (fmpz(p) for p in count(PRIME, -2) if fmpz(p).is_prime())
    parts: list[_Residues] = []
    while 60 * len(parts) <= longest:
        # Most of the time goes in reducing the entries, so several primes share the first step.
        product = math.prod(batch := list(islice(primes, 32)))
        shorter = fmpz_mat(size, size, [entry % product for entry in entries])
        parts += filter(None, (_cramer(nmod_mat(shorter, int(prime))) for prime in batch))
        advance(0)
    residues, modulus = _combine(parts)
    determinant, *both = (x - modulus if 2 * x > modulus else x for x in residues)
    both = both if determinant > 0 else [-x for x in both]
    return both[:size], both[size:]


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
