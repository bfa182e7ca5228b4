"""The reading of payoffs, of labels and of strategies."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from operator import length_hint
from typing import Any, NamedTuple

from parlour._base import limits
from parlour._base.exact import count_digits, fraction
from parlour._base.frames import Vector, has_index, read_frame, read_series
from parlour._base.labels import align, is_reordering, read_aligned
from parlour._base.numbers import (
    Number,
    NumberReader,
    are_small_integers,
    is_number,
    over_common_denominator,
)
from parlour._base.progress import track
from parlour._base.sequences import is_mapping, iterate, read_vector, read_weights
from parlour._base.text import describe
from parlour.zerosum._frames import payoff_table

Labels = tuple[Any, ...]


class Scaled(NamedTuple):
    """Payoffs as integers over their least common denominator."""

    numerators: tuple[tuple[int, ...], ...]
    denominator: int

    def at(self, row: int, column: int) -> Fraction:
        return fraction(self.numerators[row][column], self.denominator)


class Matrix(NamedTuple):
    """Payoffs, and any labels that came with them."""

    scaled: Scaled
    rows: Sequence[Any] | None
    columns: Sequence[Any] | None


def read_matrix(payoffs: Any, row_labels: Vector | None) -> Matrix:
    """A frame, an array, or any iterable of rows. A frame may need `row_labels` to be read."""
    if frame := read_frame(payoffs, "payoffs", limits.PAYOFFS):
        table = payoff_table(frame, row_labels)
        scaled = _read_rows(table.rows, len(table.rows), table.labels).scaled
        return Matrix(scaled, table.labels, table.headings)
    if series := read_series(payoffs, "payoffs", limits.PAYOFFS):
        return _read_rows(series.items, len(series.items))._replace(rows=series.labels)
    if is_mapping(payoffs):
        raise TypeError(
            "payoffs: is a mapping, whose keys could be either player's moves. If each value is a "
            "row, pass Game(payoffs.values(), rows=payoffs.keys()); for keys that are pairs, pass "
            "[[payoffs[i, j] for j in columns] for i in rows]"
        )
    rows = iterate(payoffs, "payoffs", limits.PAYOFFS, cells=limits.PAYOFFS)
    return _read_rows(rows, length_hint(payoffs))


def _read_rows(rows: Iterable[Any], height: int, places: Sequence[Any] | None = None) -> Matrix:
    """The matrix of these rows. If they have labels, each is put in the order of the first.

    `height` is their number, or 0 if that is unknown. Errors name a row by its entry in `places`.
    """
    read = NumberReader("payoffs")
    entries: list[Number] = []
    names, headings, width = [], None, 0
    for i, given in enumerate(track(rows, "rows", height or None)):
        place = f"payoffs[{describe(places[i]) if places else i}]"
        row, labels, name = read_vector(given, place, limits.PAYOFFS)
        if i == 0:
            headings, width = labels, len(row)
        elif len(row) != width:
            raise ValueError(
                f"{place}: has length {len(row)}, but payoffs[0] has length {width}; "
                "the matrix is ragged"
            )
        limits.PAYOFFS.check(max(height, i + 1) * width, "payoffs", partial=not height)
        if labels or has_index(given):
            row = align(row, labels or range(width), headings or range(width), place)
        if not are_small_integers(row):
            row = [read(entry, f"{place}[{j}]") for j, entry in enumerate(row)]
        entries += row
        names.append(name)
    named = len(set(names) - {None}) == len(names)  # Series with distinct names label the rows
    return Matrix(_scale(entries, width), names if named else None, headings)


def _scale(entries: list[Number], width: int) -> Scaled:
    if not entries:
        raise ValueError("payoffs: the matrix is empty; each player needs at least one move")
    flat, denominator = over_common_denominator(entries, "payoffs")
    digits = count_digits(max(chain(map(abs, flat), [denominator])))
    limits.SOLUTION_DIGITS.check(min(len(flat) // width, width) * digits, "payoffs")
    starts = range(0, len(flat), width)
    return Scaled(tuple(tuple(flat[start : start + width]) for start in starts), denominator)


def relabel(
    matrix: Matrix, rows: Vector | None, columns: Vector | None
) -> tuple[Scaled, Labels, Labels]:
    """The payoffs and their labels, which are `rows` and `columns` where those are given.

    If these are the matrix's own labels in another order, its moves are put in that order.
    """
    numerators, denominator = matrix.scaled
    height, width = len(numerators), len(numerators[0])
    down = _choose_labels(rows, matrix.rows, height, "rows")
    if rows is not None and columns is None and all(_is_payoff_row(x, width) for x in down):
        raise TypeError(
            "rows: is a second matrix of payoffs, not a list of labels. A zero-sum game needs only "
            "the row player's, so pass A alone, as in Game(A). To label a move with numbers, use "
            "a tuple"
        )
    across = _choose_labels(columns, matrix.columns, width, "columns")
    if matrix.rows and is_reordering(matrix.rows, down):
        numerators = tuple(align(numerators, matrix.rows, down, "rows"))
    if matrix.columns and is_reordering(matrix.columns, across):
        order = align(range(width), matrix.columns, across, "columns")
        numerators = tuple(tuple(row[j] for j in order) for row in numerators)
    return Scaled(numerators, denominator), down, across


def _is_payoff_row(label: Any, width: int) -> bool:
    is_vector = isinstance(label, list) or getattr(label, "ndim", 0) == 1
    return is_vector and len(label) == width and all(map(is_number, label))


def _choose_labels(
    given: Vector | None, own: Sequence[Any] | None, moves: int, where: str
) -> Labels:
    if given is None:
        return tuple(own or range(moves))
    if (count := len(given.items)) != moves:
        raise ValueError(f"{where}: has {count} labels, but the matrix has {moves} {where}")
    return tuple(given.items)


def read_labels(labels: object, where: str) -> Vector | None:
    """The labels of one player's moves, or None if none are given."""
    if labels is None:
        return None
    if frame := read_frame(labels, where, limits.PAYOFFS):
        return Vector(frame.rows)
    if series := read_series(labels, where, limits.PAYOFFS):
        return series
    # A row of a matrix is one label, except in SymPy, whose vectors are all matrices.
    cells = None if hasattr(labels, "is_Matrix") else limits.PAYOFFS
    items = list(iterate(labels, where, limits.PAYOFFS, cells=cells))
    # A column of Arrow's has no public name, but a frame needs it to see that it is one of its own.
    return Vector(items, name=getattr(labels, "_name", None))


def read_strategy(strategy: object, where: str, moves: Sequence[Any]) -> list[int]:
    """Integers in the ratio in which the strategy plays the moves with these labels."""
    items = read_aligned(strategy, moves, where, limits.PAYOFFS)
    if len(items) != len(moves):
        raise ValueError(f"{where}: has length {len(items)}, but the player has {len(moves)} moves")
    return read_weights(items, where)
