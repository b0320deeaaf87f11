"""A web page or an XML spreadsheet, which many sites export under an .xls name."""

import re

from ..layout.grid import lay_out
from ..table import Origin
from .request import Reading, Request

_MARKUP = re.compile(r"\s*<(?:!doctype|\?xml|html|table|meta|head|body|div|style)", re.IGNORECASE)


def read_web_page(text: str, request: Request) -> Reading | None:
    if not _MARKUP.match(text):
        return None
    # Imported late: few files need it, and start-up time counts.
    from .markup import markup_records

    grid = lay_out(iter(markup_records(text)), None, request.settings.header, request.is_training)
    return grid, Origin("web page", tells_hidden=False)
