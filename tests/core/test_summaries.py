"""Only real totals go."""

import random

import pytest

from linreg_core import read_table
from tests.made_up import CLEAN, HOUSES, fitted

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
