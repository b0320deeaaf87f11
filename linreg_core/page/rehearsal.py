"""A fit of made-up sales while the page is idle.

Browsers compile WebAssembly as it is used, so without it a user's first file would pay for that.
"""

from .result import fit
from .workspace import Workspace

_ROWS = 5000


def rehearse(work: Workspace) -> None:
    lines = ["id,date,sqft,beds,baths,latitude,zip,price"]
    for n in range(_ROWS):
        area, place = 700 + n * 7919 % 2500, n * n % 23
        price = 50_000 + 150 * area + 4000 * place + n * 104_729 % 40_000
        day = f"2024-{n % 12 + 1:02}-{n % 28 + 1:02}"
        lines.append(
            f'"{n}",{day},{area},{n % 5},{1 + n % 7 / 4},47.{n % 997},{98001 + place},{price}'
        )
    # A workspace of its own, so that nothing of the user's is forgotten.
    apart = Workspace()
    apart.load("data", "\n".join(lines).encode())
    fit(apart, may_take_long=True)
