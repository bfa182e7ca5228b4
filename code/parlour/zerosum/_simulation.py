"""Rounds of a matrix game between two mixed strategies."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from parlour._base.sampling import Sampler, Seed, as_float, batches, read_seed, read_trials, stream
from parlour.zerosum._game import Game, GameLike
from parlour.zerosum._reading import read_strategy


def simulate(
    game: GameLike, row: Iterable[object], column: Iterable[object], trials: int, *, seed: Seed
) -> NDArray[np.float64]:
    """The row player's payoff in each of `trials` independent rounds of `game`.

    `row` and `column` are mixes, as in `guarantees`. `seed` is an integer or a NumPy generator.

    >>> zerosum.simulate([[2, -1], [-1, 1]], [1, 0], [0, 1], 3, seed=0)
    array([-1., -1., -1.])
    """
    game = Game(game)
    rows = Sampler(read_strategy(row, "row", game.rows))
    columns = Sampler(read_strategy(column, "column", game.columns))
    results = np.empty(read_trials(trials))
    payoffs = np.array(
        [
            [as_float(entry, f"payoffs[{i}][{j}]") for j, entry in enumerate(entries)]
            for i, entries in enumerate(game.payoffs)
        ]
    )
    random = stream(read_seed(seed))
    for batch in batches(results):
        batch[:] = payoffs[rows.draw(random, len(batch)), columns.draw(random, len(batch))]
    return results
