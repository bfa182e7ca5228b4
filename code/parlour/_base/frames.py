"""Data frames and Series, taken apart into plain lists.

No library of frames is imported here, since whoever has a frame has already imported its library.
Only pandas can label rows. Apart from that, the frames of all libraries are read alike.
"""

import re
import sys
from typing import Any, NamedTuple

import numpy as np

from parlour._base.advice import ARROW, NUMPY, PANDAS, POLARS, Calls, ambiguous
from parlour._base.limits import Limit
from parlour._base.numbers import is_missing, is_number
from parlour._base.text import describe

# What the libraries write in place of a missing heading, and what they add to a repeated one.
_NO_HEADING = re.compile(r"Unnamed: \d+|_duplicated_\d+|__index_level_\d+__")
_REPEAT_MARK = re.compile(r"(\.|_duplicated_)\d+$")
_VALUE_COUNTS = "count", "proportion"


class Frame(NamedTuple):
    """The cells of a frame, row by row, and its labels."""

    rows: list[list[Any]]
    names: list[Any]  # of the columns, even if the library made them up
    has_headings: bool  # false if it did
    labels: list[Any] | None  # of the rows
    corner: object  # the heading over the row labels, or None
    calls: Calls

    @property
    def headings(self) -> list[Any] | None:
        return self.names if self.has_headings else None

    def refusal(self, problem: str, *readings: str) -> ValueError:
        """An error with these readings, and then with those that any frame may have."""
        if blanks := list(filter(is_missing_heading, self.headings or ())):
            dropped = self.calls.without.format(blanks[0])
            readings = f"If the column {blanks[0]!r} is not needed, pass {dropped}", *readings
        return ambiguous(
            problem,
            *readings,
            f"If the file has no headings, read it with {self.calls.no_headings}",
            f"If it has a title or another separator, use an option such as {self.calls.layout}",
            f"To discard all headings and labels, and keep every cell, pass {self.calls.cells}",
        )


class Vector(NamedTuple):
    """Items, with the labels and the name that they came with, if any."""

    items: list[Any]
    labels: list[Any] | None = None
    name: object = None

    def is_value_counts(self) -> bool:
        """Whether it has a name that `value_counts()` gives to its result."""
        return str(self.name) in _VALUE_COUNTS


def read_frame(given: Any, where: str, limit: Limit) -> Frame | None:
    """The parts of a frame, or None if this is no frame."""
    labels = corner = None
    if _is(given, "pandas", "DataFrame"):
        calls, names, columns = PANDAS, _listed(given.columns), [c for _, c in given.items()]
        labels, corner = _index_labels(given.index), _corner(given)
    elif _is(given, "polars", "DataFrame"):
        calls, names, columns = POLARS, given.columns, given.get_columns()
    elif _is(given, "pyarrow", "Table") or _is(given, "pyarrow", "RecordBatch"):
        calls, names, columns = ARROW, given.column_names, given.columns
    elif isinstance(given, np.ndarray) and given.ndim == 1 and given.dtype.names:
        calls, names = NUMPY, list(given.dtype.names)
        columns = [given[name] for name in names]
    elif hasattr(type(given), "columns") and not callable(type(given).columns):
        raise TypeError(
            f"{where}: cannot read a {type(given).__name__} of {type(given).__module__}; pass a "
            "frame of pandas, polars or Arrow, such as its .collect() or .to_pandas() gives"
        )
    else:
        return None
    limit.check(len(given) * len(names), where)
    cells = list(map(_listed, columns))
    rows = [[column[i] for column in cells] for i in range(len(given))]
    return Frame(rows, names, not _are_default(names), labels, corner, calls)


