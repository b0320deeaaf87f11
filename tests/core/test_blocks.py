"""A pass reuses the block that the last one ended on, and must never see stale rows in it."""

import numpy as np
import pytest

from linreg_core.solvers.blocks import CentredBlocks

ROWS = 120_000


@pytest.fixture
def blocks():
    """Each centred row is its own position, and that negated."""
    positions = np.arange(ROWS, dtype=float)
    return CentredBlocks([positions + 7, 3 - positions], [7.0, 3.0])


def holds_its_rows(rows, block):
    positions = np.arange(rows.start, rows.stop)
    return np.array_equal(block, np.column_stack([positions, -positions]))


def test_passes_in_either_direction_give_every_row_once(blocks):
    for backwards in (True, False, False, True, True):
        visits = np.zeros(ROWS)
        for rows, block in blocks.each(backwards=backwards):
            assert holds_its_rows(rows, block)
            visits[rows] += 1
        assert (visits == 1).all()


def test_a_pass_is_not_disturbed_by_another_during_it(blocks):
    list(blocks.each())
    for rows, block in blocks.each():
        assert all(holds_its_rows(*other) for other in blocks.each(backwards=True))
        assert holds_its_rows(rows, block)


def test_a_pass_that_is_given_up_leaves_nothing_stale(blocks):
    list(blocks.each(backwards=True))
    next(blocks.each(backwards=True))
    assert holds_its_rows(*next(blocks.each()))
