from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core import LinregError, read_table
from linreg_core.explaining import report
from linreg_core.plain import to_json
from tests.made_up import INPUTS, fitted

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
SAMPLES = [
    path.read_bytes() for path in sorted(INPUTS.iterdir()) if path.suffix not in (".json", "")
]
CELLS = st.sampled_from(
    [
        *"0123,;\t\"' -%|#",
        "",
        "1.250",
        "2,5",
        "1e200",
        "1e-300",
        "NA",
        "price",
        "id",
        "zip",
        "Total",
        "3/4/2020",
        "31 Feb 2020",
        "5 m2",
        "7 sqft",
        "$9",
        "٣",
        "²",
        "\0",
    ]
)


def assert_table_or_our_error(source, **options):
    with suppress(LinregError):
        model = fitted(source, **options)
        assert model.rows_used >= 2
        assert to_json([report.summary(model), report.terms(model), model.notices])


@seeded
@given(st.binary(max_size=200) | st.text(max_size=200))
def test_arbitrary_bytes(source):
    assert_table_or_our_error(source)


@seeded
@given(st.sampled_from(SAMPLES), st.integers(0, 6000), st.integers(0, 20), st.binary(max_size=4))
def test_damaged_files(sample, place, removed, added):
    place %= len(sample)
    assert_table_or_our_error(sample[:place] + added + sample[place + removed :])


@seeded
@given(
    st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=8),
    st.sampled_from(",;\t "),
    st.sampled_from(
        [
            {},
            {"method": "gradient", "iterations": 20},
            {"ridge": "auto"},
            {"intercept": False, "degree": 2},
        ]
    ),
)
def test_odd_tables(rows, separator, options):
    assert_table_or_our_error("\n".join(separator.join(row) for row in rows), **options)


@seeded
@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=2, max_size=8),
    st.sampled_from(
        [(",", "."), (".", ","), (" ", ","), ("\u202f", ","), ("'", "."), ("", "."), ("", ",")]
    ),
    st.sampled_from(["{}", "${}", "{} €", "R$ {}", "{} sqft", "CHF {}"]),
    st.sampled_from(["-{}", "({})", "−{}"]),
    st.integers(0, 4),
)
def test_formatted_numbers_come_back_or_are_asked_about(integers, marks, dress, negative, decimals):
    values = [Decimal(whole).scaleb(-decimals) for whole in integers]

    def write(value):
        text = dress.format(f"{abs(value):,f}".translate({44: marks[0], 46: marks[1]}))
        return negative.format(text) if value < 0 else text

    text = "\n".join(["x;y", *(f"{write(value)};{row}" for row, value in enumerate(values))])
    column = read_table(text)["x"]
    if column.question:
        column = read_table(text, decimal=marks[1])["x"]
    # Money written with exactly three decimals is taken as grouped, as the docs say.
    if not (decimals == 3 and dress not in ("{}", "{} sqft")):
        assert column.values.tolist() == pytest.approx(
            [float(value) for value in values], rel=1e-15
        )
