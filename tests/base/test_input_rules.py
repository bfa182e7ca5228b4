"""Every public function refuses bad or oversized input, and says where and why."""

import itertools
from fractions import Fraction as F

import numpy as np
import pytest
import sympy

from parlour import LimitError, cards, coverup, morra, zerosum

GAME = [[1, -1], [-1, 1]]
MATRIX_READERS = [
    zerosum.Game,
    zerosum.solve,
    zerosum.extreme_strategies,
    lambda game: zerosum.guarantees(game, [1], [1]),
    lambda game: zerosum.simulate(game, [1], [1], 1, seed=0),
]
SIMULATORS = [
    lambda trials, seed: cards.simulate([1, 1], trials, seed=seed),
    lambda trials, seed: coverup.simulate([1, 2], trials, seed=seed),
    lambda trials, seed: zerosum.simulate(GAME, [1, 1], [1, 1], trials, seed=seed),
]


@pytest.mark.parametrize("function", MATRIX_READERS)
@pytest.mark.parametrize(
    ("matrix", "error", "message"),
    [
        ([], ValueError, "payoffs: .*empty"),
        ([[]], ValueError, "payoffs: .*empty"),
        ([[1, 2], [3]], ValueError, r"payoffs\[1\]: .*ragged"),
        ([[1, np.nan]], ValueError, r"payoffs\[0\]\[1\]: .*empty"),
        (sympy.Matrix([[sympy.pi]]), ValueError, r"payoffs\[0\]\[0\]: .*rational"),
        (np.ma.masked_equal([[1, 2]], 2), ValueError, "payoffs: .*masked"),
        ([1, 2], TypeError, r"payoffs\[0\]: .*sequence"),
        (["12", "34"], TypeError, r"payoffs\[0\]: .*str"),
        ([{1, 2}], TypeError, "is a set"),
        (np.zeros((1, 1, 1)), TypeError, r"payoffs\[0\]\[0\]"),
        ([["1e999999999"]], LimitError, "digits"),
        ([range(10**12)], LimitError, "4,000,000 payoffs"),
        ([[0] * 3000] * 3000, LimitError, "4,000,000 payoffs"),
        ([[10**99_000] * 10] * 10, LimitError, "shorter side"),
        ([[7 * 10**99_000] * 1000] * 1000, LimitError, "digits in one argument"),
    ],
)
def test_matrices(function, matrix, error, message):
    with pytest.raises(error, match=message):
        function(matrix)


@pytest.mark.parametrize(
    "function",
    [
        cards.expected_score,
        cards.score_distribution,
        cards.duel,
        cards.solve_stacked,
        lambda d: cards.simulate(d, 1, seed=0),
    ],
)
@pytest.mark.parametrize(
    ("deck", "error", "message"),
    [
        ([], ValueError, "deck: .*empty"),
        ([0, 0], ValueError, "deck: .*empty"),
        ([2, -1], ValueError, r"deck\[1\]: .*at least 0"),
        ([2.5, 1], ValueError, r"deck\[0\]: .*whole"),
        (26, TypeError, "deck: .*sequence"),
        ("26", TypeError, "deck: .*str"),
        ({"red": 26, "black": -1}, ValueError, r"deck\['black'\]: .*at least 0"),
        (range(10**12), LimitError, "1,000 colours"),
        (range(10**30), LimitError, "1,000 colours"),
        (itertools.repeat(1), LimitError, "1,000 colours"),
        ([10**5000, 1], LimitError, "4,000,000 cards"),
    ],
)
def test_card_decks(function, deck, error, message):
    with pytest.raises(error, match=message):
        function(deck)


@pytest.mark.parametrize(
    "function", [coverup.solve, lambda deck: coverup.simulate(deck, 1, seed=0)]
)
@pytest.mark.parametrize(
    ("deck", "error", "message"),
    [
        ([], ValueError, "deck: .*empty"),
        ({}, ValueError, "deck: .*empty"),
        ({1: 0}, ValueError, "deck: .*all zero"),
        ({1: 1, 2: -1}, ValueError, r"deck\[2\]: .*negative"),
        ([1, "1,5"], ValueError, r"deck\[1\]: .*ambiguous"),
        (range(10**12), LimitError, "1,000,000 cards"),
    ],
)
def test_cover_up_decks(function, deck, error, message):
    with pytest.raises(error, match=message):
        function(deck)


