"""The frames of polars, Arrow and NumPy are read as pandas's are, and any other is refused."""

import io
import re
from fractions import Fraction as F

import numpy as np
import pandas
import pytest

from parlour import cards, coverup, zerosum
from tests.base.refusals import follow, refusal

A = [[2, -1], [-1, 1]]


@pytest.fixture
def polars():
    return pytest.importorskip("polars")


@pytest.fixture(params=["pandas", "polars", "pyarrow", "numpy"])
def frame(request):
    """Makes one library's frame from a dict of columns."""
    library = pytest.importorskip(request.param)
    if library is np:
        return lambda columns: np.rec.fromarrays(list(columns.values()), names=list(columns))
    return library.table if request.param == "pyarrow" else library.DataFrame


def test_a_column_of_weights_is_not_a_card(frame):
    hands = frame({"a": [1, 1, 2, 1], "b": [2, 3, 3, 2], "odds": [0.25, 0.25, 0.25, 0.25]})
    message = refusal(coverup.solve_hands, hands)
    assert coverup.solve_hands(follow(message, "holds weights", frame=hands)).value == F(9, 4)
    assert coverup.solve_hands(follow(message, "is a hand", frame=hands)) == coverup.solve_hands(
        [(1, 2, 0.25), (1, 3, 0.25), (2, 3, 0.25), (1, 2, 0.25)]
    )
    deck = frame({"card": [1, 2, 10, 1], "odds": [2, 1, 1, 1]})
    assert follow(refusal(coverup.solve, deck), "a dict", frame=deck) == {1: 3, 2: 1, 10: 1}


def test_one_row_with_headings_may_be_cards_or_weights(frame):
    deck = frame({"a": [1], "b": [2]})
    assert coverup.value(follow(refusal(coverup.value, deck), "are cards", frame=deck)) == F(7, 4)


def test_headings_are_labels(frame):
    game = zerosum.Game(frame({"h": [2, -1], "w": [-1, 1]}), rows=[0, 1])
    assert game == zerosum.Game(A, columns=["h", "w"])
    for mix in ({"w": 3, "h": 2}, frame({"w": [3], "h": [2]}), frame({"weight": [2, 3]})):
        assert zerosum.guarantees(game, [2, 3], mix) == (F(1, 5), F(1, 5))
    solution = cards.solve_stacked(frame({"red": [3], "black": [2]}))
    assert solution.guess(frame({"black": [1], "red": [2]})) == solution.guess([2, 1])


def test_each_column_keeps_its_type(frame):
    typed = frame({"a": [2**53 + 1], "b": [0.5], "c": np.float32([0.1]), "d": ["1/3"]})
    assert zerosum.Game(typed, ["only"]).payoffs == ((2**53 + 1, F(1, 2), F(1, 10), F(1, 3)),)


def test_a_missing_entry_is_named(frame):
    with pytest.raises(ValueError, match=r"^payoffs\[1\]\[0\]: .*empty"):
        zerosum.Game(frame({"h": [2, None], "w": [-1, 1]}), rows=["l", "r"])


@pytest.mark.parametrize(
    ("columns", "reading"),
    [
        ({"a": [30, 20], "b": [10, 40]}, "every cell"),
        ({"id": [10, 20], "a": [30, 20], "b": [10, 40]}, "'id' is the row"),
        ({"id": ["up", "down"], "a": [30, 20], "b": [10, 40]}, "'id' is the row"),
        ({"mine": [1, 1, 2, 2], "yours": [1, 2, 1, 2], "prize": [30, 10, 20, 40]}, "each pair"),
    ],
)
def test_headings_without_row_labels_get_the_library_s_own_call(frame, columns, reading):
    given = frame(columns)
    assert zerosum.solve(follow(refusal(zerosum.solve, given), reading, frame=given)).value == 25


@pytest.mark.parametrize(("height", "width"), [(3, 3), (3, 2), (2, 3)])
def test_margins_are_found_when_rows_gives_the_labels(frame, height, width):
    columns = [("a", [30, 20, 50]), ("b", [10, 40, 50]), ("Sum", [40, 60, 100])][:width]
    given = frame({name: column[:height] for name, column in columns})
    rows = ["up", "down", "Sum"][:height]
    mended = follow(refusal(zerosum.Game, given, rows), "a total", frame=given, rows=rows)
    assert mended == zerosum.Game([[30, 10], [20, 40]], ["up", "down"], ["a", "b"])


def test_rows_must_not_repeat(frame):
    lines = frame({"yours": [1, 2, 1, 2], "prize": [30, 10, 20, 40]})
    assert "pivot" in refusal(zerosum.Game, lines, [1, 1, 2, 2])


