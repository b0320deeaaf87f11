"""A table whose cells are parted by commas, tabs or another separator."""

from ..layout.grid import lay_out
from ..table import Origin
from .delimited import split_text
from .request import Reading, Request


def read_text_table(text: str, request: Request) -> Reading:
    settings = request.settings
    one_column = (settings.decimal or ".") if request.wanted_columns == 1 else None
    separator, records = split_text(text, settings.separator, one_column)
    grid = lay_out(records, separator, settings.header, request.is_training)
    return grid, Origin("text", separator=separator)
