"""Whether a frame is a game depends on its labels, and each refusal names a call that works."""

import io
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas import DataFrame, Index, Series, crosstab, read_csv

from parlour import cards, coverup, morra, zerosum
from tests.base.refusals import csv, follow, refusal

A = [[2, -1], [-1, 1]]
LABELLED = {"index_col": 0}
PAIRS = "mine,yours,prize|1,1,30|1,2,10|2,1,20|2,2,40"
LABELS = st.sampled_from(["a", "b", "c", "index", "Total", "max", "", "0", "1", "2", 0, 1, 2, 7])


def axes(size):
    labels = st.lists(LABELS, min_size=size, max_size=size)
    return st.none() | st.builds(Index, labels, name=st.none() | LABELS)


def tempting_tables(height, width):
    """Tables whose numbers look like labels or margins, and two that look like nothing."""
    table = np.random.default_rng(0).integers(1, 9, (height, width))
    yield table
    yield np.ones_like(table)
    yield np.c_[np.arange(1, height + 1), table[:, 1:]]
    for margin in (np.sum, np.max, np.min):
        yield np.vstack([table[:-1], margin(table[:-1], axis=0)])
        yield np.c_[table[:, :-1], margin(table[:, :-1], axis=1)]


def verdict(function, data):
    try:
        function(data)
    except (TypeError, ValueError) as error:
        return str(error)
    return "read"


@given(st.integers(2, 4), st.integers(2, 4), st.data())
def test_whether_a_frame_is_read_depends_on_its_labels_alone(height, width, data):
    index, columns = data.draw(axes(height)), data.draw(axes(width))
    frames = [DataFrame(table, index, columns) for table in tempting_tables(height, width)]
    assert len({verdict(zerosum.Game, frame) for frame in frames}) == 1
    assert len({verdict(coverup.solve_hands, frame) for frame in frames}) == 1
    for function in (cards.solve_stacked, coverup.solve):
        assert len({verdict(function, frame.iloc[:, 0]) for frame in frames}) == 1
        assert len({verdict(function, frame.iloc[:1]) for frame in frames}) == 1


@pytest.mark.parametrize("labels", [(None, None), (list("abc"), list("xyz")), ([1, 2, 3], None)])
def test_the_cells_are_the_payoffs_whatever_they_look_like(labels):
    for table in tempting_tables(3, 3):
        assert np.array(zerosum.Game(DataFrame(table, *labels))).tolist() == table.tolist()


def test_honest_games():
    assert zerosum.solve(DataFrame([[0, 1], [1, 0]])).value == F(1, 2)
    assert zerosum.solve(DataFrame([[4], [7]])).value == 7
    pennies = zerosum.Game([[1, -1], [-1, 1], [0, 0]], ["heads", "tails", "pass"], ["H", "T"])
    frame = DataFrame(pennies.payoffs, index=pennies.rows, columns=pennies.columns)
    assert zerosum.Game(frame) == pennies
    assert zerosum.solve(frame).value == 0


@pytest.mark.parametrize(
    ("text", "options", "reading"),
    [
        (PAIRS, {}, "each pair"),
        (PAIRS, LABELLED, "each pair"),
        (PAIRS, {"index_col": [0, 1]}, "each pair"),
        (PAIRS, {"header": None, "skiprows": 1, **LABELLED}, "each pair"),
        ("id,a,b|10,30,10|20,20,40", {}, "row labels"),
        ("id,a,b|1,30,10|2,20,40", {"dtype": str}, "row labels"),
        (",a,b|0,30,10|1,20,40", {}, "row labels"),
        (",1,2|1,30,10|2,20,40", {}, "row labels"),
        ("a,b|30,10|20,40", {}, "every cell"),
        ("Evens,1,3|1,30,10|3,20,40", LABELLED, "are headings"),
        (",L,R,Total|U,30,10,40|D,20,40,60|Total,50,50,100|,,,", LABELLED, "a total"),
        (",L,R,Row min|U,30,10,10|D,20,40,20|Column max,30,40,", LABELLED, "a total"),
        (",L,R|U,30,10|D,20,40|GRAND TOTAL:,50,50", LABELLED, "a total"),
        (",L,R,Total (£)|U,30,10,40|D,20,40,60|Total payoff,50,50,100", LABELLED, "a total"),
        (",move,L,R|0,1,30,10|1,2,20,40", {"index_col": 1}, "not needed"),
        (",L,R,mean|U,30,10,20|D,20,40,30", LABELLED, "a total"),
    ],
)
def test_a_file_that_is_mended_by_a_call(text, options, reading):
    frame = csv(text, **options)
    assert zerosum.solve(follow(refusal(zerosum.solve, frame), reading, frame=frame)).value == 25


