"""What to tell the owner of an ambiguous frame, in the words of the frame's own library."""

from typing import NamedTuple


class Calls(NamedTuple):
    """Calls on a `frame`, with braces for its headings. The defaults are those of pandas."""

    cells: str = "frame.to_numpy()"
    without: str = "frame.drop(columns={0!r})"
    pivot: str = "frame.pivot(index={0!r}, columns={1!r}, values={2!r})"
    totals: str = "frame.groupby({0!r})[{1!r}].sum().to_dict()"
    no_headings: str = "header=None"
    layout: str = 'skiprows=1 or sep=";"'


PANDAS = Calls()
POLARS = Calls(
    without="frame.drop({0!r})",
    pivot="frame.pivot({1!r}, index={0!r}, values={2!r}).drop({0!r}).to_numpy()",
    totals="{{key: sum(row[{1!r}] for row in rows) "
    "for key, rows in frame.rows_by_key({0!r}, named=True).items()}}",
    no_headings="has_header=False",
    layout='skip_rows=1 or separator=";"',
)
# Arrow and NumPy have no pivot, so they hand such work to pandas.
ARROW = Calls(
    cells="np.array(frame)",
    without="frame.drop_columns({0!r})",
    pivot=PANDAS.pivot.replace("frame", "frame.to_pandas()"),
    totals=PANDAS.totals.replace("frame", "frame.to_pandas()"),
    no_headings="ReadOptions(autogenerate_column_names=True)",
    layout='ReadOptions(skip_rows=1) or ParseOptions(delimiter=";")',
)
NUMPY = Calls(
    cells="np.array(frame.tolist())",
    without="frame[[name for name in frame.dtype.names if name != {0!r}]]",
    pivot=PANDAS.pivot.replace("frame", "pd.DataFrame(frame)"),
    totals=PANDAS.totals.replace("frame", "pd.DataFrame(frame)"),
    no_headings="names=None",
    layout='skip_header=1 or delimiter=";"',
)


def ambiguous(problem: str, *readings: str) -> ValueError:
    """An error that gives the problem, and then a line for each thing that may have been meant."""
    return ValueError("\n  ".join([f"{problem}.", *readings]))
