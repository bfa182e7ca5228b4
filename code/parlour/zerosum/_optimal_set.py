"""The vertices of each player's set of optimal strategies."""

from collections.abc import Sequence

from flint import fmpz_mat

from parlour._base.exact import fraction
from parlour._base.numbers import over_common_denominator
from parlour.zerosum._certificate import confirm_vertices, pins_down
from parlour.zerosum._cone import extreme_rays
from parlour.zerosum._game import Game, GameLike, Strategy
from parlour.zerosum._solver import solve
from parlour.zerosum._vertices import sorted_strategies


def extreme_strategies(game: GameLike) -> tuple[list[Strategy], list[Strategy]]:
    """Every vertex of the row player's optimal set and of the column player's, each sorted.

    `game` is a `Game` or any matrix. The optimal strategies are exactly the mixtures of these.

    >>> rows, columns = zerosum.extreme_strategies([[1, 2], [1, 3]])
    >>> len(rows), columns
    (2, [(Fraction(1, 1), Fraction(0, 1))])
    """
    game = Game(game)
    solution = solve(game)
    numerators = game.scaled.numerators
    negated = [[-entry for entry in column] for column in zip(*numerators, strict=True)]
    return (
        _vertices(numerators, solution.row, solution.column),
        _vertices(negated, solution.column, solution.row),
    )


def _vertices(payoffs: Sequence[Sequence[int]], own: Strategy, reply: Strategy) -> list[Strategy]:
    """The vertices for the row player, given one optimal strategy of each player.

    By complementary slackness an optimal x avoids the rows that lose against the reply, and earns
    the same against all the columns that the reply uses. That amount is then the value. So the
    vertices are the rays of the cone in which x earns no less against the other columns.
    """
    weights, total = over_common_denominator(reply, "game")
    earnings = (fmpz_mat(payoffs) * fmpz_mat(len(weights), 1, weights)).entries()
    best = max(earnings)
    moves = [i for i, earned in enumerate(earnings) if earned == best]
    rows, used = [payoffs[i] for i in moves], [j for j, weight in enumerate(weights) if weight]
    if pins_down([[row[j] for j in used] for row in rows]):
        return [own]
    excess = [[row[j] - row[used[0]] for row in rows] for j in range(len(weights))]
    rays = extreme_rays(
        equalities=[excess[j] for j in used],
        inequalities=[column for column, weight in zip(excess, weights, strict=True) if not weight],
        moves=len(payoffs),
    )
    mixes = [{i: weight for i, weight in zip(moves, ray, strict=True) if weight} for ray in rays]
    confirm_vertices(payoffs, fraction(best, total), mixes)
    return sorted_strategies(mixes, len(payoffs))