@pytest.mark.parametrize(
    ("text", "reading"),
    [("move,L,R|1,30,10|2,20,40", "'move' is the row"), (PAIRS, "each pair")],
)
def test_a_file_that_was_saved_with_its_line_numbers(text, reading):
    frame = csv(csv(text).to_csv())
    for step in "not needed", reading:
        frame = follow(refusal(zerosum.solve, frame), step, frame=frame)
    assert zerosum.solve(frame).value == 25


@pytest.mark.parametrize("values", ["prize", ["prize"]])
@pytest.mark.parametrize("index", ["mine", ["round", "mine"]])
def test_the_margins_of_a_pivot_table(index, values):
    frame = csv(PAIRS).assign(round=1).pivot_table(values, index, "yours", margins=True)
    assert zerosum.solve(follow(refusal(zerosum.solve, frame), "a total", frame=frame)).value == 25


@pytest.mark.parametrize(
    ("text", "options", "mended", "value"),
    [
        ("3,-1|-2,1", {}, {"header": None}, F(1, 7)),
        ("3,-1|-2,1", {"dtype": str}, {"header": None}, F(1, 7)),
        ("1,1,-2|-1,3,1", {}, {"header": None}, F(-1, 5)),
        ("0,1|1,0|-1,-1", {}, {"header": None}, F(1, 2)),
        ("0,1,2|2,1,0|1,0,1", {}, {"header": None}, 1),
        ("b,.6,.5,.6|a,.5,.4,.3|c,.7,.4,.5", LABELLED, {"header": None}, F(1, 2)),
        ("Title|,L,R|U,3,1|D,2,4", {}, {"skiprows": 1, **LABELLED}, F(5, 2)),
        ("Title|3,1|2,4", {}, {"skiprows": 1, "header": None}, F(5, 2)),
        ("Title,,|,L,R|U,3,1|D,2,4", LABELLED, {"skiprows": 1}, F(5, 2)),
        (",Odds,Odds|,L,R|U,3,1|D,2,4", LABELLED, {"skiprows": 1}, F(5, 2)),
        (";L;R|U;3;1|D;2;4", LABELLED, {"sep": ";"}, F(5, 2)),
        ("\tL\tR|U\t3\t1|D\t2\t4", LABELLED, {"sep": "\t"}, F(5, 2)),
    ],
)
def test_a_file_that_must_be_read_again(text, options, mended, value):
    option, setting = next(iter(mended.items()))
    shown = 'sep=";"' if option == "sep" else f"{option}={setting}"  # one separator stands for all
    assert shown in refusal(zerosum.solve, csv(text, **options))
    assert zerosum.solve(csv(text, **options | mended)).value == value


@pytest.mark.parametrize(
    "frame",
    [
        DataFrame(A, columns=["left", "right"]),
        DataFrame(A, columns=[3, -1]),  # a spreadsheet's first row stays numbers
        DataFrame(A, Index(["b", "c"], name="a"), [1, 2]),
        DataFrame(A, [None, "down"]),
        DataFrame(A, ["up", "up"]),
        DataFrame(A, ["min", "max"]),
        DataFrame(A, columns=["", "right"]),
    ],
)
def test_an_honest_game_that_a_rule_catches_is_shown_the_way_out(frame):
    calls = [line.partition(", pass ")[2] for line in refusal(zerosum.solve, frame).splitlines()]
    call = next(call for call in calls if call in ("frame.to_numpy()", "frame.rename_axis(None)"))
    assert zerosum.solve(eval(call)).value == F(1, 5)


