import random
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F
from itertools import combinations, product
from operator import eq

import flint
import numpy as np
import pytest

from parlour import zerosum
from parlour.zerosum._float_simplex import is_refuted
from parlour.zerosum._lifting import solve_both
from parlour.zerosum._program import Basis, Program


def blocks():
    draw = random.Random(0).randint
    for name, entry in {
        "random": lambda i, j: draw(-(2**3000), 2**3000),
        "short answer": lambda i, j: 2**3000 + (i == j),
        "unlike denominators": lambda i, j: (i == j) * draw(1, 2**3000),
        "triangular powers": lambda i, j: (i <= j) * 2 ** draw(0, 3000),
        "negative determinant": lambda i, j: (i + j == 6) * draw(1, 2**3000),
        "short entries": lambda i, j: draw(1, 99),
    }.items():
        yield pytest.param([[entry(i, j) for j in range(7)] for i in range(7)], id=name)


@pytest.mark.parametrize("rows", list(blocks()))
def test_lifting_solves_both_systems(rows):
    block = flint.fmpz_mat(rows)
    x, y = solve_both(block, max(abs(entry).bit_length() for entry in block.entries()), int)
    for paid in (flint.fmpz_mat([x]) * block, block * flint.fmpz_mat([y]).transpose()):
        assert len(set(paid.entries())) == 1
        assert paid[0, 0] > 0


@pytest.mark.parametrize("near_ties", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_balls_refute_no_optimal_basis_and_every_clear_failure(seed, near_ties):
    draw = random.Random(seed).randint
    payoffs = [
        [draw(0, 1) * 10**200 + draw(0, 9 if near_ties else 10**200) for _ in range(3)]
        for _ in range(3)
    ]
    program = Program(payoffs)
    for size in (1, 2, 3):
        for moves in product(map(list, combinations(range(3), size)), repeat=2):
            basis = program.invertible(Basis(*moves))
            mixes = program.strategies(basis, int)
            if min(map(min, mixes)) >= 0 and eq(*zerosum.guarantees(payoffs, *mixes)):
                assert not is_refuted(program, basis)
            else:
                assert near_ties or is_refuted(program, basis)


def test_a_long_game_has_the_solution_that_flint_finds(monkeypatch):
    draw = random.Random(0).randint
    payoffs = [[draw(0, 10**900) + (i == j) * 10**902 for j in range(12)] for i in range(12)]
    solution = zerosum.solve(payoffs)
    assert Program(payoffs).is_long(Basis(range(12), range(12)))
    monkeypatch.setattr(Program, "is_long", lambda *_: False)
    assert zerosum.solve(payoffs) == solution


@pytest.mark.filterwarnings("error")
def test_a_slow_game_warns_before_the_long_step_and_the_remedy_works():
    tails = np.eye(200) + 1e-300
    with pytest.raises(UserWarning, match=r"^game: .* digits.*np\.round"):
        zerosum.solve(tails)
    assert zerosum.solve(np.round(tails, 16)).value == F(1, 200)


def test_threads_leave_the_precision_of_flint_alone(monkeypatch):
    game = [[F((-1) ** (i + j), i + j + 1) for j in range(25)] for i in range(25)]
    tableau, seen = Program.tableau, []

    def with_a_pause(*arguments):
        before = flint.ctx.prec
        time.sleep(0.02)  # lets the other threads in while the precision is raised
        seen.append((before, flint.ctx.prec))
        return tableau(*arguments)

    monkeypatch.setattr(Program, "tableau", with_a_pause)
    with flint.ctx.workprec(77), ThreadPoolExecutor(4) as pool:
        list(pool.map(zerosum.solve, [game] * 4))
        assert flint.ctx.prec == 77
    assert seen
    assert all(before == after for before, after in seen)
