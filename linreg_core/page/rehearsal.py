"""A fit of made-up sales while the page is idle.

Browsers compile WebAssembly as it is used, so without it a user's first file would pay for that.
"""

from ..plain import to_json
from .carrying import follow
from .following import columns_of
from .result import fit
from .workspace import Workspace

_HEADER = "reference,district,kind,heating,area,rooms,storey,fee,sold,price\n"
_KINDS = ("flat", "terrace", "detached", "studio")
_HEATING = ("gas", "oil", "heat pump")
_DIFFERENT_ROWS, _COPIES = 1000, 9


def rehearse(work: Workspace) -> None:
    # A workspace of its own, so that nothing of the user's is forgotten.
    apart = Workspace()
    apart.load("data", made_up_sales().encode())
    to_json(follow(apart, columns_of(apart.as_read, apart.edited("data")), [], {}))
    to_json(fit(apart, may_take_long=True))


def made_up_sales() -> str:
    rows = list(map(_sale, range(_DIFFERENT_ROWS))) * _COPIES
    return _HEADER + "".join(f"R{number},{row}" for number, row in enumerate(rows))


def _sale(n: int) -> str:
    """With each kind of column that exports commonly have, since each takes its own code."""
    area, district, fee = 30 + n * 7919 % 1500 / 10, n * n % 47, 80 + n % 90 if n % 9 else ""
    price = round((1500 + 60 * district) * area * (0.9 + n * 104_729 % 200 / 1000))
    home = f"District {chr(65 + district % 26)},{_KINDS[n % 4]},{_HEATING[n % 3]},{area:.1f}"
    return f"{home},{1 + n % 5},{n % 7},{fee},2024-{n % 12 + 1:02}-{n % 28 + 1:02},{price}\n"