@pytest.mark.parametrize("text", ["a,b|3,1|2,4", "a,b,c|3,1,5|3,4,5"])
def test_payoffs_that_were_taken_for_row_labels(text):
    assert "without index_col" in refusal(zerosum.solve, csv(text, index_col=0))


@pytest.mark.parametrize("label", ["all in", "Total war", "maximal", "summer", "min bet", 7])
def test_a_move_that_only_resembles_a_margin(label):
    assert zerosum.solve(DataFrame(A, ["fold", label], ["fold", label])).value == F(1, 5)
    assert cards.expected_score(Series({"red": 2, label: 2})) == F(17, 6)


@pytest.mark.parametrize("options", [{}, {"dtype": str}])
@pytest.mark.parametrize(
    "game",
    [
        morra.parity_game(range(6)),
        morra.parity_game([1, 2]),
        morra.parity_game([1, 3, 4], [0, 5]),
        zerosum.Game(np.array(morra.calling_game(3))),
        zerosum.Game([[abs(i - j) for j in range(4)] for i in range(4)]),
        zerosum.Game([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], list("RPS"), list("RPS")),
        zerosum.Game([[1, -1], [-1, 1]], list("HT"), list("HT")),
    ],
    ids=lambda game: str(game.rows),
)
def test_ordinary_games_are_read_as_saved(game, options):
    frame = DataFrame(game.payoffs, list(game.rows), list(game.columns))
    saved = read_csv(io.StringIO(frame.to_csv()), index_col=0, **options)
    assert zerosum.Game(saved).payoffs == game.payoffs


def test_numbers_that_are_plainly_headings():
    typed = csv(", 0, 1, 2|0, 0, -1, 2|1, -1, 2, -3|2, 2, -3, 4", index_col=0)
    assert zerosum.Game(typed).payoffs == morra.parity_game(range(3)).payoffs
    backwards = csv("fingers,0,1,2|2,2,-3,4|1,-1,2,-3|0,0,-1,2")
    game = zerosum.Game(backwards.drop(columns="fingers"), rows=backwards["fingers"])
    assert (game.rows, game.payoffs) == ((2, 1, 0), zerosum.Game(typed).payoffs[::-1])
    assert zerosum.Game(typed, rows=[2, 1, 0]).payoffs == game.payoffs
    pivot = crosstab([2, 2, 5, 5], [3, 7, 3, 7], [2, -1, -1, 1], aggfunc="sum")
    for frame in (pivot, DataFrame(A, [3, 7], [3, 7])):
        assert zerosum.solve(frame).value == F(1, 5)


@pytest.mark.parametrize("options", [{}, {"dtype": str}, {"keep_default_na": False}])
def test_empty_rows_and_columns_are_dropped(options):
    frame = csv(",L,,R,|U,3,,1,|,,,,|D,2,,4,|,,,,", index_col=0, **options)
    assert zerosum.Game(frame) == zerosum.Game([[3, 1], [2, 4]], list("UD"), list("LR"))
    assert zerosum.Game(csv(",,|,3,1|,2,4", header=None, **options)).payoffs == ((3, 1), (2, 4))


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (",L,R|U,3,|D,2,4", "payoffs['U'][1]"),
        (",L,R,X|U,3,1,|D,2,4,", "payoffs['U'][2]"),
        (",L,R|U,3,1|D,2,4|Source: none", "payoffs['Source: none'][0]"),
    ],
)
def test_an_empty_cell_is_named(text, place):
    message = refusal(zerosum.solve, csv(text, index_col=0))
    assert message.startswith(f"{place}: expected a number, got the empty value")
