"""A fit of made-up sales while the page is idle.

Browsers compile WebAssembly as it is used, so without it a user's first file would pay for that.
"""

from .plain import to_json
from .result import fit
from .workspace import Workspace

_HEADER = "id,sold,price,beds,baths,living area,upstairs,basement,pool,built,zip,lat,long\n"
_DIFFERENT_ROWS, _COPIES = 1000, 9


def rehearse(work: Workspace) -> None:
    rows = "".join(map(_sale, range(_DIFFERENT_ROWS)))
    # A workspace of its own, so that nothing of the user's is forgotten.
    apart = Workspace()
    apart.load("data", (_HEADER + rows * _COPIES).encode())
    to_json(fit(apart, may_take_long=True))


def _sale(n: int) -> str:
    """With each kind of column that exports commonly have, since each takes its own code."""
    upstairs, basement, place = 700 + n * 7919 % 2500, n % 3 * (n % 400), n * n % 47
    area = upstairs + basement
    price = 50_000 + 150 * area + 4000 * place + n * 104_729 % 40_000
    sale = f'"{1000 + n * 7}",2024-{n % 12 + 1:02}-{n % 29 + 1:02},{price}'
    house = f"{n % 5},{1 + n % 7 / 4},{area},{upstairs},{basement},{n % 11 // 10},{1900 + n % 113}"
    return f"{sale},{house},{98001 + place},47.{n % 997},-122.{n * 31 % 499}\n"
