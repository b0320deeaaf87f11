"""A table as a Spec has it: cleaned, with its computed columns, and each column in its part."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Ints
from ..formulas import with_formulas
from ..messages import Fix, LinregError, quoted
from ..reading import Column, Table
from ..reading.cells.cleaning import cleaned
from ..reading.cells.columns import as_numbers
from ..reading.cells.levels import levels_of
from ..reading.cells.packed import Cells
from ..spec import CategorySpec, Preparation, Spec, Subject
from .location import Location
from .repeats import Repeats


def prepared(table: Table, preparation: Preparation) -> Table:
    """Formulas see the cleaned numbers, even of a column that then becomes a category."""
    roles, cleanings = preparation.roles, preparation.cleanings

    def as_cleaned(column: Column) -> Column:
        column = (
            as_numbers(column)
            if roles.get(column.name) == "number" and not column.is_numeric
            else column
        )
        return cleaned(column, cleanings.get(column.name), preparation.trusted_rows)

    def in_role(column: Column) -> Column:
        return with_role(column, roles.get(column.name), len(table))

    table = replace(table, columns=list(map(as_cleaned, table.columns)))
    table = with_formulas(table, preparation.formulas, cleanings)
    return replace(table, columns=list(map(in_role, table.columns)))


def with_role(column: Column, role: str | None, count: int) -> Column:
    if role == "label":
        cells = column.cells or Cells.of(column.texts(np.arange(count)))
        return Column(column.name, "label", cells, remark="a row number")
    return levels_of(column, count) if role == "category" else column


@dataclass(frozen=True, eq=False)
class Dataset:
    # After the Spec's preparation.
    table: Table
    spec: Spec
    # Slow to find, and so shared by the models that are tried on the same rows.
    repeats: Repeats

    @classmethod
    def of(cls, table: Table, spec: Spec) -> "Dataset":
        return cls(table, spec, Repeats(table, table[spec.target], spec.subject, spec.rows))

    def sample(self, rows: Ints, most: int) -> Ints:
        """The same rows, in whatever order the file has them."""
        return rows if len(rows) <= most else np.sort(self.repeats.sample(rows, most))

    @property
    def subject(self) -> Subject:
        return self.spec.subject

    @cached_property
    def target(self) -> Column:
        return self.table[self.spec.target]

    @cached_property
    def features(self) -> list[Column]:
        return [self.table[feature.name] for feature in self.spec.features]

    @property
    def weights(self) -> Column | None:
        return self.table[self.spec.weights] if self.spec.weights else None

    @cached_property
    def sale_date(self) -> Column | None:
        date = self.table[self.subject.date] if self.subject.date else None
        return None if date and date.question else date

    @cached_property
    def latest_sale(self) -> float:
        """NaN without a date of sale."""
        date = self.sale_date
        return float(np.fmax.reduce(date.values[self.spec.rows])) if date else np.nan

    @cached_property
    def rows_used(self) -> int:
        return len(self.spec.rows)

    @cached_property
    def location(self) -> Location | None:
        if not (names := self.subject.coordinates):
            return None
        return Location(self.table[names.north], self.table[names.east], names.km_east)

    @cached_property
    def enclosing(self) -> dict[str, list[Column]]:
        """For each feature that is a category, the wider ones that can price an unknown level."""
        return {
            feature.name: [self.table[name] for name in feature.within]
            for feature in self.spec.features
            if isinstance(feature, CategorySpec)
        }

    @cached_property
    def context(self) -> list[Column]:
        """The columns that are no features, and yet play a part in a value."""
        columns = [column for wider in self.enclosing.values() for column in wider]
        columns += [self.location.east, self.location.north] if self.location else []
        columns += [self.weights] if self.weights else []
        features = {feature.name for feature in self.features}
        return [column for column in dict.fromkeys(columns) if column.name not in features]

    @cached_property
    def clusters(self) -> Ints | None:
        """Of each row in use, numbered from 0."""
        if (name := self.spec.cluster) is None:
            return None
        codes = levels_of(self.table[name], len(self.table)).codes[self.spec.rows]
        is_present = np.bincount(codes) > 0
        if is_present.sum() < 2:
            message = f"{quoted(name)} is the same in every row, and clustering needs two groups."
            raise LinregError("one_cluster", message, Fix("Do not cluster", {"cluster": None}))
        return (np.cumsum(is_present) - 1)[codes].astype(np.intp)
