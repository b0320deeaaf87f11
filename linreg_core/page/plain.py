"""Types that the replies share. The page's own are generated from the annotations."""

from collections.abc import Mapping
from typing import Annotated

from ..arrays import Floats

# `Floats` may hold NaN, which the page gets as null. These never do.
Numbers = Annotated[Floats, "finite"]
House = Mapping[str, str]
Pair = tuple[float, float]

MOST_POINTS = 2000
