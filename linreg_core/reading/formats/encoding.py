"""Bytes to text."""

from ...messages import LinregError, quoted

ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
    "cp1254",
    "gb18030",
    "cp932",
    "cp949",
]
_PIECE = 1 << 16
_MOST_WORDS = 2000
_GAPS = bytes.maketrans(b',;"', b"   ")


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    found = encoding or ("ascii" if data.isascii() else _detect(data))
    try:
        return data.decode(found), found
    except (LookupError, ValueError):
        message = (
            f"The file cannot be read as {quoted(encoding)}. Try another encoding."
            if encoding
            else "No table of numbers was found: the file is not text in a common encoding. "
            "Save it as CSV (UTF-8) or xlsx, or choose its encoding."
        )
        raise LinregError("encoding", message) from None


def _detect(data: bytes) -> str:
    # Imported late: the page fetches this package only when a file needs it.
    from chardet import detect

    found = detect(_distinct_words(data), prefer_superset=True, include_encodings=ENCODINGS)
    return found["encoding"] or "utf-8"


def _distinct_words(data: bytes) -> bytes:
    """Digits would drown the evidence."""
    words: dict[bytes, None] = {}
    start = 0
    while start < len(data) and len(words) < _MOST_WORDS:
        end = data.find(b"\n", start + _PIECE) + 1 or len(data)
        if not (piece := data[start:end]).isascii():
            found = piece.translate(_GAPS).split()
            words |= dict.fromkeys(word for word in found if word.isalpha() or not word.isascii())
        start = end
    return b" ".join(words) + b"\n"
