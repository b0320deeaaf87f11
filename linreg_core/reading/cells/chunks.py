"""A few thousand cells of one column, held without a Python object for each."""

import numpy as np
from numpy.typing import NDArray

from ...arrays import Ints

SEPARATOR = "\0"
# Short cells as UTF-8: a column for each cell and a row for each place, lined up at their ends,
# with zeros before them. Arithmetic can then work on all the cells at once.
ByteMatrix = NDArray[np.uint8]
# Cells that are long, or few, are one text, parted by SEPARATOR.
Chunk = ByteMatrix | str

FEWEST_PACKED = 100
_WIDEST = 16
# No UTF-8 has this byte.
_END = 0xFF
_END_AS_SEPARATOR = bytes.maketrans(bytes([_END]), SEPARATOR.encode())
_DIGITS_AS_ONES = bytes.maketrans(b"23456789", b"11111111")
_SCRAMBLER, _BUCKET_BITS = np.uint64(0x9E3779B97F4A7C15), 15


def cut(data: bytes, starts: Ints, ends: Ints) -> list[Chunk]:
    """A chunk for each row of `starts` and `ends`, which say where in `data` its cells lie."""
    lengths = ends - starts
    widths = lengths.max(axis=1, initial=1).tolist()
    padded = bytes(_WIDEST) + data
    chunks: list[Chunk] = []
    for column, width in enumerate(widths):
        if width <= _WIDEST:
            chunks.append(_byte_matrix(padded, ends[column], lengths[column], width))
        else:
            spans = map(slice, starts[column].tolist(), ends[column].tolist())
            chunks.append(_decoded(SEPARATOR.encode().join([data[span] for span in spans])))
    return chunks


def _byte_matrix(padded: bytes, ends: Ints, lengths: Ints, width: int) -> ByteMatrix:
    # Overlapping items, so that one look-up fetches the last `width` bytes before a cell's end.
    count = len(padded) - _WIDEST + 1
    windows = np.ndarray(count, f"V{width}", padded, offset=_WIDEST - width, strides=(1,))
    matrix = windows[ends].view(np.uint8).reshape(-1, width).T.copy()
    from_the_end = np.arange(width, 0, -1, dtype=np.uint8)[:, None]
    matrix *= (from_the_end <= lengths.astype(np.uint8)).view(np.uint8)
    return matrix


def packed(chunk: Chunk) -> Chunk:
    """As a byte matrix, if its cells are many and short."""
    if not isinstance(chunk, str) or chunk.count(SEPARATOR) < FEWEST_PACKED:
        return chunk
    data = (chunk + SEPARATOR).encode(errors="surrogatepass")
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == 0)
    lengths = ends - np.append(0, ends[:-1] + 1)
    width = int(lengths.max(initial=1))
    return _byte_matrix(bytes(_WIDEST) + data, ends, lengths, width) if width <= _WIDEST else chunk


def text_of(chunk: Chunk) -> str:
    if isinstance(chunk, str):
        return chunk
    ended = np.full((len(chunk) + 1, chunk.shape[1]), _END, np.uint8)
    ended[:-1] = chunk
    return _decoded(ended.tobytes("F").translate(_END_AS_SEPARATOR, b"\0")[:-1])


def texts_at(chunk: Chunk, offsets: Ints) -> list[str]:
    if isinstance(chunk, str):
        texts = chunk.split(SEPARATOR)
        return [texts[offset] for offset in offsets.tolist()]
    return text_of(chunk[:, offsets]).split(SEPARATOR)


def filled(chunk: Chunk) -> Ints:
    """The offsets of the cells that are not empty."""
    if isinstance(chunk, str):
        return np.flatnonzero(list(map(len, chunk.split(SEPARATOR))))
    return np.flatnonzero(chunk[-1] != 0)


def first_alike(chunk: Chunk) -> Ints:
    """For each cell, the offset of an earlier one with the same text, or else its own."""
    if isinstance(chunk, str):
        return np.arange(chunk.count(SEPARATOR) + 1)
    own, padded = np.arange(chunk.shape[1]), np.zeros((chunk.shape[1], _WIDEST), np.uint8)
    padded.T[: len(chunk)] = chunk
    low, high = padded.view(np.uint64).T
    # Cells that fall into one bucket are probably alike, and are then compared.
    buckets = ((low * _SCRAMBLER + high) * _SCRAMBLER >> np.uint64(64 - _BUCKET_BITS)).astype(
        np.intp
    )
    first_in = np.empty(1 << _BUCKET_BITS, np.intp)
    first_in[buckets[::-1]] = own[::-1]
    firsts = first_in[buckets]
    return np.where((low[firsts] == low) & (high[firsts] == high), firsts, own)


def digit_mask(chunk: Chunk) -> Chunk:
    """With 1 for every digit but 0, which leaves a column of numbers few different cells."""
    if isinstance(chunk, str):
        return _decoded(chunk.encode(errors="surrogatepass").translate(_DIGITS_AS_ONES))
    masks = chunk.tobytes().translate(_DIGITS_AS_ONES)
    return np.frombuffer(masks, np.uint8).reshape(chunk.shape)


def may_have_letters(chunk: Chunk) -> bool:
    return isinstance(chunk, str) or bool(chunk.max() >= ord("A"))


def has_cell(chunk: Chunk, text: str) -> bool:
    # Looking for one byte is quick, and nearly always settles it.
    first = text.encode(errors="surrogatepass")[:1]
    if not isinstance(chunk, str) and first not in chunk.tobytes():
        return False
    return f"{SEPARATOR}{text}{SEPARATOR}" in f"{SEPARATOR}{text_of(chunk)}{SEPARATOR}"


def has_point(chunk: Chunk) -> bool:
    return "." in chunk if isinstance(chunk, str) else b"." in chunk.tobytes()


def _decoded(data: bytes) -> str:
    return data.decode(errors="surrogatepass")