def read_series(given: Any, where: str, limit: Limit) -> Vector | None:
    """The parts of a Series, or of a frame with one row or column. None for anything else."""
    if has_index(given) or _is(given, "polars", "Series"):
        limit.check(len(given), where)
        labels = _index_labels(given.index) if has_index(given) else None
        empty_corner = labels and not has_named_index(given)
        if isinstance(given.name, str) and is_number(given.name) and not empty_corner:
            calls = PANDAS if has_index(given) else POLARS
            raise ambiguous(
                f"{where}: its name {given.name!r} is a number",
                f"If that is the file's first number, read the file with {calls.no_headings}",
                "If it is a heading, pass series.to_list()",
            )
        return Vector(_listed(given), labels, given.name)
    if not (frame := read_frame(given, where, limit)):
        return None
    is_row = len(frame.rows) == 1 < len(frame.names) and frame.names[-1] not in _VALUE_COUNTS
    check_headings(frame, where, numbers=is_row)
    if is_row:
        return Vector(frame.rows[0], frame.headings)
    if len(frame.names) != 1:
        first, last = (frame.names[0], frame.names[-1]) if frame.names else ("label", "weight")
        raise TypeError(
            f"{where}: is a frame of {len(frame.names)} columns. Pass one of them, or for a dict "
            f"of each label's total weight, pass {frame.calls.totals.format(first, last)}"
        )
    return Vector([item for (item,) in frame.rows], frame.labels, frame.names[0])


def has_index(given: object) -> bool:
    """Whether this is a Series of pandas, whose index 0, 1, ... may or may not be labels."""
    return _is(given, "pandas", "Series")


def has_named_index(given: Any) -> bool:
    """Whether this is a Series or a frame of pandas whose row labels have a heading."""
    index = getattr(given, "index", None)
    return not all(map(is_missing_heading, getattr(index, "names", ())))


def is_missing_heading(heading: object) -> bool:
    return is_missing(heading) or bool(_NO_HEADING.fullmatch(str(heading)))


def check_headings(frame: Frame, where: str, *, numbers: bool = False) -> None:
    """Refuses a missing heading and, unless `numbers` allows them, headings that may be data."""
    headings = frame.headings or []
    for column, heading in enumerate(headings):
        if is_missing_heading(heading):
            labelled = f"If it holds row labels, pass frame.set_index({heading!r})"
            readings = [labelled] if frame.calls is PANDAS and not frame.labels else []
            raise frame.refusal(f"{where}: column {column} has no heading", *readings)
    if numbers or not headings or (frame.labels and frame.corner is None):
        return
    if all(is_number(h) or is_number(_REPEAT_MARK.sub("", str(h))) for h in headings):
        readings = ["If they are headings, pass frame.rename_axis(None)"] if frame.labels else []
        raise frame.refusal(f"{where}: its headings {describe(headings)} are numbers", *readings)


def _corner(frame: Any) -> object:
    """The name of a pandas frame's index, if that can have come from the first line of a file."""
    name = frame.index.name
    is_pivot = frame.columns.name is not None
    is_made_up = {name, *frame.columns} == set(range(frame.shape[1] + 1))  # by header=None
    return None if is_pivot or is_made_up or is_missing_heading(name) else name


def _are_default(names: list[Any]) -> bool:
    """Whether these are the headings that pandas, polars or NumPy gives to a frame with none."""
    numbered = all(re.fullmatch(r"(column_|f)\d+", str(name)) for name in names)
    return numbered or names == list(range(len(names)))


def _index_labels(index: Any) -> list[Any] | None:
    """The labels in an index of pandas, or None for the default index."""
    if _is(index, "pandas", "RangeIndex") and (index.start, index.step, index.name) == (0, 1, None):
        return None
    levels = [_listed(index.get_level_values(level)) for level in range(index.nlevels)]
    return levels[0] if len(levels) == 1 else list(zip(*levels, strict=True))


def _listed(line: Any) -> list[Any]:
    method = next(name for name in ("tolist", "to_pylist", "to_list") if hasattr(line, name))
    values = list(getattr(line, method)())
    # A list holds float64, in which a float32's 0.1 would print as 0.10000000149011612.
    if float in map(type, values) and np.asarray(line).dtype in (np.float16, np.float32):
        return list(np.asarray(line))
    return values


def _is(given: object, library: str, kind: str) -> bool:
    return isinstance(given, getattr(sys.modules.get(library), kind, ()))
