"""The XML parts of a zipped workbook."""

import io

# Directly, since the page's runtime has no `xml` package.
import pyexpat
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from ... import limits
from ...messages import LinregError

Attributes = dict[str, str]
TextHandler = Callable[[str], None]
# A handler that wants its element's text returns a function to take it.
Handler = Callable[[Attributes], TextHandler | None]

# zipfile raises RuntimeError for a password or an unknown compression, KeyError for a lost part.
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    KeyError,
    RuntimeError,
    ValueError,
)


def damaged() -> LinregError:
    return LinregError(
        "workbook",
        "This file is damaged, protected by a password, or not an xlsx, xls or ods workbook. "
        "Open it in a spreadsheet and save it again.",
    )


class Archive:
    """Paths are given in lower case, since programs differ in theirs."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS as error:
            raise damaged() from error
        if sum(entry.file_size for entry in self._zip.infolist()) > limits.UNPACKED_BYTES:
            raise LinregError(
                "too_large",
                "This workbook unpacks to more than the limit of 400 MB. "
                "Save the sheet as CSV, of up to 100 MB.",
            )
        self.paths = {name.replace("\\", "/").lower(): name for name in self._zip.namelist()}

    def pieces(self, path: str) -> Iterator[bytes]:
        try:
            with self._zip.open(self.paths[path]) as part:
                while piece := part.read(1 << 20):
                    yield piece
        except _ZIP_ERRORS as error:
            raise damaged() from error

    def parse(self, path: str, handlers: Mapping[str, Handler]) -> None:
        """Calls the handler of each element, by its name without a prefix."""
        # The workbook reader takes no other encoding, and a damaged declaration is not looked up.
        parser = pyexpat.ParserCreate("utf-8")
        handler_of = cache(lambda name: handlers.get(_local(name)))

        def on_start(name: str, attributes: Attributes) -> None:
            if (handler := handler_of(name)) and (on_text := handler(attributes)):
                _gather_text(parser, on_text)

        parser.StartElementHandler = on_start
        try:
            for piece in self.pieces(path):
                parser.Parse(piece)
        except pyexpat.ExpatError as error:
            raise damaged() from error

    def elements(self, path: str, name: str) -> list[Attributes]:
        """The attributes of each element of this name, without their prefixes."""
        found: list[Attributes] = []
        self.parse(path, {name: found.append})
        return [{_local(key): text for key, text in given.items()} for given in found]


def _gather_text(parser: pyexpat.XMLParserType, on_text: TextHandler) -> None:
    """Only until the element ends: a call for every text and end would double the time."""
    pieces: list[str] = []

    def on_end(_: str) -> None:
        parser.CharacterDataHandler = parser.EndElementHandler = None
        on_text("".join(pieces))

    parser.CharacterDataHandler = pieces.append
    parser.EndElementHandler = on_end


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def whole(text: str | None, default: int = 1) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 12 else default
