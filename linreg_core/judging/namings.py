"""The columns that may tell which rows are about the same house."""

from ..reading import Table, names
from ..spec import Naming


def find_namings(table: Table) -> tuple[Naming, ...]:
    found = []
    for column in (each for each in table.columns if not each.is_numeric):
        if names.says(column.name, "address"):
            found.append(Naming(column.name, "address"))
        elif names.says(column.name, "identifier"):
            found.append(Naming(column.name, "identifier"))
        elif column.role == "label":
            found.append(Naming(column.name, "other"))
    return tuple(found)
