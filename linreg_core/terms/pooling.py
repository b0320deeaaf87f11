"""Which levels of a category have enough rows for a term of their own."""

import numpy as np

from ..arrays import Flags, Ints


def common_levels(counts: Ints, is_place: bool, most: int | None) -> Flags:
    # A place keeps its own price even with one sale, unless such places are many.
    keeps_singles = is_place and (counts == 1).sum() <= counts.sum() / 50
    is_common = counts >= (1 if keeps_singles else 2)
    if most is not None:
        is_common[np.argsort(-counts, kind="stable")[most:]] = False
    return is_common
