"""The quick ways of reading and solving give what the careful ways give."""

import csv
import io
import random
from statistics import stdev

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mpmath import matrix, mp

from linreg_core import Table, read_table
from linreg_core.reading.cells.chunks import packed, text_of
from linreg_core.reading.cells.packed import Cells
from linreg_core.reading.cells.plain_numbers import plain_numbers
from linreg_core.reading.formats.plain_lines import split_plain
from tests.made_up import analysed, fitted, sales

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)
CELLS = st.sampled_from(["1", "a", '"b,2"', '""', "", "é1", "long" * 5]) | st.text(
    '1a," \n', max_size=4
)


@seeded
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=3))
def test_lines_split_in_bulk_are_those_of_csv(rows):
    text = "".join(f"{a},x,7,{b}\n" for a, b in rows)
    read = list(csv.reader(io.StringIO(text), skipinitialspace=True))
    if columns := split_plain(text.encode(), ",", 4):
        assert [text_of(column).split("\0") for column in columns] == [
            list(c) for c in zip(*read, strict=True)
        ]


@seeded
@given(st.text("0159.-", max_size=5) | st.from_regex(r"-?[0-9]{0,9}\.?[0-9]{0,9}", fullmatch=True))
def test_numbers_read_in_bulk_are_those_of_float(cell):
    found = plain_numbers(packed("\0".join([cell, *["12.5", "-7"] * 50, cell])))
    try:
        expected = float(cell or "nan")
    except ValueError:
        assert found is None
    else:
        np.testing.assert_array_equal(found, [expected, *[12.5, -7] * 50, expected])


@seeded
@given(st.lists(st.text("ab é€", max_size=5) | st.text("ab", min_size=15, max_size=17), min_size=1))
def test_packed_cells_give_back_their_texts(kinds):
    texts = [kinds[n * n % len(kinds)] for n in range(150)]
    cells = Cells([packed("\0".join(texts))], len(texts))
    found, codes = cells.distinct()
    assert list(cells) == [found[code] for code in codes] == texts
    assert found == list(dict.fromkeys(texts))
    assert cells.at([149, 3]) == [texts[149].strip(), texts[3].strip()]
    assert cells.sample() == [text for text in texts if text]


def test_cells_that_share_a_bucket_stay_apart():
    # Thousands of different texts cannot all miss each other.
    texts = [f"{'parcel no ' * (n % 2)}{n * 7 % 9001}" for n in range(20_000)]
    rows = [f"{n},{text},{n % 97}" for n, text in enumerate(texts)]
    found, codes = read_table("\n".join(["x,lot,y", *rows]))["lot"].cells.distinct()
    assert (found, [found[code] for code in codes]) == (list(dict.fromkeys(texts)), texts)


@pytest.mark.parametrize("offset", [0, 3, 1e9])
def test_a_columns_scale_is_right_far_from_zero(offset):
    x = np.random.default_rng(1).normal(offset, 2, 30_000)
    model = analysed(Table.from_numbers({"x": x, "y": x + np.sin(x)}))
    assert model.theta_scaled[1] / model.theta[1] == pytest.approx(stdev(x.tolist()), rel=1e-12)


def test_a_fit_leaves_the_given_numbers_alone():
    given = dict(zip("aby", np.random.default_rng(2).uniform(1, 9, (3, 500)), strict=True))
    for values in given.values():
        values.flags.writeable = False
    exact = np.linalg.lstsq(np.c_[np.ones(500), given["a"], given["b"]], given["y"])[0]
    for method in ("normal", "gradient"):
        model = analysed(Table.from_numbers(given), method=method)
        assert model.theta == pytest.approx(exact, rel=1e-6)
        assert len(model.validation.chosen().residuals) == 500


@pytest.mark.parametrize("slip", ["", "area,town,price", "A note", "1,2", '5,"two\nlines",9'])
def test_a_slip_deep_in_a_long_file_keeps_every_row_and_line(slip):
    rows = [f'{n + 500},"Côte, {n % 7}",{n * 3 + 1000}' for n in range(10_000)]
    table = read_table("\n".join(["area,town,price", *rows[:6000], slip, *rows[6000:]]))
    areas = table["area"].values
    assert areas[areas >= 500].tolist() == list(range(500, 10_500))
    assert table.lines[-1] == 10_002 + slip.count("\n")
    assert table["town"].texts([len(table) - 1]) == ["Côte, 3"]


@pytest.mark.parametrize(
    ("form", "factor"),
    [("${:,}", 1), ("{:,}.50 USD", None), ("-${:,}", -1), ("({:,})", -1), ("${:,}k", 1000)],
)
def test_a_long_column_of_money(form, factor):
    prices = np.array(random.Random(1).sample(range(900, 2_000_000), 5000))
    lines = [f"{n}\t{form.format(price)}" for n, price in enumerate(prices.tolist())]
    found = read_table("\n".join(["x\tprice", *lines]))["price"].values
    assert found.tolist() == (prices * factor if factor else prices + 0.5).tolist()


@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"degree": 6}])
def test_dummies_by_counts_give_the_exact_answer(options):
    header, *rows = sales(60).splitlines()
    text = "\n".join([f"roof,{header}", *(f"{'abcde'[n * n % 7]},{r}" for n, r in enumerate(rows))])
    model = fitted(text, features=["roof", "area", "beds"], roles={"beds": "category"}, **options)
    problem = model.estimate.problem
    assert len(problem.x.dummies) == 2
    with mp.workdps(80):
        x = matrix(problem.x[:].tolist())
        for position, column in problem.x.dense.items():
            if column.low is not None:
                x[:, position] += matrix(column.low.tolist())
        x = matrix([[1] * problem.intercept + row for row in x.tolist()])
        exact = (x.T * x) ** -1 * (x.T * matrix(problem.y.tolist()))
    assert model.theta == pytest.approx([float(each) for each in exact], rel=1e-12)
