"""Sizes past which input is refused. They keep the work inside a browser's 2 GiB heap."""

from .messages import LinregError, figure

FILE_BYTES = 100 * 1024 * 1024
UNPACKED_BYTES = 400 * 1024 * 1024
ROWS = 1_000_000
COLUMNS = 50_000
CELLS = 50_000_000
DEGREE = 20
ITERATIONS = 10_000_000
# The edits go with every request, and must fit in a tab's storage.
EDITED_CHARACTERS = 1_000_000


def check_bytes(size: int) -> None:
    if size > FILE_BYTES:
        raise LinregError(
            "too_large", "The file is over the limit of 100 MB. Remove rows or columns."
        )


def check_shape(rows: int, columns: int, fix: str = "Remove rows or columns.") -> None:
    for size, limit, unit in (
        (rows, ROWS, "rows"),
        (columns, COLUMNS, "columns"),
        (rows * columns, CELLS, "cells"),
    ):
        if size > limit:
            raise LinregError(
                "too_large", f"The data is over the limit of {figure(limit)} {unit}. {fix}"
            )


def check_edits(characters: int) -> None:
    if characters > EDITED_CHARACTERS:
        message = (
            f"Edits are limited to {figure(EDITED_CHARACTERS)} characters in all, so nothing "
            "was changed. Make this change in the file, and open that again."
        )
        raise LinregError("too_large", message)
