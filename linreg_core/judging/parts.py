"""The computed columns that the judge may propose: parts of a text, and measures inside one.

Each has a name that says what it is, so a setting can name one whether or not it is proposed.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from ..arrays import Ints
from ..formulas import names_in
from ..formulas.grammar import written
from ..formulas.texts import left, number, piece, word
from ..reading import Column, Table, names
from ..reading.cells.measures import FLOOR_UNITS, measure_in
from ..settings import STAGES, Settings, Stage
from ..terms.fingerprints import text_codes
from .sample import MOST_COLUMNS, Profile
from .subject import counts_rooms, is_floor_area

# A name, a formula, and that formula in Python.
Part = tuple[str, str, Callable[[str], str]]

# Of parts that tell the rows apart alike, the earlier is taken.
_PARTS: tuple[Part, ...] = (
    ("first part of {}", "piece({}, 1)", lambda text: piece(text, 1)),
    ("last part of {}", "piece({}, -1)", lambda text: piece(text, -1)),
    ("second part of {}", "piece({}, 2)", lambda text: piece(text, 2)),
    ("next to last part of {}", "piece({}, -2)", lambda text: piece(text, -2)),
    ("third to last part of {}", "piece({}, -3)", lambda text: piece(text, -3)),
    ("first word of {}", "word({}, 1)", lambda text: word(text, 1)),
    ("last word of {}", "word({}, -1)", lambda text: word(text, -1)),
    ("next to last word of {}", "word({}, -2)", lambda text: word(text, -2)),
    ("last word of first part of {}", "word(piece({}, 1), -1)", lambda t: word(piece(t, 1), -1)),
    ("first word of last part of {}", "word(piece({}, -1), 1)", lambda t: word(piece(t, -1), 1)),
)
_OF_A_CODE: tuple[Part, ...] = (
    ("first 2 characters of {}", "left({}, 2)", lambda text: left(text, 2)),
    ("first 3 characters of {}", "left({}, 3)", lambda text: left(text, 3)),
    ("first 4 characters of {}", "left({}, 4)", lambda text: left(text, 4)),
)
_MEASURES = {"floor area": FLOOR_UNITS, "rooms": ("rooms",), "beds": ("beds",)}
_PROBED_FOR_MEASURES, _MOST_HEADINGS = 60, 0.6
# More words are prose. A part is tried on all the sample only if it repeats in the first rows.
_MOST_WORDS, _LEAST_REPEATED = 16, 0.25


def named_parts(
    table: Table, settings: Settings, stages: Sequence[Stage] = STAGES
) -> dict[str, str]:
    """The formula of each such column that the user's settings or formulas name."""
    named = [name for text in settings.columns.values() for name in names_in(text)]
    named += settings.named_columns([stage for stage in stages if stage != "table"])
    own = Table.of_names(list(settings.columns))
    if not (absent := [name for name in named if not table.find(name) and not own.find(name)]):
        return {}
    formulas = find_measures(table, np.arange(len(table))[:: len(table) // 200 + 1])
    for column in _texts(table):
        formulas |= {name: text for name, text, _ in _parts(column.name, _PARTS + _OF_A_CODE)}
    wanted = set(map(Table.of_names(list(formulas)).true_name, absent))
    return {name: formula for name, formula in formulas.items() if name in wanted}


def renamed_parts(renames: Mapping[str, str]) -> dict[str, str]:
    return {
        name.format(old): name.format(new)
        for old, new in renames.items()
        for name, _, _ in _PARTS + _OF_A_CODE
    }


def _texts(table: Table) -> list[Column]:
    columns = table.file_columns[:MOST_COLUMNS]
    return [c for c in columns if not c.is_numeric and c.cells and "`" not in c.name]


def _parts(name: str, kinds: Sequence[Part]) -> list[Part]:
    return [(title.format(name), text.format(written(name)), apply) for title, text, apply in kinds]


def find_measures(table: Table, rows: Ints) -> dict[str, str]:
    """A floor area or a count of rooms that is only in a heading."""
    if not names.are_about_homes(table.names):
        return {}
    numbers = [column for column in table.file_columns if column.role == "number"]
    wanted = [] if any(map(is_floor_area, numbers)) else ["floor area"]
    wanted += [] if any(map(counts_rooms, table.file_columns)) else ["rooms", "beds"]
    rows, found = np.sort(rows[:_PROBED_FOR_MEASURES]), dict[str, str]()
    for name in wanted:
        best, formula = _MOST_HEADINGS * len(rows), None
        for column in _texts(table):
            texts = column.texts(rows)
            units = [m.partition(" ")[2] for t in texts if (m := measure_in(_MEASURES[name], t))]
            units = [unit.lstrip("0123456789 ") for unit in units]
            if len(units) < best or not units:
                continue
            unit = max(sorted(set(units)), key=units.count)
            values = np.array([number(text, unit) for text in texts])
            # The file may have this column after all, under a name that does not say so.
            if not any((np.abs(values - c.values[rows]) < 1).mean() > 0.5 for c in numbers):
                best, formula = len(units) + 1, f'number({written(column.name)}, "{unit}")'
        found |= {name: formula} if formula else {}
    return found


def parts_of(source: Profile) -> Iterator[tuple[str, str, Ints]]:
    """The name and the formula of each part that repeats, with its level in each sampled row."""
    probe = source.first_texts
    is_code = source.says("postal") or (
        max(map(len, probe)) <= 8 and not source.says("identifier", "date") and _are_codes(probe)
    )
    joined = "".join(probe)
    is_prose = len(joined.split()) > _MOST_WORDS * len(probe)
    if is_prose or joined.count("://") > len(probe) / 2 or "`" in source.name:
        return
    kinds = _PARTS if any(separator in joined for separator in " ,;/|(\n") else ()
    seen = {text_codes(probe).tobytes()}
    for name, formula, apply in _parts(source.name, kinds + (_OF_A_CODE if is_code else ())):
        codes = text_codes(list(map(apply, probe)))
        counts = np.bincount(codes)[codes]
        is_repeated = ((counts > 1) & (counts < len(probe))).mean() >= _LEAST_REPEATED
        if is_repeated and codes.tobytes() not in seen:
            seen.add(codes.tobytes())
            parts = {text: apply(text) for text in set(source.texts)}
            yield name, formula, text_codes([parts[text] for text in source.texts])


def _are_codes(texts: list[str]) -> bool:
    """Letters and digits together, as in LS6 2AB."""
    mixed = (any(map(str.isdigit, t)) and any(map(str.isalpha, t)) for t in texts)
    return sum(mixed) > len(texts) / 2
