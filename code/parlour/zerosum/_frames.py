"""The rules by which a data frame is a game. They look at its labels, and never at its numbers."""

from collections.abc import Iterator

from parlour._base.advice import PANDAS, ambiguous
from parlour._base.frames import Frame, Vector, check_headings, is_missing_heading
from parlour._base.labels import has_repeats, is_margin
from parlour._base.numbers import is_missing
from parlour._base.text import describe


def payoff_table(frame: Frame, rows: Vector | None) -> Frame:
    """The frame without its empty lines, if its labels or `rows` show that the rest are moves."""
    frame = _without_empty_lines(frame)
    if not frame.labels and not frame.headings:
        return frame
    is_column = rows and rows.name  # taken from the table, so it labels the rows as they stand
    if not frame.labels and not is_column and _is_saved_from_zero(frame):
        frame = frame._replace(labels=list(range(len(frame.rows))))
    moves = Vector(frame.labels) if frame.labels else rows or Vector([])
    if fault := _fault_in_rows(frame, moves):
        raise frame.refusal(f"payoffs: the frame {fault}", *_ways_to_label(frame))
    check_headings(frame, "payoffs", numbers=not frame.labels)
    _refuse_margins(frame, moves.items[-1], frame.names[-1])
    return frame


def _is_saved_from_zero(frame: Frame) -> bool:
    """Whether the headings are 0, 1, 2, ... over a square table, as for fingers from 0 up.

    pandas takes the row labels of such a file for its default index, so they seem to be missing.
    Two headings are too few to tell, since 0, 1 could well be a row of payoffs.
    """
    headings = [str(name).strip() for name in frame.names]
    positions = list(map(str, range(len(frame.rows))))
    return frame.calls is PANDAS and len(headings) > 2 and headings == positions


def _fault_in_rows(frame: Frame, moves: Vector) -> str | None:
    if not moves.items:
        return f"has the headings {describe(frame.names)}, but no row labels"
    if frame.labels and len(frame.names) < 2:  # as pandas reads a file with a title of one cell
        return "has row labels, but fewer than two columns"
    if any(map(is_missing, frame.labels or ())):
        return "has a row with no label, or with one that pandas takes for none"
    if has_repeats(moves.items):
        return f"repeats a label among its rows {describe(moves.items)}, and may need a pivot"
    if moves.name is not None and moves.name in frame.names:
        return f"still has the column {moves.name!r}, which is given as its row labels"
    if not frame.labels and frame.names[0] in ("index", "level_0"):
        return f"starts with the column {frame.names[0]!r}, in which pandas saves row labels"
    return None


def _ways_to_label(frame: Frame) -> Iterator[str]:
    names, calls = frame.names, frame.calls
    pairs = "If it has a line for each pair of moves, pass"
    if frame.labels:  # which only pandas has
        yield "If the row labels are payoffs too, read the file without index_col"
        if len(names) > 1:
            yield f"{pairs} frame.pivot(columns={names[0]!r}, values={names[-1]!r})"
        elif names:
            yield f"{pairs} frame[{names[0]!r}].unstack()"
        return
    if len(names) > 1 and calls is PANDAS:
        yield f"If {names[0]!r} is the row labels' heading, pass frame.set_index({names[0]!r})"
    elif len(names) > 1:
        for name in names[0], names[-1]:  # an index that pandas saved comes last
            game = f"zerosum.Game({calls.without.format(name)}, rows=frame[{name!r}])"
            yield f"If {name!r} is the row labels' heading, pass {game}"
    if len(names) > 2:
        yield f"{pairs} {calls.pivot.format(names[0], names[1], names[-1])}"


def _refuse_margins(frame: Frame, row: object, column: object) -> None:
    if not (margins := list(filter(is_margin, [row, column]))):
        return
    mended = frame.calls.without.format(column) if is_margin(column) else "frame"
    if not frame.labels:
        cut = "[:-1]" if is_margin(row) else ""
        mended = f"zerosum.Game({mended}{cut}, rows=rows{cut})"
    elif is_margin(row):
        mended += f".drop(index={row!r})"
    raise ambiguous(
        f"payoffs: its last row or column is labelled {margins[0]!r}",
        f"If that is a total or another summary, pass {mended}",
        f"If it is a move, pass {frame.calls.cells}",
    )


def _without_empty_lines(frame: Frame) -> Frame:
    """The frame less each row or column that has neither a label nor a cell that is filled in."""
    rows, headings, labels = frame.rows, frame.headings, frame.labels
    down = [
        i
        for i, row in enumerate(rows)
        if not all(map(is_missing, row)) or (labels and not is_missing(labels[i]))
    ]
    across = [
        j
        for j, name in enumerate(frame.names)
        if not all(is_missing(row[j]) for row in rows)
        or (headings and not is_missing_heading(name))
    ]
    return frame._replace(
        rows=[[rows[i][j] for j in across] for i in down],
        names=[frame.names[j] for j in across],
        labels=labels and [labels[i] for i in down],
    )