@pytest.mark.parametrize("function", [morra.parity_game, morra.optimal_vertices])
@pytest.mark.parametrize(
    ("fingers", "error", "message"),
    [
        ([], ValueError, "fingers: .*empty"),
        ([0, 1, "1"], ValueError, r"fingers\[2\]: .*repeated"),
        ([0, -1], ValueError, r"fingers\[1\]: .*at least 0"),
        ([F(1, 2)], ValueError, r"fingers\[0\]: .*whole"),
        (range(10**12), LimitError, "100,000 fingers"),
        (range(3000), LimitError, "limit"),
    ],
)
def test_fingers(function, fingers, error, message):
    with pytest.raises(error, match=message):
        function(fingers)


@pytest.mark.parametrize("function", SIMULATORS)
@pytest.mark.parametrize(
    ("trials", "seed", "error", "message"),
    [
        (0, 0, ValueError, "trials: "),
        (1.5, 0, ValueError, "trials: "),
        (10**12, 0, LimitError, "trials: "),
        (1, -1, ValueError, "seed: "),
        (1, np.random.RandomState(0), TypeError, "seed: "),
    ],
)
def test_trials_and_seeds(function, trials, seed, error, message):
    with pytest.raises(error, match=message):
        function(trials, seed)


@pytest.mark.parametrize("function", SIMULATORS)
def test_a_generator_is_a_seed_and_moves_on(function):
    generator = np.random.default_rng(3)
    first, second = function(99, generator).tolist(), function(99, generator).tolist()
    assert function(99, np.random.default_rng(3)).tolist() == first != second


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: zerosum.Game(GAME, rows=["a"]), ValueError, "rows: has 1 labels"),
        (lambda: zerosum.guarantees(GAME, [1], [1, 1]), ValueError, "row: has length 1"),
        (lambda: zerosum.guarantees(GAME, [1, 1], [1, -1]), ValueError, r"column\[1\]: .*negative"),
        (lambda: zerosum.guarantees(GAME, [0, 0], [1, 1]), ValueError, "row: .*all zero"),
        (lambda: zerosum.simulate([["1e400"]], [1], [1], 1, seed=0), ValueError, "float64"),
        (lambda: coverup.simulate([1, "1e-400"], 1, seed=0), ValueError, "float64"),
        (lambda: cards.expected_score([1], play="good"), ValueError, "play: "),
        (lambda: cards.simulate([1, 1], 1, seed=0, strategy=3), TypeError, "strategy: "),
        (
            lambda: cards.simulate([1, 1], 1, seed=0, strategy=lambda _: -1),
            ValueError,
            "strategy: ",
        ),
        (
            lambda: cards.simulate([1, 1], 1, seed=0, strategy=lambda _: "R"),
            TypeError,
            "strategy: ",
        ),
        (lambda: coverup.solve_hands([(1,)]), ValueError, r"hands\[0\]: .*two cards"),
        (lambda: coverup.solve_hands([(1, 2), (1, 2, 3)]), ValueError, r"hands\[1\]: has 3"),
        (lambda: coverup.solve_hands([(1, 2, 3)]).show(1, 2), ValueError, "has 3 cards"),
        (lambda: coverup.solve([1, 2]).show(1, 2, 2), ValueError, "has 2 cards"),
        (lambda: coverup.solve_hands([(1, 2, 3)]).show(1, 2, 2), ValueError, "cannot occur"),
        (lambda: coverup.solve_hands([range(101)]), LimitError, "100 distinct"),
        (lambda: coverup.solve_hands(itertools.combinations(range(60), 3)), LimitError, "ways"),
        (lambda: coverup.solve_decks([1], []), ValueError, "second: .*empty"),
        (lambda: coverup.solve_decks(range(501), [1]), LimitError, "first: .*500 distinct"),
        (lambda: coverup.solve_decks([1], [2]).accept(1, 1), ValueError, "the second deck"),
        (lambda: coverup.solve_decks([1], [2]).accept(1, 2), ValueError, "deck: expected 0"),
        (lambda: coverup.solve_decks([1], [2]).show(2, 1), ValueError, "a: .*the first deck"),
        (lambda: cards.solve_stacked([2, 1]).guess([1, 2]), ValueError, "remaining: .*cannot"),
        (lambda: cards.solve_stacked([2, 1]).guess([1]), ValueError, "remaining: has 1"),
        (lambda: cards.solve_stacked([2, 1]).guess([0, 0]), ValueError, "remaining: .*empty"),
        (lambda: cards.solve_stacked([10**4] * 2), LimitError, "colours times"),
        (lambda: coverup.solve_hands([1, 2]), TypeError, r"hands\[0\]: "),
        (lambda: coverup.solve({1: 1, 2: 0}).accept(2), ValueError, "card: 2 cannot occur"),
        (lambda: coverup.solve([1]).show(1, 10**5000), ValueError, "other: .* cannot occur"),
        (lambda: coverup.solve_hands([(1, 2), (2, 3)]).show(1, 3), ValueError, "cannot occur"),
        (lambda: morra.parity_game([0], [1, 1]), ValueError, r"other\[1\]: .*repeated"),
        (lambda: morra.parity_game([1], stake=2), TypeError, "stake: "),
        (lambda: morra.parity_game([1], stake=sympy.sqrt), ValueError, r"stake\(2\): "),
        (lambda: morra.calling_game(0), ValueError, "most: "),
        (lambda: morra.optimal_vertices([0, 1, 3]), ValueError, "extreme_strategies"),
        (lambda: morra.optimal_vertices([0, 1, 2], -1), ValueError, "degree: "),
        (lambda: morra.calling_game(10**6), LimitError, "payoffs"),
        (
            lambda: cards.score_distribution([500] * 40),
            LimitError,
            "positions",
        ),
        (lambda: cards.duel([500] * 40), LimitError, "positions"),
        (lambda: cards.score_distribution([10**6] * 2), LimitError, "rarer"),
        (lambda: cards.expected_score([5000] * 3), LimitError, "second largest count"),
        (lambda: cards.simulate([10**6] * 2, 10**8, seed=0), LimitError, "trials times cards"),
        (lambda: coverup.solve_hands(itertools.pairwise(range(999))), LimitError, "500 distinct"),
        (lambda: zerosum.extreme_strategies(morra.parity_game(range(201))), LimitError, "vertices"),
    ],
)
def test_other_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("function", "items", "enough", "message"),
    [
        (coverup.solve_hands, itertools.combinations(range(52), 7), 14_286, "ways to show"),
        (coverup.solve_hands, itertools.pairwise(itertools.count()), 500, "500 distinct"),
        (coverup.solve_hands, ((0, 1, k) for k in itertools.count(2)), 99, "100 distinct"),
        (coverup.solve_hands, itertools.repeat([1, 2] * 50_000), 101, "cards in all the hands"),
        (lambda deck: coverup.solve_decks([1], deck), itertools.count(), 501, "500 distinct"),
        (zerosum.solve, itertools.repeat([0] * 500_000), 9, "4,000,000 payoffs"),
    ],
)
def test_nothing_is_read_after_a_limit_is_passed(function, items, enough, message):
    drawn = itertools.count()
    with pytest.raises(LimitError, match=message):
        function(item for item, _ in zip(items, drawn, strict=False))
    assert next(drawn) == enough


def test_what_has_no_weight_counts_towards_no_limit():
    deck = dict.fromkeys(range(600), 0) | {1: 1, 2: 1}
    assert coverup.solve_decks(deck, deck).value == F(7, 4)
    assert coverup.solve_hands({(1, 2): 1} | {(0, k): 0 for k in deck}).value == 2


def test_every_form_of_a_matrix_is_the_same_game():
    expected = ((F(1, 10), F(-2)),)
    for matrix in (
        [["0.1", "−2"]],
        np.array([[0.1, -2]], np.float32),
        np.array([[F(1, 10), -2]], object),
        sympy.Matrix([[sympy.Rational(1, 10), -2]]),
        (iter(row) for row in expected),
    ):
        assert zerosum.Game(matrix).payoffs == expected


def test_sizes_that_people_bring_are_within_the_limits():
    game = np.random.default_rng(0).integers(-100, 101, (1000, 1000))
    game[0], game[:, 0] = 7, 7
    assert zerosum.solve(game).value == 7
    assert 10**6 + 885 < cards.expected_score([10**6, 10**6]) < 10**6 + 886
    n = 10**5
    assert coverup.solve(range(1, n + 1)).value == F(7 * n**2 + 6 * n + 2, 12 * n)