@pytest.mark.parametrize("frame", ["pandas", "polars", "pyarrow"], indirect=True)
def test_a_column_that_is_given_as_rows_must_leave_the_payoffs(frame):
    given = frame({"id": [10, 20], "a": [30, 20], "b": [10, 40]})
    mended = follow(refusal(zerosum.Game, given, given["id"]), "'id' is the row", frame=given)
    assert zerosum.solve(mended).value == 25


def test_an_index_that_became_a_column_is_no_move(frame):
    given = frame({"index": [0, 1], "a": [30, 20], "b": [10, 40]})
    mended = follow(refusal(zerosum.Game, given, ["up", "down"]), "'index' is the row", frame=given)
    assert zerosum.solve(mended).value == 25


@pytest.mark.parametrize(
    ("name", "reading"), [("id", "'id' is the row"), (None, "_0__' is the row")]
)
def test_an_index_that_was_saved_in_parquet(polars, name, reading, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    saved = pandas.DataFrame([[30, 10], [20, 40]], [10, 20], ["a", "b"]).rename_axis(name)
    saved.to_parquet(path := tmp_path / "game.parquet")
    game = zerosum.Game(saved)
    assert zerosum.Game(pandas.read_parquet(path)) == game
    table = parquet.read_table(path)
    for given in (table, table.to_batches()[0], polars.read_parquet(path)):
        assert follow(refusal(zerosum.solve, given), reading, frame=given) == game


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow.csv", "numpy"])
@pytest.mark.parametrize(
    ("text", "place"),
    [("30,10\n20,40", 0), ("Title\n30\n20", 1), ("a;b\n30;10\n20;40", 2)],
)
def test_the_options_for_a_file_are_the_library_s_own(library, text, place):
    module = pytest.importorskip(library)
    keyword = {"ReadOptions": "read_options=", "ParseOptions": "parse_options="}

    def read(option=""):
        names = {"file": io.BytesIO(text.encode()), "module": module, **vars(module)}
        if module is np:
            options = {"names": True, "delimiter": ",", "dtype": None} | eval(f"dict({option})")
            return np.genfromtxt(names["file"], ndmin=1, **options)
        return eval(
            f"module.read_csv(file, {keyword.get(option.split('(')[0], '')}{option})", names
        )

    message = refusal(zerosum.solve, read())
    option = re.search(r"read it with (\S+)\n.* such as (\S+) or (\S+)\n", message)[place + 1]
    height = 1 if place == 1 else 2
    assert zerosum.solve(zerosum.Game(read(option), range(height))).value == (
        20 if place == 1 else 25
    )


def test_what_polars_makes_of_a_file(polars):
    read = polars.read_csv(io.StringIO("1,1,-2\n0,3,1"), has_header=False)
    assert zerosum.Game(read) == zerosum.Game([[1, 1, -2], [0, 3, 1]])
    for given in (polars.read_csv(io.StringIO(",h,w\n0,1,1\n1,0,3")), read[:, :2].with_row_index()):
        mended = follow(refusal(zerosum.Game, given), "row labels", frame=given)
        assert (mended.rows, mended.payoffs) == ((0, 1), ((1, 1), (0, 3)))


def test_integers_that_numpy_cannot_hold(polars):
    wide = polars.DataFrame({"a": polars.Series([2**100], dtype=polars.Int128), "b": [2**62]})
    assert zerosum.Game(wide, ["only"]).payoffs == ((2**100, 2**62),)


def test_a_series_of_polars_is_cards_unless_it_is_counts(polars):
    deck = polars.Series("card", [1, 2, 2])
    assert coverup.solve(deck) == coverup.solve(deck.rename("")) == coverup.solve([1, 2, 2])
    with pytest.raises(TypeError, match=r"^deck: .*a dict of"):
        coverup.solve(deck.value_counts())
    with pytest.raises(TypeError, match=r"^deck: .*a dict of"):
        cards.expected_score(deck[1:].value_counts())
    counts = deck.value_counts(sort=True)["count"]
    assert follow(refusal(coverup.solve, counts), "are cards", series=counts) == [2, 1]


@pytest.mark.parametrize(
    "function", [zerosum.solve, coverup.solve, coverup.solve_hands, cards.expected_score]
)
def test_any_other_frame_is_told_what_to_pass(function):
    class Frame:
        columns = ("h", "w")

        def __array__(self, dtype=None, copy=None):
            return np.array(A)

    with pytest.raises(TypeError, match=r"pass a frame of pandas, polars or Arrow"):
        function(Frame())


def test_a_lazy_frame_is_told_to_collect(polars):
    with pytest.raises(TypeError, match=r"LazyFrame.*\.collect\(\)"):
        zerosum.solve(polars.LazyFrame({"h": [1]}))
