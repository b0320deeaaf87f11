"""Only real totals go."""

import random

import pytest

from linreg_core import read_table
from tests.made_up import CLEAN, HOUSES, INPUTS, fitted

KINDS = {
    "digits": lambda source: source.randint(0, 9),
    "counts": lambda source: int(source.expovariate(0.4)),
    "areas": lambda source: round(source.lognormvariate(4.4, 0.5)),
    "round prices": lambda source: 5000 * round(source.lognormvariate(3.5, 0.8) + 1),
}


def clean_table(seed):
    source = random.Random(seed)
    rows = source.choice([5, 6, 8, 12, 20, 50, 200] * 3 + [1000, 3000])
    kinds = source.choices(list(KINDS), k=source.randint(2, 6))
    lines = ["grade," + ",".join(f"c{n}" for n in range(len(kinds))) + ",copy"]
    for _ in range(rows):
        cells = [KINDS[kind](source) for kind in kinds]
        grade = source.choice(["Good", "Average", "Poor", "Fair"])
        lines.append(",".join(map(str, [grade, *cells, round(cells[-1] * 0.9, 1)])))
    return "\n".join(lines), rows


@pytest.mark.parametrize("batch", range(5))
def test_clean_random_tables_lose_no_row(batch):
    for seed in range(20 * batch, 20 * batch + 20):
        text, rows = clean_table(seed)
        table = read_table(text)
        assert (len(table), table.faults) == (rows, {}), seed


def test_as_written_loses_no_row_to_arithmetic_alone():
    area, beds, price = map(sum, zip(*HOUSES, strict=True))
    bare, named = f"{CLEAN}{area},{beds},{price}", f"{CLEAN}Total,{beds},{price}"
    assert fitted(bare).rows_used == 14
    assert [fitted(text, as_written=True).rows_used for text in (bare, named)] == [15, 14]


@pytest.mark.parametrize(
    ("name", "rows", "slope"),
    [("median_row.csv", 25, 114.77), ("totals_with_a_hidden_row.xlsx", 8, 117.87)],
)
def test_labelled_summaries_are_no_houses(name, rows, slope):
    model = fitted(INPUTS / "faults" / name)
    assert (model.rows_used, model.theta[1]) == (rows, pytest.approx(slope, abs=0.005))


ADDRESSES = [f"{n + 1} Elm St" for n in range(14)]
TOWNS = [f"Town {letter}" for letter in "ABCDEFGHIJKLMN"]


def summaries_among(names):
    """The names of the rows that are taken for summaries, where no arithmetic matches."""
    lines = [f"{name},{900 + 137 * n},{150_000 + 977 * n * n}" for n, name in enumerate(names)]
    return [names[row] for row in sorted(read_table("\n".join(["name,area,price", *lines])).faults)]


@pytest.mark.parametrize(
    "label", ["Total", "TOTAL:", "Grand total", "Sub-total", "Median", "Итого"]
)
@pytest.mark.parametrize("names", [ADDRESSES, ADDRESSES[:4], TOWNS * 3])
def test_a_bare_label_among_names_needs_no_arithmetic(names, label):
    assert summaries_among([*names, label]) == [label]
    assert summaries_among([*names[:-1], label, names[-1]]) == [label]


def test_a_word_that_is_also_a_name_needs_another_beside_it():
    assert summaries_among([*ADDRESSES, "Min", "Max"]) == ["Min", "Max"]
    assert summaries_among(["Ann", "Bob", "Max", "Eve", "Ida", "Joe"]) == []


@pytest.mark.parametrize(
    "names",
    [
        [*ADDRESSES, "12 Median", "Total Wine Plaza"],
        ["Excellent", "Good", "Average", "Fair", "Poor"],
        ["A", "B", "C"] * 5 + ["Average"],
        ["Total", *TOWNS] * 3,
        [""] * 9 + ["corner lot", "needs work", "new roof", "Average"],
    ],
)
def test_a_word_that_may_be_a_value_stays(names):
    assert summaries_among(names) == []


def test_a_row_with_an_address_is_no_summary_for_a_remark():
    remarks = [*TOWNS[:13], "Average"]
    lines = [f"{ADDRESSES[n]},{remarks[n]},{a},{price}" for n, (a, _, price) in enumerate(HOUSES)]
    assert not read_table("\n".join(["address,remark,area,price", *lines])).faults


def test_longer_labels_are_borne_out_by_their_figures():
    text = (INPUTS / "faults" / "median_row.csv").read_text("utf-8")
    assert fitted(text.replace("Median", "Median of the sales")).rows_used == 25
    # It counts one more house than are shown.
    shown = [f"{ADDRESSES[n]},{area},{price}" for n, (area, _, price) in enumerate(HOUSES[:6])]
    area, _, price = map(sum, zip(*HOUSES[:7], strict=True))
    table = read_table("\n".join(["address,area,price", *shown, f"Total sales,{area},{price}"]))
    assert list(table.faults) == [6]


def test_a_named_subtotal_may_cover_only_two_rows():
    lines = ["district,area,beds,price"]
    for pair in zip(HOUSES[::2], HOUSES[1::2], strict=True):
        lines += ["North,{},{},{}".format(*house) for house in pair]
        lines.append("North total,{},{},{}".format(*map(sum, zip(*pair, strict=True))))
    assert sorted(read_table("\n".join(lines)).faults) == list(range(2, 21, 3))


def test_a_total_with_no_label_is_found_where_a_ratio_is_the_largest_column():
    total = tuple(map(sum, zip(*HOUSES, strict=True)))
    lines = [f"{beds},{price / 1e4},{price / area:.0f}" for area, beds, price in [*HOUSES, total]]
    assert list(read_table("\n".join(["beds,price,rate", *lines])).faults) == [14]
